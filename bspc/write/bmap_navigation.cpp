#include "write/bmap_writer.hpp"

#include <algorithm>

#include "formats/bmap_navigation.hpp"

namespace bspc {
namespace {

bmap::NavigationTile add_walk_tile(bmap::Navigation& out, const WalkTile& tile, const std::array<int, 2>& least) {
    const auto add_polygon = [&](const WalkPolygon& polygon) {
        return bmap::NavigationPolygon{polygon.corners, polygon.neighbours,
                                       append(out.doors, polygon.doors, std::identity{}),
                                       append(out.points, polygon.points, std::identity{}),
                                       append(out.triangles, polygon.triangles, std::identity{})};
    };
    return {
        {static_cast<std::uint32_t>(tile.place[0] - least[0]), static_cast<std::uint32_t>(tile.place[1] - least[1])},
        static_cast<float>(tile.base),
        tile.cell_height,
        append(out.corners, tile.floor.corners, std::identity{}),
        append(out.polygons, tile.floor.polygons, add_polygon)};
}

}  // namespace

void BmapWriter::add_navigation(std::span<const WalkMesh> meshes) {
    bmap::Navigation& navigation = out_.map.navigation;
    for (const auto& [agent, cell_size, tiles] : meshes) {
        // Detour works in floats, so its origin is beside the mesh, however far out that is.
        std::array<int, 2> least = tiles.empty() ? std::array{0, 0} : tiles.front().place;
        for (const WalkTile& tile : tiles) {
            least[1] = std::min(least[1], tile.place[1]);
        }
        bmap::NavigationMesh mesh{out_.add_text(agent.name), agent.radius, agent.height, agent.step, agent.slope};
        mesh.cell_size = cell_size;
        mesh.origin = {least[0] * bmap::tile_size(mesh), least[1] * bmap::tile_size(mesh), 0};
        mesh.tiles = append(navigation.tiles, tiles,
                            [&](const WalkTile& tile) { return add_walk_tile(navigation, tile, least); });
        navigation.meshes.push_back(mesh);
    }
}

}  // namespace bspc
