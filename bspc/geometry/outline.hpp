#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "geometry/vector.hpp"

namespace bspc {

class NearbyPoints;

struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;

    bool operator==(const Edge&) const = default;
};

/// The boundary of a flat region, as directed edges between numbered points, with the region on their left.
/// As many edges leave each point as arrive, and every operation keeps that true. So the outlines of two regions add
/// up to that of their union, and no rounding can tear one open.
using Outline = std::vector<Edge>;

/// Removes edges of no length and pairs that run against each other. The rest keep their order.
void cancel_opposed_edges(Outline& outline);

/// Routes each edge through the points that touch it, and cancels the edges that this opposes. `only`, if not empty, is
/// the sorted list of the points that may be used.
void insert_points(Outline& outline, std::span<const Vec3> points, NearbyPoints& nearby,
                   std::span<const std::uint32_t> only = {});

/// Removes the points that the boundary passes straight through, moving it by at most `tolerance`.
void straighten(Outline& outline, std::span<const Vec3> points, double tolerance);

/// Splits the outline into closed loops of points.
void for_each_loop(const Outline& outline, const std::function<void(std::span<const std::uint32_t>)>& visit);

/// Dissolves the seams of a sum of outlines, and slits and spikes narrower than `radius`, then straightens it.
void dissolve_seams(Outline& outline, std::span<const Vec3> points, const Vec3& normal, double radius,
                    double straightness);

// An edge as one number, which is quicker to sort and to hash.

/// Sorting by this key orders edges by their first point, then by their second.
inline std::uint64_t key_of(std::uint32_t from, std::uint32_t to) {
    return std::uint64_t{from} << 32U | to;
}

/// The same for an edge and its opposite.
inline std::uint64_t undirected_key_of(std::uint32_t a, std::uint32_t b) {
    return key_of(std::min(a, b), std::max(a, b));
}

inline Edge edge_of(std::uint64_t key) {
    return {static_cast<std::uint32_t>(key >> 32U), static_cast<std::uint32_t>(key)};
}

}  // namespace bspc
