#include "navigation/navigation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "base/encoding.hpp"
#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "formats/bmap_navigation.hpp"
#include "formats/bmap_terrain.hpp"
#include "navigation/obstacles.hpp"

namespace bspc {
namespace {

using TilePlace = std::array<int, 2>;
/// For each tile, the obstacles that reach into it or its border.
using TileLists = std::map<TilePlace, std::vector<std::uint32_t>>;

/// Of a tile and an obstacle in it. This bounds the work.
constexpr std::size_t kMostPairs = 1 << 24;

BeyondLimit too_large(const decl::Agent& agent, const WalkGrid& grid) {
    return BeyondLimit(fmt::format(
        "the navigation mesh for '{}' has more tiles or polygons than the limit; declare that agent with a 'cell' "
        "larger than {}",
        agent.name, grid.cell_size));
}

Box bounds_of_chunk(const bmap::Chunk& chunk) {
    return {to_vector(chunk.bounds[0]), to_vector(chunk.bounds[1])};
}

class MeshBuilder {
public:
    MeshBuilder(const bmap::Map& map, const Agents& agents, const decl::Agent& agent)
        : map_(map),
          agent_(agent),
          obstacles_(map, agents.obstacles, agent),
          grid_(grid_for(agent)),
          tile_size_(double{grid_.cell_size} * bmap::NavigationTile::kCells),
          border_(grid_.border() * double{grid_.cell_size}) {}

    [[nodiscard]] WalkMesh build(Cache* cache) const {
        const TileLists lists = sort_into_tiles();
        std::vector<const TileLists::value_type*> entries;
        entries.reserve(lists.size());
        for (const auto& entry : lists) {
            entries.push_back(&entry);
        }
        std::vector<WalkTile> tiles =
            map_parallel(entries, [&](const auto* entry) { return make_tile(entry->first, entry->second, cache); });
        std::erase_if(tiles, [](const WalkTile& tile) { return tile.floor.polygons.empty(); });
        for (const WalkTile& tile : tiles) {
            if (!bmap::has_few_enough_polygons(static_cast<std::uint32_t>(tiles.size()),
                                               static_cast<std::uint32_t>(tile.floor.polygons.size()))) {
                throw too_large(agent_, grid_);
            }
        }
        return {agent_, grid_.cell_size, std::move(tiles)};
    }

private:
    [[nodiscard]] TileLists sort_into_tiles() const {
        Box open;
        for (const bmap::Chunk& chunk : map_.chunks) {
            open.extend(bounds_of_chunk(chunk));
        }
        const auto tile_at = [&](double place) { return static_cast<int>(std::floor(place / tile_size_)); };
        TileLists lists;
        Box covered;
        std::size_t pairs = 0;
        for (std::uint32_t index = 0; index < obstacles_.list().size(); ++index) {
            const Box reach = padded(obstacles_.list()[index].bounds, border_).intersection(open);
            if (reach.isEmpty()) {
                continue;
            }
            covered.extend(reach);
            for (int x = tile_at(reach.min().x()); x <= tile_at(reach.max().x()); ++x) {
                for (int y = tile_at(reach.min().y()); y <= tile_at(reach.max().y()); ++y) {
                    lists[{x, y}].push_back(index);
                    if (++pairs > kMostPairs || lists.size() > bmap::kMostNavigationTiles) {
                        throw too_large(agent_, grid_);
                    }
                }
            }
        }
        if (!lists.empty() && covered.sizes().head<2>().maxCoeff() / tile_size_ + 2 > bmap::kMostTilesAcross) {
            throw too_large(agent_, grid_);
        }
        return lists;
    }

    /// The tile and its border, between the heights at which it has both open space and obstacles.
    [[nodiscard]] Box room_of(const TilePlace& place, std::span<const std::uint32_t> obstacles) const {
        const Vec3 corner(place[0] * tile_size_, place[1] * tile_size_, -kInfinity);
        Box column = padded({corner, Vec3(corner.x() + tile_size_, corner.y() + tile_size_, kInfinity)}, border_);
        Box open;
        for (const bmap::Chunk& chunk : map_.chunks) {
            if (bounds_of_chunk(chunk).intersects(column)) {
                open.extend(bounds_of_chunk(chunk));
            }
        }
        Box filled;
        for (const std::uint32_t index : obstacles) {
            filled.extend(obstacles_.list()[index].bounds);
        }
        column.min().z() = std::max(open.min().z(), filled.min().z());
        column.max().z() = std::min(open.max().z(), filled.max().z());
        if (const std::optional<double> ground = ground_over(column.intersection(open), obstacles)) {
            column.min().z() = *ground;
        }
        return column;
    }

    /// The lowest height of an outdoor terrain that covers the room without a hole, unless the world has a ceiling
    /// under it, as of a cellar. The bottom of the sky is then no floor, and would double the work.
    [[nodiscard]] std::optional<double> ground_over(const Box& room, std::span<const std::uint32_t> obstacles) const {
        const auto placed = obstacles | std::views::transform([&](std::uint32_t index) -> const PlacedShapes& {
                                return obstacles_.list()[index];
                            });
        for (const PlacedShapes& ground : placed) {
            if (!ground.terrain || std::ranges::count(map_.areas, *ground.terrain, &bmap::Area::terrain) == 0) {
                continue;
            }
            const auto is_ceiling = [&](const PlacedShapes& other) {
                const double underside = other.bounds.min().z();
                return !other.terrain && !other.is_instance && underside > room.min().z() &&
                       underside < ground.bounds.max().z();
            };
            const auto is_other_ground = [&](const PlacedShapes& other) { return other.terrain && &other != &ground; };
            const Box under(Vec3(ground.bounds.min().x(), ground.bounds.min().y(), -kInfinity),
                            Vec3(ground.bounds.max().x(), ground.bounds.max().y(), kInfinity));
            if (padded(under, border_).contains(room) && std::ranges::none_of(placed, is_ceiling) &&
                std::ranges::none_of(placed, is_other_ground) &&
                !bmap::TerrainView(map_, map_.terrains[*ground.terrain])
                     .has_hole_between(to_array(room.min()), to_array(room.max()))) {
                return std::max(ground.bounds.min().z(), room.min().z());
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] WalkTile make_tile(const TilePlace& place, std::span<const std::uint32_t> obstacles,
                                     Cache* cache) const {
        const Box room = room_of(place, obstacles);
        if (room.isEmpty()) {
            return {};
        }
        const WalkGrid grid = grid_for(agent_, room.sizes().z() + agent_.height);
        const double cell = grid.cell_height;
        const Vec3 origin(place[0] * tile_size_, place[1] * tile_size_, (std::floor(room.min().z() / cell) - 2) * cell);
        TileShapes shapes = obstacles_.shapes_in(obstacles, padded(room, cell), origin);
        shapes.top = room.max().z() + cell - origin.z();
        const auto make = [&] { return build_tile(shapes, grid); };
        WalkTile tile{place, origin.z(), grid.cell_height,
                      encoding::cached_result(cache, "navigation tile", make, shapes, grid)};
        // This comes after the cache, so that a tile does not depend on the whole tree.
        remove_polygons_outside(tile.floor, origin);
        return tile;
    }

    [[nodiscard]] bool is_in_the_level(const Vec3& floor) const {
        return bmap::locate(map_, to_array(floor + Vec3(0, 0, agent_.height / 2))).area >= 0;
    }

    /// Those on the roofs that seal the level.
    void remove_polygons_outside(TilePolygons& floor, const Vec3& origin) const {
        std::vector<std::uint16_t> numbers;
        std::vector<WalkPolygon> kept;
        for (WalkPolygon& polygon : floor.polygons) {
            const bool is_kept = std::ranges::any_of(polygon.points, [&](const bmap::Vector& point) {
                return is_in_the_level(origin + from_floats(point));
            });
            numbers.push_back(is_kept ? static_cast<std::uint16_t>(kept.size()) : bmap::NavigationPolygon::kNone);
            if (is_kept) {
                kept.push_back(std::move(polygon));
            }
        }
        for (WalkPolygon& polygon : kept) {
            for (std::uint16_t& neighbour : polygon.neighbours) {
                neighbour = neighbour < numbers.size() ? numbers[neighbour] : neighbour;
            }
        }
        floor.polygons = std::move(kept);
    }

    const bmap::Map& map_;
    const decl::Agent& agent_;
    Obstacles obstacles_;
    WalkGrid grid_;
    /// In units.
    double tile_size_;
    double border_;
};

}  // namespace

std::vector<WalkMesh> build_navigation(const bmap::Map& map, const Agents& agents, Context& context) {
    std::vector<WalkMesh> meshes;
    for (const decl::Agent& agent : agents.list) {
        if (meshes.emplace_back(MeshBuilder(map, agents, agent).build(context.options.cache)).tiles.empty()) {
            context.faults.report(rules::kAgentFitsNowhere, 0, "agents",
                                  fmt::format("the agent '{}', which is {} wide and {} high, has room to stand nowhere",
                                              agent.name, 2 * agent.radius, agent.height));
        }
    }
    context.log.count("agents", meshes.size());
    context.log.count("tiles", std::transform_reduce(meshes.begin(), meshes.end(), std::size_t{0}, std::plus{},
                                                     [](const WalkMesh& mesh) { return mesh.tiles.size(); }));
    return meshes;
}

}  // namespace bspc
