#include "geometry/outline.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace bspc {
namespace {

/// Marks the points between loop[first] and loop[last] that the boundary needs, as Douglas and Peucker (1973) do.
/// Indices wrap round the loop.
void keep_bends(std::span<const std::uint32_t> loop, std::span<const Vec3> points, std::size_t first, std::size_t last,
                double tolerance, std::vector<bool>& keep) {
    const auto at = [&](std::size_t index) -> const Vec3& { return points[loop[index % loop.size()]]; };
    std::vector<std::pair<std::size_t, std::size_t>> pending;
    while (true) {
        std::size_t furthest = first;
        double most = tolerance * tolerance;
        for (std::size_t index = first + 1; index < last; ++index) {
            if (const double distance = squared_distance_to_segment(at(index), at(first), at(last)); distance > most) {
                most = distance;
                furthest = index;
            }
        }
        if (furthest != first) {
            keep[furthest % loop.size()] = true;
            pending.emplace_back(furthest, last);
            last = furthest;
        } else if (pending.empty()) {
            return;
        } else {
            std::tie(first, last) = pending.back();
            pending.pop_back();
        }
    }
}

void append_straightened(std::span<const std::uint32_t> loop, std::span<const Vec3> points, double tolerance,
                         Outline& outline) {
    const std::size_t size = loop.size();
    std::vector<bool> keep(size);
    std::vector<std::size_t> corners;
    for (std::size_t i = 0; i < size; ++i) {
        const Vec3& before = points[loop[(i + size - 1) % size]];
        const Vec3& after = points[loop[(i + 1) % size]];
        if (squared_distance_to_segment(points[loop[i]], before, after) > tolerance * tolerance) {
            corners.push_back(i);
        }
    }
    if (corners.empty()) {
        corners.push_back(0);
    }
    // Points that each look straight can add up to a curve.
    for (std::size_t i = 0; i < corners.size(); ++i) {
        keep[corners[i]] = true;
        keep_bends(loop, points, corners[i], i + 1 < corners.size() ? corners[i + 1] : corners[0] + size, tolerance,
                   keep);
    }
    std::uint32_t from = loop[corners[0]];
    for (std::size_t step = 1; step <= size; ++step) {
        if (const std::size_t i = (corners[0] + step) % size; keep[i]) {
            outline.push_back({from, loop[i]});
            from = loop[i];
        }
    }
}

}  // namespace

void cancel_opposed_edges(Outline& outline) {
    thread_local std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed;
    keyed.clear();
    for (std::uint32_t i = 0; i < outline.size(); ++i) {
        const auto [low, high] = std::minmax(outline[i].from, outline[i].to);
        keyed.emplace_back(std::uint64_t{low} << 32U | high, i);
    }
    std::ranges::sort(keyed);
    for (std::size_t i = 0; i < keyed.size(); ++i) {
        Edge& edge = outline[keyed[i].second];
        for (std::size_t j = i + 1; j < keyed.size() && keyed[j].first == keyed[i].first && edge.from != edge.to; ++j) {
            if (Edge& other = outline[keyed[j].second]; other == Edge{edge.to, edge.from}) {
                edge = other = {};
            }
        }
    }
    std::erase_if(outline, [](const Edge& edge) { return edge.from == edge.to; });
}

void insert_points(Outline& outline, std::span<const Vec3> points, const PointIndex& index, double radius,
                   std::span<const std::uint32_t> only) {
    thread_local std::vector<PointIndex::Entry> found;
    thread_local std::vector<std::pair<double, std::uint32_t>> stops;
    thread_local Outline routed;
    routed.clear();
    for (const Edge& edge : outline) {
        // Measured from the lower-numbered end, so that the two surfaces along an edge take the same route.
        const auto [low, high] = std::minmax(edge.from, edge.to);
        const Vec3 direction = points[high] - points[low];
        index.find_near(points[low], points[high], radius, found);
        stops.clear();
        for (const auto& [position, id] : found) {
            const double along = (position - points[low]).dot(direction);
            if (id != low && id != high && along > 0 && along < direction.squaredNorm() &&
                (only.empty() || std::ranges::binary_search(only, id))) {
                stops.emplace_back(along, id);
            }
        }
        std::ranges::sort(stops);
        if (edge.from != low) {
            std::ranges::reverse(stops);
        }
        std::uint32_t from = edge.from;
        for (const auto& stop : stops) {
            routed.push_back({std::exchange(from, stop.second), stop.second});
        }
        routed.push_back({from, edge.to});
    }
    outline.assign(routed.begin(), routed.end());
}

void straighten(Outline& outline, std::span<const Vec3> points, double tolerance) {
    const auto loops = loops_of(outline);
    outline.clear();
    for (const auto& loop : loops) {
        append_straightened(loop, points, tolerance, outline);
    }
    cancel_opposed_edges(outline);
}

std::vector<std::uint32_t> points_of(const Outline& outline) {
    std::vector<std::uint32_t> ids(outline.size());
    std::ranges::transform(outline, ids.begin(), &Edge::from);
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

std::vector<std::vector<std::uint32_t>> loops_of(const Outline& outline) {
    Outline sorted = outline;
    std::ranges::sort(sorted, {}, [](const Edge& edge) { return std::pair{edge.from, edge.to}; });
    std::vector<bool> used(sorted.size());
    std::vector<std::vector<std::uint32_t>> loops;
    for (std::size_t start = 0; start < sorted.size(); ++start) {
        if (used[start]) {
            continue;
        }
        std::vector<std::uint32_t>& loop = loops.emplace_back();
        for (std::size_t at = start;;) {
            used[at] = true;
            loop.push_back(sorted[at].from);
            if (sorted[at].to == sorted[start].from) {
                break;
            }
            at = std::ranges::lower_bound(sorted, sorted[at].to, {}, &Edge::from) - sorted.begin();
            while (used[at]) {
                ++at;
            }
        }
    }
    return loops;
}

void dissolve_seams(Outline& outline, std::span<const Vec3> points, double radius, double straightness) {
    cancel_opposed_edges(outline);
    if (outline.empty()) {
        return;
    }
    std::vector<PointIndex::Entry> entries;
    entries.reserve(outline.size());
    for (const std::uint32_t id : points_of(outline)) {
        entries.push_back({points[id], id});
    }
    const std::size_t before = outline.size();
    insert_points(outline, points, PointIndex(std::move(entries)), radius);
    if (outline.size() != before) {
        cancel_opposed_edges(outline);
    }
    straighten(outline, points, straightness);
}

}  // namespace bspc
