# What `cmake --install` gives. docs/install.md lists it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Not under lib/, where a project that enables no language, and only compiles maps, would not look.
set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/bspc")
# Names such as formats/ are too common for the system's own include folder.
set(header_folder "${CMAKE_INSTALL_INCLUDEDIR}/bspc")

# bspc_install_component(<name> <target>...) installs those of the targets that are built, with their public headers.
# Each component has an export file of its own, so that a game needs only the dependencies of what it asks for.
function(bspc_install_component name)
    foreach(target IN LISTS ARGN)
        if(NOT TARGET ${target})
            continue()
        endif()
        install(TARGETS ${target} EXPORT bspc-${name} INCLUDES DESTINATION "${header_folder}")
        get_target_property(folder ${target} SOURCE_DIR)
        list(APPEND folders "${folder}/include/")
    endforeach()
    if(folders)
        install(EXPORT bspc-${name} FILE bspc-${name}.targets.cmake NAMESPACE bspc:: DESTINATION "${package_folder}")
    endif()
    if(folders AND NOT name STREQUAL programs)
        list(REMOVE_ITEM folders "${PROJECT_SOURCE_DIR}/platform/include/")
        list(REMOVE_DUPLICATES folders)
        install(DIRECTORY ${folders} DESTINATION "${header_folder}")
    endif()
endfunction()

bspc_install_component(loader bspc_decl_eval bspc_bmap bspc_loader)
bspc_install_component(navigation bspc_navigation)
bspc_install_component(module bspc_module)
bspc_install_component(lwo2 bspc_lwo2)
# A Windows user has no system package for what these link.
if(NOT BSPC_WINDOWS_PREFIX)
    bspc_install_component(renderer bspc_renderer)
    bspc_install_component(decl bspc_decl)
    bspc_install_component(formats bspc_platform bspc_game_files bspc_images bspc_map_files bspc_models)
    bspc_install_component(compiler bspc_compiler)
endif()
bspc_install_component(programs bspc bspview)

write_basic_package_version_file(bspcConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/bspcConfig.cmake cmake/CompileMaps.cmake cmake/FindRecastNavigation.cmake
    "${PROJECT_BINARY_DIR}/bspcConfigVersion.cmake" DESTINATION "${package_folder}")
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
if(BSPC_OWN_LIBRARIES)
    install(DIRECTORY "${BSPC_OWN_LIBRARIES}/licences/" DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party")
endif()

if(BSPC_WINDOWS_PREFIX AND TARGET bspc)
    install(PROGRAMS "${BSPC_EMBREE_DLL}" TYPE BIN)
    install(FILES "${ZLIB_LIBRARY_RELEASE}" "${RecastNavigation_Detour_LIBRARY}" "${RecastNavigation_Recast_LIBRARY}" TYPE LIB)
    install(FILES "${ZLIB_INCLUDE_DIR}/zconf.h" "${ZLIB_INCLUDE_DIR}/zlib.h" TYPE INCLUDE)
    install(DIRECTORY "${RecastNavigation_INCLUDE_DIR}" TYPE INCLUDE)
    install(DIRECTORY "${BSPC_WINDOWS_PREFIX}/licences/" DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party"
        PATTERN googletest.txt EXCLUDE)
endif()

foreach(program IN ITEMS bspc bspview)
    if(NOT TARGET ${program} OR WIN32)
        continue()
    endif()
    install(FILES packaging/completion.bash RENAME ${program}
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
    # A man page is made from the program's own help, so the program has to run here.
    if(NOT CMAKE_CROSSCOMPILING)
        set(page "${PROJECT_BINARY_DIR}/${program}.1")
        add_custom_command(OUTPUT "${page}"
            COMMAND bash "${PROJECT_SOURCE_DIR}/packaging/man_page.bash" $<TARGET_FILE:${program}> "${page}"
            DEPENDS ${program} packaging/man_page.bash packaging/help_to_roff.awk
            VERBATIM)
        add_custom_target(${program}_man_page ALL DEPENDS "${page}")
        install(FILES "${page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    endif()
endforeach()

if(TARGET bspc)
    install(DIRECTORY maps/ DESTINATION "${CMAKE_INSTALL_DATADIR}/bspc/demo" REGEX "\\.(aas[^/]*|bmap|cm|glb|lin|proc)$" EXCLUDE)
endif()
