#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "towns/cost_map.hpp"

namespace bspc::towns {

struct Route {
    /// From the goal to the start, each a step from the last. It may circle back to a place, to save a sharp turn.
    std::vector<GridIndex> places;
    /// Of all its steps and turns.
    Cost cost = 0;
};

/// Finds least-cost paths, in which turns count as well as steps.
///
/// Dijkstra's search first spreads from the start, and counts only steps. Its costs are then the estimates for an A*
/// search back from the goal, over places and headings. They are so close that few of the 16 headings are looked at.
class PathSearch {
public:
    static constexpr Cost kUnreached = std::numeric_limits<Cost>::max();

    /// To the goal that is cheapest by its steps alone. Nothing if that costs more than `limit`.
    std::optional<Route> find(const CostMap& map, const Tariff& tariff, const GridIndex& start,
                              const std::function<bool(const GridIndex&)>& is_goal, Cost limit = kUnreached);

    std::optional<Route> find(const CostMap& map, const Tariff& tariff, const GridIndex& start, const GridIndex& goal,
                              Cost limit = kUnreached) {
        return find(map, tariff, start, [&](const GridIndex& place) { return place == goal; }, limit);
    }

private:
    std::optional<GridIndex> spread(const CostMap& map, const Tariff& tariff, const GridIndex& start,
                                    const std::function<bool(const GridIndex&)>& is_goal, Cost limit);
    [[nodiscard]] Route trace_back(const CostMap& map, const Tariff& tariff, const GridIndex& goal,
                                   const GridIndex& start) const;

    /// For each place, kept between searches so that a short one does not pay for the whole map.
    std::vector<Cost> costs_;
    std::vector<std::uint32_t> reached_;
};

}  // namespace bspc::towns
