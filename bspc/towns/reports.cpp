#include "towns/reports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "decl/maths.hpp"

namespace bspc::towns {
namespace {

std::string describe_bridge(const Vec3& from, const Vec3& to, double width) {
    const Vec3 middle = ((from + to) / 2).array().round() + 0.0;
    const Vec2 along = (to - from).head<2>();
    return fmt::format(R"("origin" "{} {} {}", "size" "{} {}" and "angle" "{}")", middle.x(), middle.y(), middle.z(),
                       std::ceil(along.norm()), width,
                       std::round(maths::atan2(along.y(), along.x()) * 180 / std::numbers::pi) + 0.0);
}

void report_crossing(std::span<const Link> links, const std::array<std::size_t, 2>& purpose, const Country& country,
                     const Land& land, Faults& faults) {
    const Destination& own = country.destinations[purpose[1]];
    const std::string road =
        fmt::format("the road from {} to {}", country.destinations[purpose[0]].description, own.description);
    const Vec3 from = road_point(country, land, links.front().points.front().head<2>());
    const Vec3 to = road_point(country, land, links.back().points.back().head<2>());
    // A waypoint may stand at the door of a building, and its road must then come near.
    const auto is_at_end = [&](const Destination& each) {
        return each.node == links.front().nodes[0] || each.node == links.back().nodes[1];
    };
    if (links.front().going == Going::impassable) {
        faults.report(rules::kNeedsBridge, own.entity, own.key,
                      fmt::format("{} has no way round the impassable ground from {} to {}; build a bridge there, and "
                                  "mark it by a misc_bridge with {}",
                                  road, describe(from), describe(to), describe_bridge(from, to, links.front().width)),
                      Vec3((from + to) / 2));
    } else if (std::ranges::none_of(country.destinations, is_at_end)) {
        faults.report(
            rules::kNeedsBridge, own.entity, own.key,
            fmt::format("{} has no way round what the map has from {} to {}; leave a wider gap, or mark the way "
                        "through by a misc_bridge",
                        road, describe(from), describe(to)),
            Vec3((from + to) / 2));
    }
}

}  // namespace

void report_missing_plots(std::span<const TownSite> sites, std::span<const GrownTown> towns, const Land& land,
                          Faults& faults) {
    for (std::size_t i = 0; i < sites.size(); ++i) {
        const TownSite& site = sites[i];
        if (towns[i].plots.size() < towns[i].houses) {
            const Vec3 centre = in_world(land, site.centre, land.height_at(site.centre));
            faults.report(rules::kTooFewPlots, site.entity, site.key,
                          fmt::format("the town '{}' at {} has room for only {} of its {} houses; {}, or raise the "
                                      "'maxSlope' or 'radius' of '{}'",
                                      site.name, describe(centre), towns[i].plots.size(), towns[i].houses,
                                      site.entity == land.terrain.entity ? "raise its rule's 'spacing'"
                                                                         : "move it to open, level ground",
                                      site.kind.declaration.name),
                          centre);
        }
    }
}

void report_crossings(const Country& country, const Land& land, Faults& faults) {
    // The links of one path follow each other, and only roads between places cross ground that is not open.
    const std::span<const Link> links = country.network.links();
    for (std::uint32_t first = 0, end = 1; first < links.size(); first = end++) {
        while (end < links.size() && links[end].going == links[first].going &&
               links[end].nodes[0] == links[end - 1].nodes[1]) {
            ++end;
        }
        if (links[first].going != Going::open) {
            report_crossing(links.subspan(first, end - first), country.purposes.at(first), country, land, faults);
        }
    }
}

void report_steep_places(const Country& country, const Land& land, Faults& faults) {
    for (const SteepPlace& steep : country.too_steep) {
        const Vec2 place = position_of_point(land, steep.offset).head<2>();
        const Vec3 position = in_world(land, place, country.elevations.at(steep.offset).height);
        const Destination& nearest = *std::ranges::min_element(country.destinations, {}, [&](const Destination& each) {
            return (country.network.nodes()[each.node].position - place).squaredNorm();
        });
        faults.report(rules::kRoadTooSteep, nearest.entity, nearest.key,
                      fmt::format("a road near {} rises by {:.1f}% at {}, since it joins towns, foundations or bridges "
                                  "whose heights differ too much for {}%; move one of them, or raise the 'gradient'",
                                  nearest.description, 100 * steep.rise, describe(position), land.plan.road.gradient),
                      position);
    }
}

}  // namespace bspc::towns
