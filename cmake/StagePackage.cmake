# CPack runs this on the staged files, before it packs them.
if(CPACK_GENERATOR STREQUAL "ZIP")
    return()
endif()
file(GLOB_RECURSE licence "${CPACK_TEMPORARY_DIRECTORY}/*/LICENSE")
cmake_path(GET licence PARENT_PATH documents)

# These are compiled into the programs, so their notices go with them.
foreach(package IN ITEMS libeigen3-dev libimgui-dev libstb-dev nlohmann-json3-dev)
    if(EXISTS "/usr/share/doc/${package}/copyright")
        configure_file("/usr/share/doc/${package}/copyright" "${documents}/third-party/${package}" COPYONLY)
    endif()
endforeach()

if(CPACK_GENERATOR STREQUAL "DEB")
    configure_file("${licence}" "${documents}/copyright" COPYONLY)
    file(GLOB_RECURSE pages "${CPACK_TEMPORARY_DIRECTORY}/*.1")
    execute_process(COMMAND gzip -9 --no-name ${pages} COMMAND_ERROR_IS_FATAL ANY)
endif()
