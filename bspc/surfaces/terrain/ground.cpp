#include "surfaces/terrain/ground.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "base/parallel.hpp"
#include "decl/rules.hpp"
#include "surfaces/terrain/holes.hpp"
#include "surfaces/terrain/kernels.hpp"
#include "surfaces/terrain/layers.hpp"
#include "surfaces/terrain/quadtree.hpp"
#include "surfaces/terrain/unblended.hpp"

namespace bspc {
namespace {

/// Each coarser level allows this many times the error of the one before.
constexpr double kErrorStep = 3;

/// A level that keeps more than this share of the triangles of the one before is not worth its bytes.
constexpr double kMostKept = 0.75;

/// An area is outdoors if it has more ground than this many tiles.
constexpr double kLeastTilesOutdoors = 1.5;

const TerrainKernels* kernels_for(const CompileOptions& options) {
    return options.opencl ? &TerrainKernels::shared() : nullptr;
}

LevelErrors errors_from(double finest) {
    LevelErrors errors{finest};
    for (int level = 1; level < kLevels; ++level) {
        errors[level] = errors[level - 1] * kErrorStep;
    }
    return errors;
}

/// No triangle lies only partly in a hole, so the cell at its middle decides.
void remove_holes(std::vector<GridTriangle>& triangles, const HeightField& field) {
    std::erase_if(triangles, [&](const GridTriangle& triangle) {
        return field.is_hole((triangle[0] + triangle[1] + triangle[2]) / 3);
    });
}

Tile make_tile(const PointFlags& flags, const GridIndex& index, const LevelErrors& errors) {
    Tile tile{{{errors[0], flags.triangulate(index, 0)}}};
    for (int level = 1; level < kLevels; ++level) {
        std::vector<GridTriangle> triangles = flags.triangulate(index, level);
        if (static_cast<double>(triangles.size()) <=
            kMostKept * static_cast<double>(tile.levels.back().triangles.size())) {
            tile.levels.push_back({errors[level], std::move(triangles)});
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

std::vector<Tile> simplify(const HeightField& source, const PointFlags& flags, const LevelErrors& errors,
                           Ground& ground) {
    ground.field = {.grid = source.grid, .heights = source.heights, .holes = source.holes};
    ground.lowest.resize(ground.blocks().prod());
    std::vector<Tile> tiles(source.tiles().prod());
    for_each_index(tiles.size(), [&](std::size_t i) {
        tiles[i] = make_tile(flags, source.tile_at(i), errors);
        // A hole keeps heights too, by which the loader tells an eye above the ground from one below it.
        record(ground, source, source.tile_at(i), tiles[i]);
        for (TileLevel& level : tiles[i].levels) {
            remove_holes(level.triangles, source);
        }
    });
    return tiles;
}

/// The finest level, cut further along the borders between layers. `field` has that level's heights.
std::vector<Surface> unblended_surfaces(const PlacedTerrain& terrain, const HeightField& field, PointFlags flags,
                                        const GroundCover& cover, int first_tile, const Materials& materials,
                                        const AreaTree& tree) {
    const decl::Terrain& declared = terrain.declaration;
    const std::vector<std::uint8_t> layers = main_layers(field, cover.tiles);
    flags.separate(field, layers);
    std::vector<Tile> tiles(cover.tiles.size());
    for_each_index(tiles.size(), [&](std::size_t i) {
        tiles[i].levels.push_back({declared.max_error, flags.triangulate(field.tile_at(i), 0)});
        remove_holes(tiles[i].levels[0].triangles, field);
    });
    const std::vector<Surface> whole =
        tile_surfaces(field, tiles, tree, materials.id_of(declared.material), declared.texture_size, first_tile);
    return concatenate(
        map_parallel(whole, [&](const Surface& tile) { return unblend(tile, field, layers, declared, materials); }));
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

double area_of_holes(const HeightField& field) {
    return sum_of(field.holes, 0.0, [](std::uint8_t cells) { return std::popcount(cells); }) * field.cell_size().prod();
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

/// Gives each area that has more of this ground than of any before it, and enough, the ground as its own.
void claim_areas(const PlacedTerrain& terrain, std::span<const Surface> surfaces, Grounds& grounds,
                 std::vector<double>& most_covered, Faults& faults) {
    const HeightField& field = grounds.list.back().field;
    std::vector<double> covered(most_covered.size());
    for (const Surface& surface : surfaces) {
        covered[surface.area] += covered_by(surface);
    }
    report_buried(terrain, std::accumulate(covered.begin(), covered.end(), area_of_holes(field)), faults);
    const double least = kLeastTilesOutdoors * (field.cell_size() * kTileCells).prod();
    for (std::size_t area = 0; area < covered.size(); ++area) {
        if (covered[area] > std::max(least, most_covered[area])) {
            most_covered[area] = covered[area];
            grounds.of_area[area] = static_cast<int>(grounds.list.size()) - 1;
        }
    }
}

void report_unseen_layers(const PlacedTerrain& terrain, const GroundCover& cover, Faults& faults) {
    const std::vector<decl::TerrainLayer>& layers = terrain.declaration.layers;
    std::vector<bool> is_seen(layers.size() + 1);
    for (const TileCover& tile : cover.tiles) {
        for (const TileCover::Share& share : tile.shares) {
            is_seen[share.layer] = true;
        }
    }
    for (std::size_t i = 0; i < layers.size(); ++i) {
        // One terrain may serve maps with roads and maps without.
        if (!is_seen[i + 1] && !layers[i].works) {
            faults.report(decl::rules::kSuspiciousValue, terrain.entity, "terrain",
                          fmt::format("the layer '{}' shows nowhere; widen its limits, or put it after the layers that "
                                      "cover it",
                                      layers[i].material));
        }
    }
}

}  // namespace

std::vector<ShapedGround> shape_grounds(const Landscape& landscape, Context& context) {
    std::vector<ShapedGround> shaped;
    shaped.reserve(landscape.terrains.size());
    for (const PlacedTerrain& terrain : landscape.terrains) {
        shaped.push_back({make_heights(terrain, landscape.foundations, kernels_for(context.options))});
        cut_mapped_holes(shaped.back().field, terrain);
    }
    for (const Hole& hole : landscape.holes) {
        std::size_t cells = 0;
        for (ShapedGround& ground : shaped) {
            cells += cut_hole(ground.field, hole.rectangle);
        }
        if (cells == 0) {
            context.faults.report(decl::rules::kSuspiciousValue, hole.entity, "size",
                                  "this hole holds the middle of no cell of a terrain, so it does nothing; make it "
                                  "larger, or move it");
        }
    }
    return shaped;
}

BuiltTerrain build_terrain(const MapSource& map, std::vector<ShapedGround> shaped, const AreaTree& tree,
                           Context& context) {
    const Materials& materials = map.materials;
    context.log.start("quadtree");
    std::vector<PointFlags> flags;
    flags.reserve(shaped.size());
    for (std::size_t index = 0; index < shaped.size(); ++index) {
        flags.emplace_back(shaped[index].field, errors_from(map.landscape.terrains[index].declaration.max_error),
                           kernels_for(context.options));
    }

    context.log.start("terrain");
    Grounds grounds{.of_area = std::vector(tree.area_count, -1)};
    std::vector<double> most_covered(tree.area_count);
    std::vector<Surface> surfaces;
    int first_tile = 0;
    for (std::size_t index = 0; index < shaped.size(); ++index) {
        const PlacedTerrain& terrain = map.landscape.terrains[index];
        const decl::Terrain& declared = terrain.declaration;
        const HeightField source = std::move(shaped[index].field);
        GroundCover& cover = grounds.covers.emplace_back();
        cover.works = std::move(shaped[index].works);
        cover.tiles = cover_tiles(terrain, source, cover.works, map.landscape.foundations);
        report_unseen_layers(terrain, cover, context.faults);

        const MaterialId material = materials.id_of(declared.material);
        const decl::Material& look = *materials[material].declaration;
        Ground& ground = grounds.list.emplace_back();
        ground.is_opaque = materials[material].opaque && look.drawn() && look.cull != decl::Cull::back_sided;
        const LevelErrors errors = errors_from(declared.max_error);
        std::vector<Surface> own = tile_surfaces(source, simplify(source, flags[index], errors, ground), tree, material,
                                                 declared.texture_size, first_tile);
        claim_areas(terrain, own, grounds, most_covered, context.faults);
        std::ranges::move(own, std::back_inserter(surfaces));
        if (context.options.emit_proc || context.options.emit_gltf) {
            std::ranges::move(
                unblended_surfaces(terrain, ground.field, std::move(flags[index]), cover, first_tile, materials, tree),
                std::back_inserter(grounds.unblended));
        }
        first_tile += source.tiles().prod();
    }
    for (Surface& surface : surfaces) {
        surface.is_tile = grounds.of_area[surface.area] >= 0;
        if (!surface.is_tile) {
            surface.coarser.clear();
        }
    }
    std::ranges::stable_sort(grounds.unblended, {}, &Surface::area);
    return {std::move(grounds), std::move(surfaces)};
}

}  // namespace bspc
