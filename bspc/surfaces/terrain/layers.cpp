#include "surfaces/terrain/layers.hpp"

#include <algorithm>
#include <numbers>

#include "base/parallel.hpp"
#include "decl/maths.hpp"

namespace bspc {
namespace {

using Works = decl::TerrainLayer::Works;

/// From 0 to 1 at each of a tile's samples. The first index runs along x, as they are stored.
using Coverage = Eigen::ArrayXXf;

/// In samples. A narrower edge would show their steps.
constexpr double kLeastFade = 1.5;

/// 0 well below 0, and 1 well above it.
double faded(double beyond, double fade) {
    if (fade <= 0) {
        return beyond >= 0 ? 1 : 0;
    }
    return std::clamp(0.5 + beyond / fade, 0.0, 1.0);
}

/// The layer does not fade at a limit that nothing lies beyond: at one of those of `all`.
double faded_within(double value, decl::Interval limits, decl::Interval all, double fade) {
    return (limits.from > all.from ? faded(value - limits.from, fade) : 1) *
           (limits.to < all.to ? faded(limits.to - value, fade) : 1);
}

/// The roads and plots that may show in one tile.
struct NearWorks {
    std::vector<const RoadStretch*> roads;
    std::vector<const Foundation*> plots;
};

Eigen::AlignedBox2d reach_of(const RoadStretch& road, double margin) {
    const double reach = road.half_width + margin;
    return {road.from.cwiseMin(road.to).array() - reach, road.from.cwiseMax(road.to).array() + reach};
}

Eigen::AlignedBox2d reach_of(const Foundation& plot, double margin) {
    const double reach = plot.half_size.norm() + margin;
    return {plot.origin.head<2>().array() - reach, plot.origin.head<2>().array() + reach};
}

/// Negative within it.
double from_edge(const RoadStretch& road, const Vec2& point) {
    return road.distance(point);
}

double from_edge(const Foundation& plot, const Vec2& point) {
    const Vec2 offset = point - plot.origin.head<2>();
    const Vec2 local(offset.dot(plot.direction), offset.dot(Vec2(-plot.direction.y(), plot.direction.x())));
    return plot.distance(point) + std::min((local.cwiseAbs() - plot.half_size).maxCoeff(), 0.0);
}

/// Calls `visit` with each point of a grid, from (0, 0) to `last`, whose square touches the box.
template <class Visit>
void for_each_square_in(const Eigen::AlignedBox2d& box, const Vec2& corner, const Vec2& step, const GridIndex& last,
                        const Visit& visit) {
    const auto index_at = [&](const Vec2& place) -> Eigen::Array2d {
        return (place - corner).cwiseQuotient(step).array().floor();
    };
    const Eigen::Array2d most = last.cast<double>();
    const GridIndex low = index_at(box.min()).max(0).min(most + 1).template cast<int>();
    const GridIndex high = index_at(box.max()).max(-1).min(most).template cast<int>();
    for (int y = low.y(); y <= high.y(); ++y) {
        for (int x = low.x(); x <= high.x(); ++x) {
            visit(GridIndex(x, y));
        }
    }
}

/// Linearly, so that the samples on a tile's edge lie on the lines between those of a neighbour that has fewer.
Coverage with_more_samples(const Coverage& coarse, int samples_per_cell) {
    const auto widened = [&](const Coverage& narrow) {
        Coverage wide(narrow.rows(), kTileCells * samples_per_cell + 1);
        for (int i = 0; i < wide.cols(); ++i) {
            const int cell = std::min(i / samples_per_cell, kTileCells - 1);
            const float share = static_cast<float>(i - cell * samples_per_cell) / static_cast<float>(samples_per_cell);
            wide.col(i) = narrow.col(cell) * (1 - share) + narrow.col(cell + 1) * share;
        }
        return wide;
    };
    return samples_per_cell == 1 ? coarse : widened(widened(coarse.transpose()).transpose());
}

class Painter {
public:
    Painter(const PlacedTerrain& terrain, const HeightField& field, const GroundWorks& works,
            std::span<const Foundation> foundations)
        : terrain_(terrain), field_(field), works_in_(field.tiles().prod()) {
        for (const RoadStretch& road : works.roads) {
            sort_into_tiles(road, &NearWorks::roads, [&](Works kind) {
                return kind == Works::roads || (kind == Works::streets && road.is_street);
            });
        }
        for (const std::span<const Foundation> plots : {std::span(works.plots), foundations}) {
            for (const Foundation& plot : plots) {
                sort_into_tiles(plot, &NearWorks::plots, [](Works kind) { return kind == Works::plots; });
            }
        }
    }

    [[nodiscard]] TileCover cover(const GridIndex& tile) const {
        const NearWorks& works = works_in_[tile.y() * field_.tiles().x() + tile.x()];
        const int samples_per_cell = samples_for(works);
        const int side = kTileCells * samples_per_cell + 1;
        TileCover cover{static_cast<std::uint32_t>(samples_per_cell)};
        // Each layer, from the top down, takes its part of what is left. In whole numbers, the shares then add up.
        Eigen::ArrayXXi left = Eigen::ArrayXXi::Constant(side, side, 255);
        for (std::size_t layer = layers().size(); layer > 0; --layer) {
            if (const std::optional<Coverage> covered = coverage_of(layer - 1, tile, works, samples_per_cell)) {
                const Eigen::ArrayXXi taken = (left.cast<float>() * *covered + 0.5F).cast<int>();
                add_share(cover, layer, taken);
                left -= taken;
            }
        }
        add_share(cover, 0, left);
        std::ranges::reverse(cover.shares);
        return cover.shares.size() == 1 ? TileCover{1, {{cover.shares[0].layer}}} : cover;
    }

private:
    [[nodiscard]] const std::vector<decl::TerrainLayer>& layers() const { return terrain_.declaration.layers; }

    /// The edges of the works are never sharper than the finest samples can hold.
    [[nodiscard]] double works_fade_of(const decl::TerrainLayer& layer) const {
        return std::max<double>(layer.works_fade,
                                kLeastFade * field_.cell_size().maxCoeff() / bmap::TerrainTile::kMostSamplesPerCell);
    }

    template <class Shape, class IsOfKind>
    void sort_into_tiles(const Shape& shape, std::vector<const Shape*> NearWorks::* list, const IsOfKind& is_of_kind) {
        double fade = 0;
        for (const decl::TerrainLayer& layer : layers()) {
            fade = layer.works && is_of_kind(*layer.works) ? std::max(fade, works_fade_of(layer)) : fade;
        }
        if (fade > 0) {
            for_each_square_in(reach_of(shape, fade / 2), field_.corner(), field_.cell_size() * kTileCells,
                               field_.tiles().array() - 1, [&](const GridIndex& tile) {
                                   (works_in_[tile.y() * field_.tiles().x() + tile.x()].*list).push_back(&shape);
                               });
        }
    }

    /// It is the same for all tiles with works, so that a road's edge does not change where it leaves one.
    [[nodiscard]] int samples_for(const NearWorks& works) const {
        if (works.roads.empty() && works.plots.empty()) {
            return 1;
        }
        int samples = 1;
        for (const decl::TerrainLayer& layer : layers()) {
            while (layer.works && samples < static_cast<int>(bmap::TerrainTile::kMostSamplesPerCell) &&
                   kLeastFade * field_.cell_size().maxCoeff() / samples > layer.works_fade) {
                samples *= 2;
            }
        }
        return samples;
    }

    static void add_share(TileCover& cover, std::size_t layer, const Eigen::ArrayXXi& share) {
        if ((share > 0).any()) {
            std::vector<std::uint8_t> samples(share.size());
            std::transform(share.data(), share.data() + share.size(), samples.begin(),
                           [](int value) { return static_cast<std::uint8_t>(value); });
            cover.shares.push_back({static_cast<std::uint32_t>(layer), std::move(samples)});
        }
    }

    /// Nothing where the layer covers none of the tile.
    [[nodiscard]] std::optional<Coverage> coverage_of(std::size_t layer, const GridIndex& tile, const NearWorks& works,
                                                      int samples_per_cell) const {
        std::optional<Coverage> built;
        if (layers()[layer].works) {
            built = works_coverage(layers()[layer], tile, works, samples_per_cell);
            if (!(*built > 0).any()) {
                return std::nullopt;
            }
        }
        Coverage natural(kTileCells + 1, kTileCells + 1);
        for (int y = 0; y <= kTileCells; ++y) {
            for (int x = 0; x <= kTileCells; ++x) {
                const GridIndex point = (tile * kTileCells + GridIndex(x, y)).cwiseMin(field_.cells());
                natural(x, y) = static_cast<float>(natural_coverage(layer, point));
            }
        }
        if (!(natural > 0).any()) {
            return std::nullopt;
        }
        natural = with_more_samples(natural, samples_per_cell);
        return built ? Coverage(natural * *built) : natural;
    }

    /// By height, slope and pattern, the cheapest first.
    [[nodiscard]] double natural_coverage(std::size_t index, const GridIndex& point) const {
        const decl::TerrainLayer& layer = layers()[index];
        constexpr decl::Interval kAnySlope{0, 90};
        constexpr decl::Interval kAnyHeight{std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max()};
        double covered = faded_within(field_[point], layer.height, kAnyHeight, layer.height_fade);
        if (covered > 0 && (layer.slope.from > kAnySlope.from || layer.slope.to < kAnySlope.to)) {
            const double degrees = maths::atan(field_.rise_at(point).norm()) * (180 / std::numbers::pi);
            covered *= faded_within(degrees, layer.slope, kAnySlope, layer.slope_fade);
        }
        if (covered > 0) {
            const Vec2 extent(terrain_.declaration.extent[0], terrain_.declaration.extent[1]);
            const Vec2 place = point.cast<double>().cwiseProduct(field_.cell_size()) - extent / 2;
            const double pattern = terrain_.layer_patterns[index].at(place, extent).value_or(1);
            covered *= layer.threshold ? faded(pattern - *layer.threshold, layer.threshold_fade) : pattern;
        }
        return covered;
    }

    [[nodiscard]] Coverage works_coverage(const decl::TerrainLayer& layer, const GridIndex& tile,
                                          const NearWorks& works, int samples_per_cell) const {
        const int last = kTileCells * samples_per_cell;
        const Vec2 corner = field_.corner() + (tile * kTileCells).cast<double>().cwiseProduct(field_.cell_size());
        const Vec2 step = field_.cell_size() / samples_per_cell;
        const double fade = works_fade_of(layer);
        Coverage covered = Coverage::Zero(last + 1, last + 1);
        const auto paint = [&](const auto& shape) {
            for_each_square_in(reach_of(shape, fade / 2), corner, step, {last, last}, [&](const GridIndex& sample) {
                const double distance = from_edge(shape, corner + sample.cast<double>().cwiseProduct(step));
                float& own = covered(sample.x(), sample.y());
                own = std::max(own, static_cast<float>(faded(-distance, fade)));
            });
        };
        if (layer.works == Works::plots) {
            std::ranges::for_each(works.plots, [&](const Foundation* plot) { paint(*plot); });
            return covered;
        }
        for (const RoadStretch* road : works.roads) {
            if (road->is_street || layer.works == Works::roads) {
                paint(*road);
            }
        }
        return covered;
    }

    const PlacedTerrain& terrain_;
    const HeightField& field_;
    /// For each tile, those that some layer follows.
    std::vector<NearWorks> works_in_;
};

std::uint32_t main_layer_of(const TileCover& tile, const GridIndex& cell) {
    const auto per_cell = static_cast<int>(tile.samples_per_cell);
    const auto total_of = [&](const TileCover::Share& share) {
        int total = 0;
        for (int y = cell.y() * per_cell; y <= (cell.y() + 1) * per_cell && !share.samples.empty(); ++y) {
            for (int x = cell.x() * per_cell; x <= (cell.x() + 1) * per_cell; ++x) {
                total += share.samples[y * (kTileCells * per_cell + 1) + x];
            }
        }
        return total;
    };
    return std::ranges::max_element(tile.shares, {}, total_of)->layer;
}

}  // namespace

std::vector<TileCover> cover_tiles(const PlacedTerrain& terrain, const HeightField& field, const GroundWorks& works,
                                   std::span<const Foundation> foundations) {
    const Painter painter(terrain, field, works, foundations);
    std::vector<TileCover> tiles(field.tiles().prod());
    for_each_index(tiles.size(), [&](std::size_t index) { tiles[index] = painter.cover(field.tile_at(index)); });
    return tiles;
}

std::vector<std::uint8_t> main_layers(const HeightField& field, std::span<const TileCover> tiles) {
    std::vector<std::uint8_t> layers(field.cells().prod());
    for_each_index(field.cells().y(), [&](std::size_t row) {
        for (GridIndex cell(0, static_cast<int>(row)); cell.x() < field.cells().x(); ++cell.x()) {
            const GridIndex tile = cell / kTileCells;
            layers[field.cell_offset_of(cell)] = static_cast<std::uint8_t>(
                main_layer_of(tiles[tile.y() * field.tiles().x() + tile.x()], cell - tile * kTileCells));
        }
    });
    return layers;
}

}  // namespace bspc
