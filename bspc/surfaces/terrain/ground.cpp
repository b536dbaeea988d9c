#include "surfaces/terrain/ground.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/parallel.hpp"
#include "surfaces/terrain/quadtree.hpp"

namespace bspc {
namespace {

/// Each coarser level allows this many times the error of the one before.
constexpr double kErrorStep = 3;
constexpr int kCoarserLevels = 3;

/// A level that keeps more than this share of the triangles of the one before is not worth its bytes.
constexpr double kMostKept = 0.75;

/// An area is outdoors if it has more ground than this many tiles.
constexpr double kLeastTilesOutdoors = 1.5;

Tile make_tile(const PointErrors& errors, const GridIndex& index, double finest) {
    Tile tile{{{finest, errors.triangulate(index, finest, finest)}}};
    double error = finest;
    for (int level = 0; level < kCoarserLevels; ++level) {
        error *= kErrorStep;
        std::vector<GridTriangle> triangles = errors.triangulate(index, error, finest);
        if (static_cast<double>(triangles.size()) <=
            kMostKept * static_cast<double>(tile.levels.back().triangles.size())) {
            tile.levels.push_back({error, std::move(triangles)});
        }
    }
    return tile;
}

/// Sets the ground's heights and lowest heights in one tile. A border belongs to the tile that it is the start of.
void record(Ground& ground, const HeightField& source, const GridIndex& index, const Tile& tile) {
    const GridIndex first = index * kTileCells;
    const GridIndex last = (first.array() + kTileCells).min(source.cells().array());
    Eigen::MatrixXf lowest =
        Eigen::MatrixXf::Constant(kTileCells + 1, kTileCells + 1, std::numeric_limits<float>::max());
    for (const TileLevel& level : tile.levels) {
        for (const GridTriangle& triangle : level.triangles) {
            for_each_point(source, triangle, [&](const GridIndex& point, double height) {
                float& least = lowest(point.x() - first.x(), point.y() - first.y());
                least = std::min(least, static_cast<float>(height));
                if (&level == &tile.levels.front() &&
                    (point.array() < last.array() || point.array() == source.cells().array()).all()) {
                    ground.field.heights[source.offset_of(point)] = static_cast<float>(height);
                }
            });
        }
    }
    for (int y = first.y(); y < last.y(); y += kBlockCells) {
        for (int x = first.x(); x < last.x(); x += kBlockCells) {
            ground.lowest[y / kBlockCells * ground.blocks().x() + x / kBlockCells] =
                lowest.block<kBlockCells + 1, kBlockCells + 1>(x - first.x(), y - first.y()).minCoeff();
        }
    }
}

std::vector<Tile> simplify(const HeightField& source, double error, Ground& ground) {
    const PointErrors errors(source);
    ground.field = {source.grid, source.heights};
    ground.lowest.resize(ground.blocks().prod());
    std::vector<Tile> tiles(source.tiles().prod());
    for_each_index(tiles.size(), [&](std::size_t i) {
        const auto [row, column] = std::div(static_cast<int>(i), source.tiles().x());
        tiles[i] = make_tile(errors, {column, row}, error);
        record(ground, source, {column, row}, tiles[i]);
    });
    return tiles;
}

/// As seen from above.
double covered_by(const Surface& surface) {
    double sum = 0;
    for (const auto& [a, b, c] : surface.triangles) {
        const Vec3& corner = surface.vertices[a].position;
        sum += (surface.vertices[b].position - corner).cross(surface.vertices[c].position - corner).z() / 2;
    }
    return sum;
}

void report_buried(const PlacedTerrain& terrain, double covered, Faults& faults) {
    // Less than this may well be under buildings, or just behind the sky.
    constexpr double kMostPercent = 25;
    const auto [x, y] = terrain.declaration.extent;
    if (const double percent = 100 - 100 * covered / x / y; percent > kMostPercent) {
        faults.report(rules::kTerrainBuried, terrain.entity, "origin",
                      fmt::format("{:.0f}% of the terrain '{}' is in solid or outside the map, and is left out; build "
                                  "the sky round all its extent and heights",
                                  percent, terrain.declaration.name),
                      terrain.origin);
    }
}

}  // namespace

std::optional<std::vector<ShapedGround>> shape_grounds(const Landscape& landscape, Context& /*context*/) {
    std::vector<ShapedGround> shaped;
    shaped.reserve(landscape.terrains.size());
    for (const PlacedTerrain& terrain : landscape.terrains) {
        shaped.push_back({make_heights(terrain, landscape.foundations)});
    }
    return shaped;
}

BuiltTerrain build_terrain(const MapSource& map, std::vector<ShapedGround> shaped, const AreaTree& tree,
                           Context& context) {
    const Landscape& landscape = map.landscape;
    const Materials& materials = map.materials;
    Grounds grounds{.of_area = std::vector(tree.area_count, -1)};
    std::vector<double> most_covered(tree.area_count);
    std::vector<std::vector<Surface>> surfaces_of;
    for (const PlacedTerrain& terrain : landscape.terrains) {
        const decl::Terrain& declared = terrain.declaration;
        const MaterialId material = materials.id_of(declared.material);
        const decl::Material& look = *materials[material].declaration;
        Ground& ground = grounds.list.emplace_back();
        ground.is_opaque = materials[material].opaque && look.drawn() && look.cull != decl::Cull::back_sided;
        const auto [source, works] = std::move(shaped[grounds.list.size() - 1]);
        grounds.covers.push_back({works});
        const std::vector<Surface>& own = surfaces_of.emplace_back(
            tile_surfaces(source, simplify(source, declared.max_error, ground), tree, material, declared.texture_size));
        std::vector<double> covered(tree.area_count);
        for (const Surface& surface : own) {
            covered[surface.area] += covered_by(surface);
        }
        report_buried(terrain, std::reduce(covered.begin(), covered.end()), context.faults);
        const double least = kLeastTilesOutdoors * (source.cell_size() * kTileCells).prod();
        for (int area = 0; area < tree.area_count; ++area) {
            if (covered[area] > std::max(least, most_covered[area])) {
                most_covered[area] = covered[area];
                grounds.of_area[area] = static_cast<int>(grounds.list.size()) - 1;
            }
        }
    }
    std::vector<Surface> surfaces;
    for (std::vector<Surface>& own : surfaces_of) {
        for (Surface& surface : own) {
            surface.is_tile = grounds.of_area[surface.area] >= 0;
            if (!surface.is_tile) {
                surface.coarser.clear();
            }
            surfaces.push_back(std::move(surface));
        }
    }
    return {std::move(grounds), std::move(surfaces)};
}

}  // namespace bspc
