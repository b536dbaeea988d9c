# What a game links to use a compiled map. It needs no GL, and pulls in no source parser, Boost or TBB.
bspc_add_library(loader
    src/animation.cpp
    src/baked_light.cpp
    src/batcher.cpp
    src/collision/bodies.cpp
    src/collision/box_tree.cpp
    src/collision/collision.cpp
    src/collision/height_tree.cpp
    src/collision/mover.cpp
    src/collision/moving_tree.cpp
    src/collision/rounded.cpp
    src/collision/sweep.cpp
    src/culler.cpp
    src/entities.cpp
    src/level_reader.cpp
    src/lights.cpp
    src/pools.cpp
    src/portal_flow.cpp
    src/roads.cpp
    src/streamer.cpp
    src/texture_demand.cpp
    src/view.cpp
    src/world.cpp
    src/world_animation.cpp)
target_include_directories(bspc_loader PRIVATE src)
target_link_libraries(bspc_loader PUBLIC bspc::bmap PRIVATE Threads::Threads)

add_subdirectory(module)

if(TARGET RecastNavigation::Detour)
    add_subdirectory(navigation)
endif()

if(BSPC_BUILD_VIEWER AND NOT BSPC_LOADER_ONLY)
    pkg_check_modules(epoxy QUIET IMPORTED_TARGET GLOBAL epoxy)
    pkg_check_modules(glfw QUIET IMPORTED_TARGET glfw3>=3.3)
    pkg_check_modules(imgui QUIET IMPORTED_TARGET GLOBAL imgui)
    if(epoxy_FOUND AND glfw_FOUND AND imgui_FOUND)
        add_subdirectory(renderer)
        add_subdirectory(bspview)
    else()
        message(WARNING "bspview is not built: it needs libepoxy, GLFW and Dear ImGui")
    endif()
endif()
