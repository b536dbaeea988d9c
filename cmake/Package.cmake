# The .deb and the tarball, or the .zip, that CPack makes of what is installed. scripts/package runs it.
set(CPACK_GENERATOR DEB TGZ)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
endif()
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_SYSTEM_NAME "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/StagePackage.cmake")

# Whoever publishes a package gives an address, with -DCPACK_PACKAGE_CONTACT.
if(NOT CPACK_PACKAGE_CONTACT)
    set(CPACK_PACKAGE_CONTACT "The bspc contributors")
endif()
set(CPACK_PACKAGE_DESCRIPTION
    "bspc compiles .map files to .proc, .bmap or glTF, and checks materials and
other declarations. bspview flies through a compiled map. The package also has
a demo game, and the static libraries with their headers and CMake files.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The window manager has a /usr/bin/bspc of its own.
set(CPACK_DEBIAN_PACKAGE_CONFLICTS bspwm)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, cmake, zlib1g-dev")
# These libraries are opened at run time, so dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libembree3-3")
if(TARGET bspview)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libegl1, libgl1")
endif()

include(CPack)
