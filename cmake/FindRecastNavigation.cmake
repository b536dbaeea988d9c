# Gives RecastNavigation::Recast and RecastNavigation::Detour, as Recast's own package does from 1.6 on. Debian's has none.
find_path(RecastNavigation_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
find_library(RecastNavigation_Recast_LIBRARY Recast)
find_library(RecastNavigation_Detour_LIBRARY Detour)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(RecastNavigation
    REQUIRED_VARS RecastNavigation_Recast_LIBRARY RecastNavigation_Detour_LIBRARY RecastNavigation_INCLUDE_DIR)

foreach(library IN ITEMS Recast Detour)
    if(RecastNavigation_FOUND AND NOT TARGET RecastNavigation::${library})
        add_library(RecastNavigation::${library} UNKNOWN IMPORTED)
        set_target_properties(RecastNavigation::${library} PROPERTIES
            IMPORTED_LOCATION "${RecastNavigation_${library}_LIBRARY}"
            INTERFACE_INCLUDE_DIRECTORIES "${RecastNavigation_INCLUDE_DIR}")
    endif()
endforeach()
