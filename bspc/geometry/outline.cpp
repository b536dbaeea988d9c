#include "geometry/outline.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <optional>
#include <utility>

#include "base/scratch.hpp"
#include "geometry/nearby_points.hpp"

namespace bspc {
namespace {

/// A binary search with no branch on the keys, which the processor could not predict. There must be some.
std::size_t count_below(std::span<const std::uint64_t> sorted, std::uint64_t key) {
    std::size_t low = 0;
    for (std::size_t size = sorted.size(); size > 1; size -= size / 2) {
        low += sorted[low + size / 2 - 1] < key ? size / 2 : 0;
    }
    return low + (sorted[low] < key ? 1 : 0);
}

/// Adds the edges from loop[first] to loop[last], through the points between that the boundary needs, as Douglas and
/// Peucker (1973) find them. Indices may go once round the loop.
void append_stretch(std::span<const std::uint32_t> loop, std::span<const Vec3> points, std::size_t first,
                    std::size_t last, double tolerance, Outline& outline) {
    const auto id = [&](std::size_t index) { return loop[index < loop.size() ? index : index - loop.size()]; };
    std::vector<std::size_t> pending;
    while (true) {
        std::size_t furthest = first;
        double most = tolerance * tolerance;
        for (std::size_t index = first + 1; index < last; ++index) {
            const double distance = squared_distance_to_segment(points[id(index)], points[id(first)], points[id(last)]);
            if (distance > most) {
                most = distance;
                furthest = index;
            }
        }
        if (furthest != first) {
            pending.push_back(std::exchange(last, furthest));
            continue;
        }
        outline.push_back({id(first), id(last)});
        if (pending.empty()) {
            return;
        }
        first = std::exchange(last, pending.back());
        pending.pop_back();
    }
}

void append_straightened(std::span<const std::uint32_t> loop, std::span<const Vec3> points, double tolerance,
                         Outline& outline) {
    const std::size_t size = loop.size();
    std::optional<std::size_t> start;
    std::size_t corner = 0;
    for (std::size_t i = 0; i < size; ++i) {
        const Vec3& before = points[loop[i == 0 ? size - 1 : i - 1]];
        const Vec3& after = points[loop[i + 1 == size ? 0 : i + 1]];
        if (squared_distance_to_segment(points[loop[i]], before, after) <= tolerance * tolerance) {
            continue;
        }
        // Points that each look straight can add up to a curve.
        if (start) {
            append_stretch(loop, points, corner, i, tolerance, outline);
        }
        start = start.value_or(i);
        corner = i;
    }
    append_stretch(loop, points, corner, start.value_or(0) + size, tolerance, outline);
}

}  // namespace

void cancel_opposed_edges(Outline& outline) {
    IndexTable earlier(2 * outline.size());
    for (std::uint32_t i = 0; i < outline.size(); ++i) {
        Edge& edge = outline[i];
        if (edge.from == edge.to) {
            continue;
        }
        const auto is_opposite = [&](std::uint32_t other) { return outline[other] == Edge{edge.to, edge.from}; };
        if (std::uint32_t& slot = earlier.slot_for(undirected_key_of(edge.from, edge.to), is_opposite);
            slot == kNoIndex) {
            slot = i;
        } else {
            edge = outline[slot] = {};
        }
    }
    std::erase_if(outline, [](const Edge& edge) { return edge.from == edge.to; });
}

void insert_points(Outline& outline, std::span<const Vec3> points, NearbyPoints& nearby,
                   std::span<const std::uint32_t> only) {
    SmallVector<std::pair<double, std::uint32_t>> stops;
    SmallVector<Edge> routed;
    for (const Edge& edge : outline) {
        // Measured from the lower-numbered end, so that the two surfaces along an edge take the same route.
        const auto [low, high] = std::minmax(edge.from, edge.to);
        const std::span<const std::uint32_t> touching = nearby.touching({low, high});
        if (touching.empty()) {
            routed.push_back(edge);
            continue;
        }
        const Vec3 direction = points[high] - points[low];
        stops.clear();
        for (const std::uint32_t id : touching) {
            const double along = (points[id] - points[low]).dot(direction);
            if (along > 0 && along < direction.squaredNorm() &&
                (only.empty() || std::ranges::binary_search(only, id))) {
                stops.emplace_back(along, id);
            }
        }
        std::sort(stops.begin(), stops.end());
        stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
        if (edge.from != low) {
            std::reverse(stops.begin(), stops.end());
        }
        std::uint32_t from = edge.from;
        for (const auto& stop : stops) {
            routed.push_back({std::exchange(from, stop.second), stop.second});
        }
        routed.push_back({from, edge.to});
    }
    if (routed.size() != outline.size()) {
        outline.assign(routed.begin(), routed.end());
        cancel_opposed_edges(outline);
    }
}

void straighten(Outline& outline, std::span<const Vec3> points, double tolerance) {
    Outline straight;
    straight.reserve(outline.size());
    for_each_loop(outline,
                  [&](std::span<const std::uint32_t> loop) { append_straightened(loop, points, tolerance, straight); });
    cancel_opposed_edges(straight);
    outline = std::move(straight);
}

void for_each_loop(const Outline& outline, const std::function<void(std::span<const std::uint32_t>)>& visit) {
    SmallVector<std::uint64_t> storage(outline.size(), boost::container::default_init);
    const std::span sorted(storage.data(), storage.size());
    std::ranges::transform(outline, sorted.begin(), [](const Edge& edge) { return key_of(edge.from, edge.to); });
    boost::sort::pdqsort_branchless(sorted.begin(), sorted.end());
    SmallVector<std::uint8_t> used(sorted.size(), 0);
    SmallVector<std::uint32_t> loop;
    for (std::size_t start = 0; start < sorted.size(); ++start) {
        if (used[start] != 0) {
            continue;
        }
        loop.clear();
        for (std::size_t at = start;;) {
            const Edge edge = edge_of(sorted[at]);
            used[at] = 1;
            loop.push_back(edge.from);
            if (edge.to == loop.front()) {
                break;
            }
            at = count_below(sorted, key_of(edge.to, 0));
            while (used[at] != 0) {
                ++at;
            }
        }
        visit({loop.data(), loop.size()});
    }
}

void dissolve_seams(Outline& outline, std::span<const Vec3> points, const Vec3& normal, double radius,
                    double straightness) {
    cancel_opposed_edges(outline);
    NearbyPoints own(outline, points, normal, radius);
    insert_points(outline, points, own);
    straighten(outline, points, straightness);
}

}  // namespace bspc
