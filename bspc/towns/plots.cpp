#include "towns/plots.hpp"

#include <algorithm>
#include <unordered_set>

namespace bspc::towns {
namespace {

/// How many places along a street are tried in each diagonal of a cell, and how many distances from it.
constexpr double kTriesInDiagonal = 4;

/// In units: the least distance between two tries, however fine the terrain is.
constexpr double kFinestTry = 8;

/// A building that has found no room along this many times its own width gives up its turn.
constexpr double kPatience = 6;

class PlotLayer {
public:
    PlotLayer(const Streets& streets, const Elevations& street_bed, const PlotRules& rules, const Land& land)
        : streets_(streets),
          street_bed_(street_bed),
          rules_(rules),
          land_(land),
          steepest_(rise_of(rules.town->max_slope)),
          stride_(std::max(land.cell_diagonal() / kTriesInDiagonal, kFinestTry)),
          draws_(rules.seed) {
        for (const auto& [offset, elevation] : street_bed) {
            taken_.insert(offset);
        }
        std::ranges::copy_if(land.obstacles, std::back_inserter(obstacles_), [&](const Obstacle& obstacle) {
            return obstacle.footprint.distance(rules.centre) <= rules.radius + 2 * land.cell_diagonal();
        });
        draw_building();
    }

    void reserve(std::span<const GridIndex> exit) {
        const CostMap& map = streets_.map();
        for (std::size_t i = 1; i < exit.size(); ++i) {
            take(land_.cells_under(map.position_of(exit[i - 1]), map.position_of(exit[i]),
                                   land_.plan.road.width / 2 + kMostStray * map.cell()));
        }
    }

    /// `side` is 1 for the left and -1 for the right.
    void line(std::uint32_t index, double side) {
        const Link& link = streets_.network().links()[index];
        for (std::size_t piece = 0; piece + 1 < link.points.size(); ++piece) {
            const Vec2 from = link.points[piece].head<2>();
            const Vec2 along = link.points[piece + 1].head<2>() - from;
            const int tries = link.spans(piece) ? 0 : static_cast<int>(std::ceil(along.norm() / stride_));
            for (int i = 0; i < tries; ++i) {
                try_at({.link = index, .frontage = from + along * (i + 0.5) / tries},
                       -side * left_of(along.normalized()));
            }
        }
    }

    std::vector<Plot> finish() { return std::move(plots_); }

private:
    void draw_building() {
        building_ = choose(rules_.town->buildings, draws_.next());
        patience_ = kPatience * (rules_.footprints[building_].sizes().y() + 2 * land_.cell_diagonal());
    }

    void take(std::span<const GridIndex> cells) {
        for (const GridIndex& cell : cells) {
            std::ranges::for_each(land_.corners_of(cell), [&](std::uint32_t offset) { taken_.insert(offset); });
        }
    }

    void try_at(Plot plot, const Vec2& facing) {
        const Vec2 half_size = rules_.footprints[building_].sizes() / 2;
        const double nearest = rules_.town->street_width / 2 + rules_.town->setback + half_size.x();
        const double height = elevation_at(street_bed_, plot.frontage, land_);
        plot.building = building_;
        for (int retreat = 0; retreat * stride_ <= kFurthestRetreat * land_.cell_diagonal(); ++retreat) {
            const Vec2 middle = plot.frontage - facing * (nearest + retreat * stride_);
            plot.ground = {{middle.x(), middle.y(), static_cast<float>(height)}, facing, half_size};
            if (fits(plot)) {
                take(land_.cells_under(plot.ground));
                plots_.push_back(plot);
                draw_building();
                return;
            }
        }
        patience_ -= stride_;
        if (patience_ < 0) {
            draw_building();
        }
    }

    [[nodiscard]] bool is_free(const GridIndex& cell) const {
        return !land_.field.is_hole(cell) && std::ranges::none_of(land_.corners_of(cell), [&](std::uint32_t offset) {
            return taken_.contains(offset) || land_.field.exact[offset] == Exact::always;
        });
    }

    /// The quick tests of one of a plot's corners.
    [[nodiscard]] bool allows_corner(const Plot& plot, const Vec2& corner) const {
        const Vec2 on_terrain = corner - land_.field.corner();
        if ((corner - rules_.centre).norm() > rules_.radius || on_terrain.minCoeff() < 0 ||
            (land_.extent() - on_terrain).minCoeff() < 0 || !is_free(land_.cell_at(corner))) {
            return false;
        }
        const Place& place = streets_.map()[streets_.map().nearest(corner)];
        const double earthwork = std::abs(land_.height_at(corner) - plot.ground.origin.z());
        return place.going != Going::impassable && place.slope <= steepest_ &&
               earthwork <= steepest_ * (corner - plot.frontage).norm() &&
               land_.is_open_above(corner, plot.ground.origin.z());
    }

    [[nodiscard]] bool fits(const Plot& plot) const {
        const Foundation& ground = plot.ground;
        const Vec2 middle = ground.origin.head<2>();
        for (const Vec2& sign : {Vec2(1, 1), Vec2(1, -1), Vec2(-1, 1), Vec2(-1, -1)}) {
            const Vec2 own = ground.half_size.cwiseProduct(sign);
            if (!allows_corner(plot, middle + own.x() * ground.direction + own.y() * left_of(ground.direction))) {
                return false;
            }
        }
        // Levelling moves the ground for up to a cell's diagonal round the plot.
        Foundation levelled = ground;
        levelled.half_size.array() += land_.cell_diagonal();
        return std::ranges::all_of(land_.cells_under(ground), [&](const GridIndex& cell) { return is_free(cell); }) &&
               std::ranges::none_of(obstacles_, [&](const Obstacle& obstacle) {
                   return overlap(levelled, obstacle.footprint) && land_.is_in_the_way(obstacle, middle);
               });
    }

    const Streets& streets_;
    const Elevations& street_bed_;
    const PlotRules& rules_;
    const Land& land_;
    double steepest_;
    double stride_;
    Draws draws_;
    std::vector<Obstacle> obstacles_;
    /// Offsets of the terrain's points.
    std::unordered_set<std::uint32_t> taken_;
    std::vector<Plot> plots_;
    /// The next building keeps its turn until it finds room, or the small ones would outnumber their weights.
    std::size_t building_ = 0;
    double patience_ = 0;
};

}  // namespace

std::vector<Plot> line_streets(const Streets& streets, const Elevations& street_bed,
                               std::span<const std::vector<GridIndex>> exits, const PlotRules& rules,
                               const Land& land) {
    PlotLayer layer(streets, street_bed, rules, land);
    for (const std::vector<GridIndex>& exit : exits) {
        layer.reserve(exit);
    }
    for (std::uint32_t link = 0; link < streets.network().links().size(); ++link) {
        layer.line(link, 1);
        layer.line(link, -1);
    }
    return layer.finish();
}

}  // namespace bspc::towns
