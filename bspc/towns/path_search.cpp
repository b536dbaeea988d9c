#include "towns/path_search.hpp"

#include <algorithm>
#include <queue>
#include <unordered_map>

namespace bspc::towns {
namespace {

/// No two entries are equal, so the order in which they come out is the same in every library.
using CostQueue =
    std::priority_queue<std::pair<Cost, std::uint32_t>, std::vector<std::pair<Cost, std::uint32_t>>, std::greater<>>;

/// The cheapest ways found of arriving at one place, for each direction.
struct Arrivals {
    Arrivals() { costs.fill(PathSearch::kUnreached); }

    std::array<Cost, kDirections> costs{};
    /// The direction of the step before, or -1 if there was none.
    std::array<std::int16_t, kDirections> before{};
};

}  // namespace

std::optional<Route> PathSearch::find(const CostMap& map, const Tariff& tariff, const GridIndex& start,
                                      const std::function<bool(const GridIndex&)>& is_goal, Cost limit) {
    for (const std::uint32_t offset : reached_) {
        costs_[offset] = kUnreached;
    }
    reached_.clear();
    costs_.resize(map.count(), kUnreached);
    const std::optional<GridIndex> goal = spread(map, tariff, start, is_goal, limit);
    if (!goal) {
        return std::nullopt;
    }
    return *goal == start ? Route{{start}} : trace_back(map, tariff, *goal, start);
}

std::optional<GridIndex> PathSearch::spread(const CostMap& map, const Tariff& tariff, const GridIndex& start,
                                            const std::function<bool(const GridIndex&)>& is_goal, Cost limit) {
    CostQueue queue;
    const auto reach = [&](std::uint32_t offset, Cost cost) {
        if (costs_[offset] == kUnreached) {
            reached_.push_back(offset);
        }
        costs_[offset] = cost;
        queue.emplace(cost, offset);
    };
    reach(map.offset_of(start), 0);
    while (!queue.empty() && queue.top().first <= limit) {
        const auto [so_far, offset] = queue.top();
        queue.pop();
        if (so_far > costs_[offset]) {
            continue;
        }
        GridIndex place = map.place_at(offset);
        if (is_goal(place)) {
            return place;
        }
        for (int direction = 0; direction < kDirections; ++direction) {
            const GridIndex next = place + step_of(direction);
            if (!map.contains(next) || costs_[map.offset_of(next)] <= so_far) {
                continue;
            }
            const std::optional<Cost> cost = map.step_cost(place, direction, tariff);
            if (cost && so_far + *cost < costs_[map.offset_of(next)]) {
                reach(map.offset_of(next), so_far + *cost);
            }
        }
    }
    return std::nullopt;
}

Route PathSearch::trace_back(const CostMap& map, const Tariff& tariff, const GridIndex& goal,
                             const GridIndex& start) const {
    // No place that the first search left unsettled is nearer to the start than the goal is.
    const Cost furthest = costs_[map.offset_of(goal)];
    const auto estimate = [&](std::uint32_t offset) { return std::min(costs_[offset], furthest); };
    std::unordered_map<std::uint32_t, Arrivals> arrivals;
    CostQueue queue;
    const auto leave = [&](const GridIndex& place, int heading, Cost so_far) {
        for (int direction = 0; direction < kDirections; ++direction) {
            const std::optional<Cost> step = map.step_cost(place, direction, tariff);
            if (!step) {
                continue;
            }
            const Cost total = so_far + *step + (heading < 0 ? 0 : map.turn_cost(place, heading, direction));
            const std::uint32_t next = map.offset_of(place + step_of(direction));
            if (Arrivals& known = arrivals[next]; total < known.costs[direction]) {
                known.costs[direction] = total;
                known.before[direction] = static_cast<std::int16_t>(heading);
                queue.emplace(total + estimate(next), next * kDirections + direction);
            }
        }
    };
    leave(goal, -1, 0);
    // Every turn is allowed at some cost, so the start is always reached.
    while (queue.top().second / kDirections != map.offset_of(start)) {
        const auto [expected, state] = queue.top();
        queue.pop();
        const std::uint32_t offset = state / kDirections;
        const auto heading = static_cast<int>(state % kDirections);
        if (const Cost so_far = arrivals.at(offset).costs[heading]; so_far + estimate(offset) == expected) {
            leave(map.place_at(offset), heading, so_far);
        }
    }
    Route route{{start}, queue.top().first};
    for (auto heading = static_cast<int>(queue.top().second % kDirections); heading >= 0;) {
        const GridIndex place = route.places.back();
        route.places.emplace_back(place - step_of(heading));
        heading = arrivals.at(map.offset_of(place)).before[heading];
    }
    std::ranges::reverse(route.places);
    return route;
}

}  // namespace bspc::towns
