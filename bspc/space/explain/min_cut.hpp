#pragma once

// Dinic, "Algorithm for Solution of a Problem of Maximum Flow in Networks with Power Estimation" (1970).

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace bspc {

/// An edge of an undirected graph.
struct Link {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    /// At most its real cost, and at least 1.
    std::int64_t least_cost = 1;
};

struct MinCut {
    /// By vertex. Of cuts that cost the same, this is the one nearest to the sources.
    std::vector<bool> with_sources;
    /// By vertex: whether a greatest flow from the sources to the sink passes through it.
    std::vector<bool> carries_flow;
};

/// The cheapest set of links that parts the sources from the sink. `cost_of` gives a link's real cost, and is asked
/// only about those that are too cheap to rule out.
MinCut min_cut(std::uint32_t vertices, std::span<const Link> links, std::span<const std::uint32_t> sources,
               std::uint32_t sink, const std::function<std::int64_t(std::size_t link)>& cost_of);

}  // namespace bspc
