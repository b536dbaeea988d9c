# The program, and the package that lets a game's build find it and compile maps.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/bspc")
install(TARGETS bspc EXPORT bspcTargets)
install(EXPORT bspcTargets NAMESPACE bspc:: DESTINATION "${package_folder}")
write_basic_package_version_file(bspcConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/bspcConfig.cmake cmake/CompileMaps.cmake "${PROJECT_BINARY_DIR}/bspcConfigVersion.cmake"
    DESTINATION "${package_folder}")

# The same names, for a game that takes this project in with add_subdirectory().
add_executable(bspc::bspc ALIAS bspc)
include(cmake/CompileMaps.cmake)
