# Windows has no EGL, and always has a desktop.
set(offscreen_context offscreen_context.cpp)
if(WIN32)
    set(offscreen_context hidden_window_context.cpp)
endif()

# All of the program but main(), so that tests can run it in-process.
add_library(bspc_viewer STATIC
    camera.cpp
    capture.cpp
    clips.cpp
    controls.cpp
    fault_tour.cpp
    guides.cpp
    host.cpp
    input.cpp
    live_module.cpp
    news.cpp
    ${offscreen_context}
    options.cpp
    overlay.cpp
    pick.cpp
    play_guides.cpp
    run.cpp
    viewer.cpp
    walker.cpp
    whole_library.cpp
    window.cpp)
add_library(bspc::viewer ALIAS bspc_viewer)
bspc_configure_target(bspc_viewer)
target_include_directories(bspc_viewer PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_include_directories(bspc_viewer SYSTEM PRIVATE "${BSPC_STB_INCLUDE_DIR}")
# Eigen is compiled as it is for the compiler, since the tests link both.
target_compile_definitions(bspc_viewer
    PRIVATE BSPC_VERSION="${PROJECT_VERSION}" EIGEN_DONT_VECTORIZE GLFW_INCLUDE_NONE)
if(BSPC_SANITIZERS MATCHES address)
    target_compile_definitions(bspc_viewer PRIVATE BSPC_CHECKS_LEAKS)
endif()
target_link_libraries(bspc_viewer
    PUBLIC bspc::game_files bspc::images bspc::module bspc::options bspc::renderer
    PRIVATE bspc::navigation Eigen3::Eigen fmt::fmt
            PkgConfig::imgui PkgConfig::epoxy PkgConfig::glfw ${CMAKE_DL_LIBS})

bspc_add_program(bspview main.cpp)
add_executable(bspc::bspview ALIAS bspview)
target_link_libraries(bspview PRIVATE bspc::viewer)
