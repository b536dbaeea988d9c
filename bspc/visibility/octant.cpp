#include "visibility/flow.hpp"

#include <algorithm>

#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

using Exits = std::vector<std::vector<Octant::Passage>>;

/// The reverse of the order in which a depth-first search leaves the sectors.
std::vector<SectorIndex> topological_order(const Exits& exits) {
    std::vector<SectorIndex> order;
    std::vector<bool> entered(exits.size());
    std::vector<std::pair<SectorIndex, std::size_t>> path;
    const auto enter = [&](SectorIndex sector) {
        if (!entered[sector]) {
            entered[sector] = true;
            path.emplace_back(sector, 0);
        }
    };
    for (SectorIndex root = 0; root < exits.size(); ++root) {
        enter(root);
        while (!path.empty()) {
            if (auto& [sector, next] = path.back(); next < exits[sector].size()) {
                enter(exits[sector][next++].to);
            } else {
                order.push_back(sector);
                path.pop_back();
            }
        }
    }
    std::ranges::reverse(order);
    return order;
}

}  // namespace

Octant::Octant(const Sectors& sectors, std::size_t group_count, unsigned signs) : sectors_of_(group_count) {
    const Vec3 mirror((signs & 1U) != 0 ? -1 : 1, (signs & 2U) != 0 ? -1 : 1, (signs & 4U) != 0 ? -1 : 1);
    for (const Opening& opening : sectors.openings) {
        for (const Vec3& point : opening.outline) {
            outlines_.push_back(to_array(point.cwiseProduct(mirror)));
        }
    }

    Exits exits(sectors.group_of.size());
    std::span<const Coordinates> outlines = outlines_;
    for (const Opening& opening : sectors.openings) {
        Box bounds(Vec3(opening.bounds.min().cwiseProduct(mirror)));
        bounds = padded(bounds.extend(opening.bounds.max().cwiseProduct(mirror)), kTouching);
        const Window window{to_array(bounds.min()), to_array(bounds.max()), outlines.first(opening.outline.size())};
        outlines = outlines.subspan(opening.outline.size());
        const Plane plane{opening.plane.normal.cwiseProduct(mirror), opening.plane.d};
        if (plane.normal.maxCoeff() > 0) {
            exits[opening.from].push_back({opening.to, window, plane});
        }
        if (plane.normal.minCoeff() < 0) {
            exits[opening.to].push_back({opening.from, window, plane.flipped()});
        }
    }

    const std::vector<SectorIndex> order = topological_order(exits);
    std::vector<SectorIndex> rank(order.size());
    for (SectorIndex i = 0; i < order.size(); ++i) {
        rank[order[i]] = i;
    }
    for (const SectorIndex sector : order) {
        const ChunkGroupIndex group = sectors.group_of[sector];
        sectors_of_[group].push_back(rank[sector]);
        sectors_.push_back(
            {group, {static_cast<std::uint32_t>(passages_.size()), static_cast<std::uint32_t>(exits[sector].size())}});
        for (Passage passage : exits[sector]) {
            passage.to = rank[passage.to];
            passages_.push_back(passage);
        }
    }
}

}  // namespace bspc
