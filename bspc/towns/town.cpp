#include "towns/town.hpp"

#include <algorithm>
#include <numeric>

#include "towns/obstacles.hpp"
#include "towns/survey.hpp"

namespace bspc::towns {
namespace {

/// Without a radius, a town may reach this many times as far as the side of a square that its plots would fill.
constexpr double kRadiusInSides = 2;
/// And this many blocks further.
constexpr double kRadiusInBlocks = 4;

/// The bounds of the factor by which the streets grow when there are too few plots.
constexpr double kLeastGrowth = 1.12;
constexpr double kMostGrowth = 2;
/// Streets that are this many times as long as their houses need run over ground that has no room for them.
constexpr double kLongestInNeeds = 12;

/// The streets are graded with so many steps of each exit, so that a road can join them within its gradient.
constexpr std::size_t kGradedExitSteps = 2;

/// Each use of a town's seed has numbers of its own.
enum class Use : std::uint8_t { houses, streets, buildings, thinning };

std::uint64_t seed_for(const TownSite& site, Use use) {
    return mixed(mixed(site.seed, site.kind.declaration.seed), static_cast<std::uint64_t>(use));
}

std::vector<Footprint> footprints_of(const TownKind& kind, const Scene& scene) {
    const Vec2 yard = Vec2::Constant(std::max(kind.declaration.yard, 1.0F));
    std::vector<Footprint> footprints;
    footprints.reserve(kind.variants.size());
    for (const std::uint32_t variant : kind.variants) {
        const Box bounds = largest_bounds(scene, scene.objects[scene.variants[variant].object]);
        footprints.emplace_back(bounds.min().head<2>() - yard, bounds.max().head<2>() + yard);
    }
    return footprints;
}

/// The depth and the width of a plot, by the buildings' weights.
Vec2 mean_size(const decl::Town& town, std::span<const Footprint> footprints) {
    Vec2 sum = Vec2::Zero();
    for (std::size_t i = 0; i < footprints.size(); ++i) {
        sum += footprints[i].sizes() * town.buildings[i].weight;
    }
    return sum / sum_of(town.buildings, 0.0, &decl::Weighted::weight);
}

/// Grades the streets, and keeps their elevations in the town.
void grade_streets(const Streets& streets, const Land& land, GrownTown& town) {
    const std::vector<Link>& own = streets.network().links();
    std::vector<Link> links = own;
    const CostMap& map = streets.map();
    for (const std::vector<GridIndex>& exit : town.exits) {
        for (std::size_t i = 1; i < std::min(exit.size(), kGradedExitSteps + 1); ++i) {
            Link& link = links.emplace_back(Link{.width = land.plan.road.width + 2 * kMostStray * map.cell()});
            for (const GridIndex& place : {exit[i - 1], exit[i]}) {
                link.points.emplace_back(map.position_of(place).x(), map.position_of(place).y(), map[place].height);
            }
            if (map.going_of(exit[i - 1], direction_of(exit[i] - exit[i - 1])) != Going::open) {
                links.pop_back();
                break;
            }
        }
    }
    RoadBed wider = make_road_bed(links, {}, land);
    RoadBed bed = make_road_bed(own, {}, land);
    grade(wider, land.field.cell_size(), land.gradient());
    for (RoadBed::Point& point : bed.points) {
        point.height = std::ranges::lower_bound(wider.points, point.offset, {}, &RoadBed::Point::offset)->height;
    }
    town.too_steep = ease(bed, land.field.cell_size(), land.gradient());
    town.elevations.clear();
    add_elevations(bed, town.elevations);
}

/// Keeps the plots nearest to the centre, more or less, so that the town thins out toward its edge.
void thin_out(std::vector<Plot>& plots, std::size_t count, const Vec2& centre, Draws draws) {
    std::vector<std::pair<double, std::size_t>> ranks;
    ranks.reserve(plots.size());
    for (const Plot& plot : plots) {
        ranks.emplace_back((plot.frontage - centre).norm() * (1 + draws.next()), ranks.size());
    }
    std::ranges::sort(ranks);
    std::vector<Plot> kept;
    kept.reserve(count);
    for (std::size_t i = 0; i < std::min(count, ranks.size()); ++i) {
        kept.push_back(plots[ranks[i].second]);
    }
    plots = std::move(kept);
}

}  // namespace

GrownTown grow_town(const TownSite& site, const Scene& scene, const Land& land, const CostMap& map) {
    const decl::Town& declared = site.kind.declaration;
    const auto [least, most] = declared.houses;
    GrownTown town{.houses = least + Draws(seed_for(site, Use::houses)).below(most - least + 1),
                   .footprints = footprints_of(site.kind, scene)};
    const auto houses = static_cast<double>(town.houses);

    // Neighbours, and a plot and its street, are about a diagonal apart, since they share no point of the terrain.
    const Vec2 pitch = mean_size(declared, town.footprints).array() + land.cell_diagonal();
    const double block =
        std::max(declared.street_width + 2 * (declared.setback + pitch.x()) + land.cell_diagonal(), 2 * map.cell());
    const double radius =
        std::min(land.extent().norm(),
                 declared.radius ? *declared.radius
                                 : kRadiusInSides * std::sqrt(houses * pitch.y() * block) + kRadiusInBlocks * block);
    const double largest =
        std::ranges::max(town.footprints, {}, [](const Footprint& each) { return each.diagonal().norm(); })
            .diagonal()
            .norm();
    const double verge = declared.street_width / 2 + kMostStray * map.cell();
    const double reach = verge + declared.setback + kFurthestRetreat * land.cell_diagonal() + largest +
                         clearance_for(land, map.cell(), 2 * land.cell_diagonal());

    Streets tree(land, map, site.centre,
                 {declared.street_width, block, std::max(radius - verge, 0.0), std::min(reach, land.extent().norm()),
                  rise_of(declared.max_slope), declared.loops, seed_for(site, Use::streets)});
    const PlotRules plot_rules{&declared, town.footprints, site.centre, radius, seed_for(site, Use::buildings)};
    // How many plots a street has shows only when it is graded, so the streets grow until there are enough.
    const double need = houses * pitch.y() / 2;
    for (double length = need;;) {
        const bool has_room = tree.grow_to(length) && tree.length() < kLongestInNeeds * (need + block);
        Streets streets = tree;
        streets.link_dead_ends();
        town.exits = streets.find_exits();
        grade_streets(streets, land, town);
        town.plots = line_streets(streets, town.elevations, town.exits, plot_rules, land);
        if (town.plots.size() >= town.houses || !has_room) {
            town.streets = streets.network();
            break;
        }
        const double lack = houses / std::max(static_cast<double>(town.plots.size()), 1.0);
        length = tree.length() * std::clamp(lack, kLeastGrowth, kMostGrowth);
    }

    thin_out(town.plots, town.houses, site.centre, Draws(seed_for(site, Use::thinning)));
    for (const Plot& plot : town.plots) {
        for (const GridIndex& cell : land.cells_under(plot.ground)) {
            for (const std::uint32_t offset : land.corners_of(cell)) {
                town.elevations[offset] = {static_cast<float>(plot.ground.origin.z())};
            }
        }
    }
    return town;
}

}  // namespace bspc::towns
