#include "towns/streets.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "towns/survey.hpp"

namespace bspc::towns {
namespace {

// In blocks.

/// How far from a street a new one may start.
constexpr double kLongestStreet = 2.2;
/// How far a dead end looks for a street to join.
constexpr double kLongestLink = 2;
/// A street that is no further than this along the streets is not worth joining.
constexpr double kShortestLoop = 4.5;

/// A street may cost this many times as much as level ground.
constexpr double kDearestRate = 8;

/// Of so many fit places, the one nearest to the centre is taken. More make a rounder town.
constexpr int kRivals = 3;
/// The town is full when so many draws find no fit place.
constexpr int kMostDraws = 2000;

/// In cells: the room beyond a town's reach in which its exits may look for a way round.
constexpr double kExitRoom = 8;

/// The nodes that are within that distance of one, along the links.
std::set<std::uint32_t> nodes_near(const Network& network, std::uint32_t start, double distance) {
    std::set<std::uint32_t> settled;
    for (std::set<std::pair<double, std::uint32_t>> pending{{0, start}}; !pending.empty();) {
        const auto [so_far, node] = pending.extract(pending.begin()).value();
        if (so_far <= distance && settled.insert(node).second) {
            for (const std::uint32_t link : network.nodes()[node].links) {
                const std::uint32_t next = network.other_end(link, node);
                pending.emplace(so_far + (network.nodes()[next].position - network.nodes()[node].position).norm(),
                                next);
            }
        }
    }
    return settled;
}

}  // namespace

Streets::Streets(const Land& land, const CostMap& whole, const Vec2& centre, const StreetRules& rules)
    : land_(&land),
      rules_(rules),
      map_(whole.part(centre, rules.radius + rules.reach + kExitRoom * whole.cell())),
      draws_(rules.seed),
      is_spent_(map_.count()) {
    GridIndex place = map_.nearest(centre);
    if (map_[place].going == Going::open) {
        map_.pin(place, centre);
    } else {
        double least = rules.radius;
        for (std::uint32_t offset = 0; offset < map_.count(); ++offset) {
            const GridIndex other = map_.place_at(offset);
            if (const double away = (map_.position_of(other) - centre).norm();
                map_[other].going == Going::open && away < least) {
                least = away;
                place = other;
            }
        }
        rules_.radius -= least;
    }
    network_.add_node(place, map_.position_of(place));
    keep_away_from(this->centre());
}

void Streets::keep_away_from(const Vec2& point) {
    map_.for_each_near(point, Vec2::Constant(rules_.block), [&](const GridIndex& place) {
        if ((map_.position_of(place) - point).norm() < rules_.block) {
            is_spent_[map_.offset_of(place)] = true;
        }
    });
}

Cost Streets::dearest_street() const {
    const double rate = kDearestRate * map_[network_.nodes().front().place].weight + land_->plan.road.slope_cost;
    return static_cast<Cost>(rate * kLongestStreet * rules_.block / map_.cell() * kCellCost);
}

std::optional<GridIndex> Streets::draw_place() {
    std::optional<GridIndex> best;
    double least = rules_.radius;
    for (int draw = 0, rivals = 0; draw < kMostDraws && rivals < kRivals; ++draw) {
        const Vec2 from = network_.nodes()[draws_.below(network_.nodes().size())].position;
        const Vec2 offset{2 * draws_.next() - 1, 2 * draws_.next() - 1};
        const GridIndex place = map_.nearest(from + offset * kLongestStreet * rules_.block);
        const double away = (map_.position_of(place) - centre()).norm();
        if (offset.norm() <= 1 && !is_spent_[map_.offset_of(place)] && map_[place].going == Going::open &&
            map_[place].slope <= rules_.steepest && away <= rules_.radius) {
            ++rivals;
            best = away <= least ? place : best;
            least = std::min(least, away);
        }
    }
    return best;
}

bool Streets::add_street(const std::optional<Route>& route) {
    const auto is_within = [&](const GridIndex& place) {
        return (map_.position_of(place) - centre()).norm() <= rules_.radius;
    };
    if (!route || route->cost >= kHardCost || !std::ranges::all_of(route->places, is_within)) {
        return false;
    }
    const std::size_t first = network_.links().size();
    network_.add_path(route->places, rules_.width, *land_, map_);
    for (const Link& link : std::span(network_.links()).subspan(first)) {
        length_ += (link.points.back() - link.points.front()).head<2>().norm();
        keep_away_from(link.points.back().head<2>());
        keep_away_from(link.points[link.points.size() / 2].head<2>());
    }
    return true;
}

bool Streets::grow_to(double length) {
    const auto is_street = [&](const GridIndex& place) {
        return map_[place].built != 0 || place == network_.nodes().front().place;
    };
    while (length_ < length) {
        const std::optional<GridIndex> place = draw_place();
        if (!place) {
            return false;
        }
        is_spent_[map_.offset_of(*place)] = true;
        add_street(search_.find(map_, tariff_of(*land_), *place, is_street, dearest_street()));
    }
    return true;
}

std::optional<GridIndex> Streets::loop_target(std::uint32_t dead_end) const {
    const Node& end = network_.nodes()[dead_end];
    const Vec2 ahead = end.position - network_.nodes()[network_.other_end(end.links.front(), dead_end)].position;
    const std::set<std::uint32_t> close = nodes_near(network_, dead_end, kShortestLoop * rules_.block);
    std::optional<GridIndex> best;
    double least = kLongestLink * rules_.block;
    map_.for_each_near(end.position, Vec2::Constant(least), [&](const GridIndex& place) {
        const Vec2 offset = map_.position_of(place) - end.position;
        if (map_[place].built != 0 && offset.norm() < least && offset.dot(ahead) >= 0 &&
            !close.contains(network_.node_at(place).value())) {
            least = offset.norm();
            best = place;
        }
    });
    return best;
}

void Streets::link_dead_ends() {
    // The link is to be new, however long the way round is.
    Tariff tariff = tariff_of(*land_);
    tariff.reuse = kDearestRate;
    const std::size_t count = network_.nodes().size();
    for (std::uint32_t node = 0; node < count; ++node) {
        if (network_.nodes()[node].links.size() != 1 || Draws(mixed(rules_.seed, node)).next() >= rules_.loops) {
            continue;
        }
        if (const std::optional<GridIndex> target = loop_target(node)) {
            const GridIndex place = network_.nodes()[node].place;
            add_street(search_.find(map_, tariff, *target, place, dearest_street()));
        }
    }
}

std::vector<std::vector<GridIndex>> Streets::find_exits() {
    std::vector<std::vector<GridIndex>> exits;
    const auto is_street = [&](const GridIndex& place) { return network_.node_at(place).has_value(); };
    // The route runs from outside to a street, and may have touched others on its way.
    const auto add_exit = [&](std::vector<GridIndex> places) {
        places.erase(std::ranges::find_if(places, is_street) + 1, places.end());
        std::ranges::reverse(places);
        exits.push_back(std::move(places));
    };
    Eigen::AlignedBox2d outskirts;
    for (int direction = 0; direction < kDirections; direction += 2) {
        const Vec2 outward = step_of(direction).cast<double>().normalized();
        const Node& furthest = *std::ranges::max_element(network_.nodes(), {},
                                                         [&](const Node& node) { return node.position.dot(outward); });
        const double edge = furthest.position.dot(outward) + rules_.reach;
        outskirts.extend(furthest.position + outward * rules_.reach);
        const auto is_outside = [&](const GridIndex& place) { return map_.position_of(place).dot(outward) > edge; };
        if (std::optional<Route> route = search_.find(map_, tariff_of(*land_), furthest.place, is_outside)) {
            add_exit(std::move(route->places));
        }
    }
    for (const Waypoint& waypoint : land_->plan.waypoints) {
        std::optional<Route> route =
            outskirts.contains(waypoint.position)
                ? search_.find(map_, tariff_of(*land_), map_.nearest(waypoint.position), is_street)
                : std::nullopt;
        if (route) {
            std::ranges::reverse(route->places);
            add_exit(std::move(route->places));
        }
    }
    return exits;
}

}  // namespace bspc::towns
