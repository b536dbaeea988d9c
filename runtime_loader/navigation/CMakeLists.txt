# Paths on a compiled map's navigation meshes. Its headers need none of Detour's, but a game may use Detour beside them.
bspc_add_library(navigation
    src/mesh.cpp
    src/pathfinder.cpp
    src/tile.cpp)
target_link_libraries(bspc_navigation PUBLIC bspc::bmap RecastNavigation::Detour)
