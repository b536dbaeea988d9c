#include "navigation/mesh.hpp"

#include <DetourNavMesh.h>

#include <new>
#include <tuple>

#include "decl/text.hpp"
#include "formats/bmap_navigation.hpp"
#include "tile.hpp"

namespace navigation {
namespace {

/// The reader has ruled out every other cause.
void require_memory(dtStatus status) {
    if (dtStatusFailed(status)) {
        throw std::bad_alloc();
    }
}

}  // namespace

Mesh::Mesh(const bmap::Map& map, const bmap::NavigationMesh& mesh)
    : record_(mesh), detour_(std::make_unique<dtNavMesh>()) {
    const auto tiles = mesh.tiles.of(map.navigation.tiles);
    const auto size = static_cast<float>(bmap::tile_size(mesh));
    dtNavMeshParams parameters{{}, size, size, std::max(static_cast<int>(tiles.size()), 1), 1};
    for (const bmap::NavigationTile& tile : tiles) {
        parameters.maxPolys = std::max(parameters.maxPolys, static_cast<int>(tile.polygons.count));
        polygon_count_ += tile.polygons.count;
    }
    require_memory(detour_->init(&parameters));
    for (const bmap::NavigationTile& tile : tiles) {
        TileData data = make_tile(map, mesh, tile);
        // A tile's reference is also its first polygon's.
        dtTileRef reference = 0;
        require_memory(detour_->addTile(data.bytes.get(), data.size, DT_TILE_FREE_DATA, 0, &reference));
        std::ignore = data.bytes.release();
        for (const bmap::NavigationPolygon& polygon : tile.polygons.of(map.navigation.polygons)) {
            for (const std::uint32_t door : polygon.doors.of(map.navigation.doors)) {
                doors_[door].polygons.push_back(reference);
                closed_doors_[reference] = 0;
            }
            ++reference;
        }
    }
}

Mesh::Mesh(Mesh&&) noexcept = default;
Mesh& Mesh::operator=(Mesh&&) noexcept = default;
Mesh::~Mesh() = default;

std::vector<std::uint32_t> Mesh::doors() const {
    const auto entities = std::views::keys(doors_);
    return {entities.begin(), entities.end()};
}

void Mesh::set_open(std::uint32_t entity, bool open) {
    if (is_open(entity) == open || !doors_.contains(entity)) {
        return;
    }
    Door& door = doors_[entity];
    door.is_open = open;
    for (const std::uint64_t polygon : door.polygons) {
        const int closed = closed_doors_[polygon] += open ? -1 : 1;
        const auto reference = static_cast<dtPolyRef>(polygon);
        // Any other flags are the game's.
        std::uint16_t flags = 0;
        detour_->getPolyFlags(reference, &flags);
        detour_->setPolyFlags(reference,
                              static_cast<std::uint16_t>(closed == 0 ? flags | kWalkable : flags & ~kWalkable));
    }
}

bool Mesh::is_open(std::uint32_t entity) const {
    const auto door = doors_.find(entity);
    return door == doors_.end() || door->second.is_open;
}

DetourPoint Mesh::to_detour(const bmap::Point& point) const {
    const auto along = [&](int axis) { return static_cast<float>(point[axis] - record_.origin[axis]); };
    return {along(1), along(2), along(0)};
}

bmap::Point Mesh::from_detour(const DetourPoint& point) const {
    return {record_.origin[0] + point[2], record_.origin[1] + point[0], record_.origin[2] + point[1]};
}

OpenResult open(const bmap::Map& map, std::string_view agent) {
    std::string others;
    for (const bmap::NavigationMesh& mesh : map.navigation.meshes) {
        if (agent.empty() || decl::equals_ignoring_case(map.text(mesh.agent), agent)) {
            return {Mesh(map, mesh)};
        }
        others.append(others.empty() ? "" : ", ").append(map.text(mesh.agent));
    }
    if (others.empty()) {
        return {.error =
                    "this map has no navigation mesh; compile it with --agents player, or name its agents in "
                    "worldspawn's 'agents' key"};
    }
    return {.error = "this map has no navigation mesh for '" + std::string(agent) + "', only for " + others};
}

}  // namespace navigation
