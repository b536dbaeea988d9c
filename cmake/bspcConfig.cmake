include("${CMAKE_CURRENT_LIST_DIR}/bspcTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/CompileMaps.cmake")
