#include "towns/roads.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "towns/survey.hpp"

namespace bspc::towns {
namespace {

/// Where roads cannot be graded, they are routed again for these shares of the gradient, which makes them longer.
constexpr std::array kGradientShares{1.0, 0.75, 0.5, 0.3};

using Pair = std::array<std::size_t, 2>;

/// The edges of the relative neighbourhood graph (Toussaint, 1980), the shortest first: two points are joined unless a
/// third is nearer to both. It holds the shortest tree that joins them all, and has rings where the way round is long.
std::vector<Pair> neighbours_among(std::span<const Vec2> points) {
    const auto apart = [&](std::size_t a, std::size_t b) { return (points[a] - points[b]).squaredNorm(); };
    std::vector<Pair> pairs;
    for (std::size_t a = 0; a < points.size(); ++a) {
        for (std::size_t b = a + 1; b < points.size(); ++b) {
            const auto is_between = [&](std::size_t c) { return std::max(apart(a, c), apart(b, c)) < apart(a, b); };
            if (std::ranges::none_of(std::views::iota(std::size_t{0}, points.size()), is_between)) {
                pairs.push_back({a, b});
            }
        }
    }
    std::ranges::stable_sort(pairs, {}, [&](const Pair& pair) { return apart(pair[0], pair[1]); });
    return pairs;
}

/// Returns the pairs that no road could join.
std::vector<Pair> build_roads(Country& country, std::span<const Pair> pairs, const Tariff& tariff, const Land& land) {
    PathSearch search;
    std::vector<Pair> failed;
    for (const Pair& pair : pairs) {
        const auto first = static_cast<std::uint32_t>(country.network.links().size());
        const std::vector<GridIndex>& leaving = country.destinations[pair[0]].approach;
        const std::vector<GridIndex>& arriving = country.destinations[pair[1]].approach;
        if (std::optional<Route> route = search.find(country.map, tariff, arriving.back(), leaving.back())) {
            std::vector<GridIndex>& path = route->places;
            path.insert(path.begin(), leaving.begin(), leaving.end() - 1);
            path.insert(path.end(), arriving.rbegin() + 1, arriving.rend());
            country.network.add_path(path, land.plan.road.width, land, country.map);
        } else {
            failed.push_back(pair);
        }
        for (std::uint32_t link = first; link < country.network.links().size(); ++link) {
            country.purposes[link] = pair;
        }
    }
    return failed;
}

/// Returns by how much the steepest place rises, if any is too steep.
double grade_roads(Country& country, std::size_t first_link, const Land& land) {
    RoadBed bed = make_road_bed(std::span(country.network.links()).subspan(first_link), country.elevations, land);
    double steepest = 0;
    for (const SteepPlace& place : grade(bed, land.field.cell_size(), land.gradient())) {
        country.too_steep.push_back(place);
        steepest = std::max(steepest, place.rise);
    }
    add_elevations(bed, country.elevations);
    return steepest;
}

}  // namespace

std::optional<Country> join_by_roads(const Country& country, const Land& land, Faults& faults) {
    std::vector<Vec2> points(country.destinations.size());
    std::ranges::transform(country.destinations, points.begin(),
                           [&](const Destination& each) { return country.network.nodes()[each.node].position; });
    const std::vector<Pair> pairs = neighbours_among(points);
    std::optional<Country> best;
    double least_steep = kInfinity;
    for (std::size_t attempt = 0; attempt < kGradientShares.size() && least_steep > 0; ++attempt) {
        Country joined = country;
        Tariff tariff = tariff_of(land);
        tariff.gradient *= kGradientShares[attempt];
        const std::vector<Pair> failed = build_roads(joined, pairs, tariff, land);
        if (failed.empty()) {
            if (const double steepest = grade_roads(joined, country.network.links().size(), land);
                steepest < least_steep) {
                least_steep = steepest;
                best = std::move(joined);
            }
        } else if (!best) {
            for (const auto [from, to] : failed) {
                const Destination& own = country.destinations[to];
                faults.report(rules::kNoRoute, own.entity, own.key,
                              fmt::format("no road can get from {} to {}, since towns leave no room for one; move the "
                                          "towns apart or away from the terrain's edge, or make the road narrower",
                                          country.destinations[from].description, own.description));
            }
            return std::nullopt;
        }
    }
    return best;
}

}  // namespace bspc::towns
