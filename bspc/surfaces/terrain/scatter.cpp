#include "surfaces/terrain/scatter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/parallel.hpp"
#include "decl/maths.hpp"
#include "decl/rules.hpp"
#include "formats/bmap_terrain.hpp"
#include "input/draws.hpp"
#include "surfaces/terrain/clearing.hpp"

namespace bspc {
namespace {

/// How often a plot looks for a place that keeps its distance.
constexpr int kTries = 16;

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

/// A place in each plot, measured from the terrain's corner: dart throwing by phase groups, as in Wei, "Parallel
/// Poisson Disk Sampling" (2008).
class Plots {
public:
    Plots(const decl::Scatter& rule, const Vec2& extent)
        : size_(plot_size(rule)),
          spacing_(rule.spacing),
          count_((extent / size_).array().ceil().cast<int>()),
          places_(count_.prod()),
          seed_(mixed_with_text(mixed(0, rule.pattern.seed), rule.name)) {
        for (int phase = 0; phase < 4; ++phase) {
            for_each_index((count_.y() + 1 - phase / 2) / 2, [&](std::size_t row) {
                for (int x = phase % 2; x < count_.x(); x += 2) {
                    throw_darts({x, 2 * static_cast<int>(row) + phase / 2});
                }
            });
        }
    }

    [[nodiscard]] const GridIndex& count() const { return count_; }
    [[nodiscard]] const std::optional<Vec2>& operator[](const GridIndex& plot) const {
        return places_[offset_of(plot)];
    }

    /// Each use has numbers of its own.
    [[nodiscard]] Draws draws(const GridIndex& plot, std::uint64_t use) const {
        return Draws(mixed(mixed(mixed(seed_, use), plot.x()), plot.y()));
    }

private:
    [[nodiscard]] std::size_t offset_of(const GridIndex& plot) const {
        return static_cast<std::size_t>(plot.y()) * count_.x() + plot.x();
    }

    [[nodiscard]] bool has_room(const GridIndex& plot, const Vec2& place) const {
        for (int y = std::max(plot.y() - 1, 0); y < std::min(plot.y() + 2, count_.y()); ++y) {
            for (int x = std::max(plot.x() - 1, 0); x < std::min(plot.x() + 2, count_.x()); ++x) {
                if (const std::optional<Vec2>& other = (*this)[{x, y}]; other && (*other - place).norm() < spacing_) {
                    return false;
                }
            }
        }
        return true;
    }

    void throw_darts(const GridIndex& plot) {
        Draws darts = draws(plot, 0);
        for (int dart = 0; dart < kTries; ++dart) {
            const double across = darts.next();
            const Vec2 place = (plot.cast<double>() + Vec2(across, darts.next())) * size_;
            if (has_room(plot, place)) {
                places_[offset_of(plot)] = place;
                return;
            }
        }
    }

    double size_;
    double spacing_;
    GridIndex count_;
    std::vector<std::optional<Vec2>> places_;
    std::uint64_t seed_;
};

bool is_obstructed(const PoolEntry& entry, const HeightField& ground, const Clearing& clearing, const bmap::Map& map) {
    const bmap::Object& object = map.objects[map.variants[entry.variant].object];
    // Roots may be in a brush that lies under the ground.
    std::array<bmap::Vector, 2> bounds = object.bounds;
    bounds[0][2] = std::max(bounds[0][2], bounds[1][2] / 64);
    const bmap::PlacedBox box(bounds,
                              bmap::scaled(entry.placement, bmap::draw_scale(object.scale, entry.placement.origin)));
    const Box over = bounds_of_placed(box).extend(to_vector(entry.placement.origin));
    const bmap::TerrainView view(ground.grid, ground.heights, ground.holes);
    return view.has_hole_between(to_array(over.min()), to_array(over.max())) || !clearing.holds(box);
}

/// The objects of one rule, which depend on no other.
std::vector<PoolEntry> scatter(const PlacedScatter& placed, const PlacedTerrain& terrain, const HeightField& ground,
                               const Clearing& clearing, const bmap::Map& map) {
    const decl::Scatter& rule = placed.rule;
    const Vec2 extent(terrain.declaration.extent[0], terrain.declaration.extent[1]);
    const Plots plots(rule, extent);
    const auto plant = [&](const Vec2& place, Draws draws) -> std::optional<PoolEntry> {
        const double share = placed.pattern.at(place - extent / 2, extent).value_or(1);
        const double draw = draws.next();
        const Vec2 spot = ground.corner() + place;
        const auto found = bmap::ground_at(ground.grid, ground.heights, spot.x(), spot.y());
        if (!found || share <= (rule.threshold ? *rule.threshold : draw) ||
            !holds(rule.height, found->height - terrain.origin.z()) ||
            !holds(rule.slope, maths::acos(found->normal[2]) / kRadiansPerDegree)) {
            return std::nullopt;
        }
        const std::uint32_t variant = placed.variants[choose(rule.objects, draws.next())];
        const double yaw = draws.within(rule.yaw) * kRadiansPerDegree;
        const double scale = draws.within(rule.scale);
        const Vec3 forward = Vec3(maths::cos(yaw), maths::sin(yaw), 0) * scale;
        const bmap::Placement placement{
            {spot.x(), spot.y(), found->height},
            {to_floats(forward), to_floats(Vec3(-forward.y(), forward.x(), 0)), to_floats(Vec3(0, 0, scale))}};
        return PoolEntry{variant, static_cast<std::uint32_t>(terrain.entity), placement};
    };

    std::vector<std::vector<PoolEntry>> rows(plots.count().y());
    for_each_index(rows.size(), [&](std::size_t row) {
        for (GridIndex plot(0, static_cast<int>(row)); plot.x() < plots.count().x(); ++plot.x()) {
            const std::optional<Vec2>& place = plots[plot];
            if (const auto entry = place ? plant(*place, plots.draws(plot, 1)) : std::nullopt;
                entry && !is_obstructed(*entry, ground, clearing, map)) {
                rows[row].push_back(*entry);
            }
        }
    });
    return concatenate(std::move(rows));
}

}  // namespace

std::vector<PoolEntry> scatter_objects(const bmap::Map& map, const Level& level, Context& context) {
    const std::vector<PlacedTerrain>& terrains = level.source.landscape.terrains;
    if (std::ranges::all_of(terrains, [](const PlacedTerrain& terrain) { return terrain.scatters.empty(); })) {
        return {};
    }
    const Clearing clearing(map, level);
    std::vector<std::vector<PoolEntry>> entries;
    for (std::size_t i = 0; i < terrains.size(); ++i) {
        for (const PlacedScatter& rule : terrains[i].scatters) {
            entries.push_back(scatter(rule, terrains[i], level.world.grounds.list[i].field, clearing, map));
            if (entries.back().empty()) {
                context.faults.report(
                    decl::rules::kSuspiciousValue, terrains[i].entity, "terrain",
                    fmt::format("the scatter '{}' places nothing; raise its density, or widen its limits",
                                rule.rule.name));
            }
        }
    }
    return concatenate(std::move(entries));
}

}  // namespace bspc
