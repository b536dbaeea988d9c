#include "navigation/aas/patrols.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <queue>
#include <set>

#include "base/disjoint_sets.hpp"
#include "input/aas_box.hpp"
#include "input/positions.hpp"
#include "navigation/aas/floors.hpp"

namespace bspc::aas {
namespace {

using formats::Aas;

/// In units: how far above and below a point the game looks for its area.
constexpr double kSearchHeight = 32;
/// The game also looks straight down, and builders put an AI or a point some way above the floor.
constexpr double kHighestHover = 2 * kSearchHeight;

bool is_dry(const Aas::Area& area) {
    return (area.contents & Aas::Area::kWater) == 0;
}

bool is_refused(const Aas& aas, const Aas::Link& link) {
    return link.kind != Aas::Link::kWalk || !is_dry(aas.areas[link.to]);
}

/// The game's AIs use no barrier, no drop and no water, so they can go back along every link that they can take.
DisjointSets islands_of(const Aas& aas, int kinds) {
    DisjointSets islands(aas.areas.size());
    for (std::uint32_t area = 1; area < aas.areas.size(); ++area) {
        for (const Aas::Link& link : aas.areas[area].links) {
            if ((link.kind & kinds) != 0 && is_dry(aas.areas[area]) && is_dry(aas.areas[link.to])) {
                islands.join(area, link.to);
            }
        }
    }
    return islands;
}

/// The shortest way by links of any kind, with as few as can be of those that an AI will not take.
std::vector<const Aas::Link*> way_between(const Aas& aas, const Spot& start, int goal) {
    constexpr double kCostOfRefusal = 4 * kWorldExtent;
    struct Arrival {
        double cost = kInfinity;
        int from = 0;
        const Aas::Link* link = nullptr;
    };
    std::vector<Arrival> arrivals(aas.areas.size());
    std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> queue;
    arrivals[start.area].cost = 0;
    for (queue.emplace(0, start.area); !queue.empty() && queue.top().second != goal;) {
        const auto [cost, area] = queue.top();
        queue.pop();
        const Vec3 at = area == start.area ? start.point : to_vector(arrivals[area].link->end);
        for (const Aas::Link& link : aas.areas[area].links) {
            const double total =
                cost + (to_vector(link.start) - at).norm() + 1 + (is_refused(aas, link) ? kCostOfRefusal : 0);
            if (link.kind != Aas::Link::kFly && total < arrivals[link.to].cost) {
                arrivals[link.to] = {total, area, &link};
                queue.emplace(total, link.to);
            }
        }
    }
    std::vector<const Aas::Link*> way;
    for (int area = goal; arrivals[area].link != nullptr; area = arrivals[area].from) {
        way.push_back(arrivals[area].link);
    }
    std::ranges::reverse(way);
    return way;
}

class PatrolChecker {
public:
    PatrolChecker(const BuiltAas& built, const formats::Map& map, Plan& plan, Context& context)
        : aas_(built.file),
          size_(built.size),
          map_(map),
          plan_(plan),
          faults_(context.faults),
          finder_(aas_),
          on_foot_(islands_of(aas_, Aas::Link::kWalk)),
          in_flight_(islands_of(aas_, Aas::Link::kWalk | Aas::Link::kFly)) {}

    void join_by_elevator(std::span<const Vec3> stops) {
        std::optional<Spot> first;
        for (const Vec3& stop : stops) {
            // The game looks for a stop's floor this far above it too.
            constexpr double kAboveStop = 48;
            const std::optional<Spot> spot = finder_.nearest(stop, search_reach().cwiseMax(kAboveStop));
            first = first ? first : spot;
            if (spot) {
                on_foot_.join(first->area, spot->area);
            }
        }
    }

    void check_start(const Ai& ai) {
        if (!ai.is_moved && !spot_of(ai.origin, ai)) {
            report_no_floor(rules::kAiWithoutFloor, ai.entity, "so it cannot walk");
        }
    }

    void check_leg(const PatrolLeg& leg) {
        const Ai& ai = size_.ais[leg.ai];
        const Vec3 target = origin_of(map_, leg.to);
        const std::optional<Spot> from = spot_of(origin_of(map_, leg.from), ai);
        const std::optional<Spot> to = spot_of(target, ai);
        DisjointSets& islands = ai.may_fly ? in_flight_ : on_foot_;
        // A start that has no floor is one fault, and was reported as that.
        const bool is_fine = to && (!from || islands.find(from->area) == islands.find(to->area));
        // So is one gap, however often a patrol crosses it.
        if (is_fine || !reported_points_.insert(leg.to).second) {
            return;
        }
        if (!to && from && finder_.area_at(target + Vec3::UnitZ()) == 0) {
            // The point may be in a room that the box has no way into.
            report_cut_off(leg, *from, {0, target});
        } else if (!to) {
            report_no_floor(rules::kUnreachablePoint, leg.to,
                            fmt::format("so {} cannot reach it", describe_entity(map_, ai.entity)));
        } else if (reported_gaps_.insert(std::minmax({islands.find(from->area), islands.find(to->area)})).second) {
            report_cut_off(leg, *from, *to);
        }
    }

    FloorPlan floor_plan() {
        FloorPlan floor_plan{box_of_size(size_.settings).sizes().x()};
        std::map<std::uint32_t, int> inhabited;
        for (const Seed& seed : size_.seeds) {
            if (const std::optional<Spot> spot = spot_of(seed.position, {})) {
                inhabited.try_emplace(on_foot_.find(spot->area), inhabited.size() + 1);
            }
        }
        for (int area = 1; area < std::ssize(aas_.areas); ++area) {
            const auto island = inhabited.find(on_foot_.find(area));
            for (Polygon& floor : floors_of(aas_, area)) {
                floor_plan.floors.push_back({std::move(floor), island != inhabited.end() ? island->second : 0});
            }
        }
        return floor_plan;
    }

private:
    [[nodiscard]] Vec3 search_reach() const {
        const Vec3 half = to_vector(size_.settings.maxs).cwiseAbs();
        return {2 * half.x(), 2 * half.y(), kHighestHover};
    }

    [[nodiscard]] std::optional<Spot> spot_of(const Vec3& origin, const Ai& ai) const {
        const Vec3 point = origin + Vec3::UnitZ();
        if (const int area = finder_.area_at(point); area != 0 && ai.may_fly) {
            return Spot{area, point};
        }
        std::optional<Spot> landing = finder_.landing_from(point);
        if (landing && origin.z() - landing->point.z() <= kHighestHover) {
            return landing;
        }
        return finder_.nearest(origin, search_reach());
    }

    void report_no_floor(const decl::Rule& rule, int entity, std::string_view consequence) {
        const Vec3 origin = origin_of(map_, entity);
        std::optional<Spot> floor = finder_.landing_from(origin + Vec3::UnitZ());
        std::string advice;
        if (floor) {
            advice = fmt::format(
                "the floor is {:.0f} units below it; lower it, or put monsterclip under it if it is on "
                "a model, a patch or a brush entity",
                origin.z() - floor->point.z());
        } else if (finder_.area_at(origin + Vec3::UnitZ()) == 0) {
            advice = "a box of that size has no room there, or no way there; move it clear of brushes and monsterclip";
        } else {
            floor = finder_.nearest(origin, Vec3::Constant(2 * kWorldExtent));
            advice = "the ground under it is too steep; move it to a floor";
        }
        plan_.trails.push_back({Trail::Kind::no_floor,
                                {origin, floor ? floor->point : origin + kSearchHeight * Vec3::UnitZ()},
                                origin,
                                faults_.count()});
        faults_.report(rule, entity, "origin",
                       fmt::format("{} at {} is on no floor of the size '{}', {}: {}", describe_entity(map_, entity),
                                   describe(origin), size_.settings.extension, consequence, advice),
                       origin);
    }

    [[nodiscard]] std::string describe_refusal(const Aas::Link& link) const {
        const double rise = link.end[2] - link.start[2];
        const std::string place = describe(to_vector(link.start));
        if (!is_dry(aas_.areas[link.to])) {
            return fmt::format("the way leads into water at {}, which no AI enters", place);
        }
        return fmt::format(
            "the way has a {} of {:.0f} units at {}, and its steps must be under {}; add a step or a ramp",
            rise > 0 ? "rise" : "drop", std::abs(rise), place, size_.settings.heights.step);
    }

    /// The first link that the AI will not take. A rise that is too high for any link shows as a fall on the way back.
    [[nodiscard]] std::optional<std::pair<int, Aas::Link>> find_refusal(const Spot& from, const Spot& to) const {
        int area = from.area;
        for (const Aas::Link* link : way_between(aas_, from, to.area)) {
            if (is_refused(aas_, *link)) {
                return std::pair(area, *link);
            }
            area = link->to;
        }
        std::optional<std::pair<int, Aas::Link>> last;
        for (const Aas::Link* link : way_between(aas_, to, from.area)) {
            if (link->kind != Aas::Link::kWalk) {
                last = {link->to, {link->kind, link->to, link->end, link->start}};
            }
        }
        return last;
    }

    void report_cut_off(const PatrolLeg& leg, const Spot& from, const Spot& to) {
        Spot stop;
        std::string reason;
        if (const auto refusal = find_refusal(from, to)) {
            stop = {refusal->first, to_vector(refusal->second.start)};
            reason = describe_refusal(refusal->second);
        } else {
            const auto is_reached = [&](int area) { return on_foot_.find(area) == on_foot_.find(from.area); };
            stop = finder_.nearest(to.point, Vec3::Constant(2 * kWorldExtent), is_reached).value_or(from);
            const Vec3 box = box_of_size(size_.settings).sizes();
            reason = fmt::format(
                "the nearest that it gets is {}; it needs brushes or monsterclip to walk on, with room "
                "more than {} wide and {} high",
                describe(stop.point), box.x(), box.z());
        }
        Trail trail{Trail::Kind::unreachable, {from.point}, stop.point, faults_.count()};
        for (const Aas::Link* link : way_between(aas_, from, stop.area)) {
            trail.points.push_back(to_vector(link->end));
        }
        trail.points.insert(trail.points.end(), {stop.point, to.point});
        // Clear of the floor, so that an editor shows it.
        for (Vec3& point : trail.points) {
            point.z() += size_.settings.heights.step / 2;
        }
        plan_.trails.push_back(std::move(trail));
        const int ai = size_.ais[leg.ai].entity;
        faults_.report(rules::kUnreachablePoint, leg.to, "origin",
                       fmt::format("{} cannot reach {} at {} from {}: {}", describe_entity(map_, ai),
                                   describe_entity(map_, leg.to), describe(origin_of(map_, leg.to)),
                                   leg.from == ai ? "its start" : describe_entity(map_, leg.from), reason),
                       stop.point);
    }

    const Aas& aas_;
    const AasSize& size_;
    const formats::Map& map_;
    Plan& plan_;
    Faults& faults_;
    FloorFinder finder_;
    DisjointSets on_foot_;
    DisjointSets in_flight_;
    std::set<int> reported_points_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> reported_gaps_;
};

}  // namespace

void check_patrols(const BuiltAas& built, const formats::Map& map, std::span<const std::vector<Vec3>> elevators,
                   Plan& plan, Context& context) {
    PatrolChecker checker(built, map, plan, context);
    for (const std::vector<Vec3>& stops : elevators) {
        checker.join_by_elevator(stops);
    }
    for (const Ai& ai : built.size.ais) {
        checker.check_start(ai);
    }
    for (const PatrolLeg& leg : built.size.legs) {
        checker.check_leg(leg);
    }
    if (context.options.emit_overview) {
        plan.floor_plans.push_back(checker.floor_plan());
    }
}

}  // namespace bspc::aas
