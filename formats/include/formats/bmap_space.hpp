#pragma once

// The geometry that a compiled map's writer and its users must agree on.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "formats/bmap.hpp"

namespace bmap {

/// The point's area and chunk.
Leaf locate(const Map& map, const Point& point);

struct GroundPoint {
    double height = 0;
    Point normal{0, 0, 1};
};

/// On the terrain's finest triangles. Nothing beyond its edge. `heights` are its own.
std::optional<GroundPoint> ground_at(const Terrain& terrain, std::span<const float> heights, double x, double y);

/// A scale between the two, which is always the same for an object that is placed at this point.
Vector draw_scale(const std::array<Vector, 2>& range, const Point& origin);

/// The placement of a thing that is first stretched along its own axes.
Placement scaled(Placement placement, const Vector& scale);

/// A box that has been placed: the points centre + x half_axes[0] + y half_axes[1] + z half_axes[2], for x, y and z
/// from -1 to 1.
struct PlacedBox {
    Point centre{};
    std::array<Point, 3> half_axes{};

    PlacedBox(const std::array<Vector, 2>& bounds, const Placement& placement);

    /// How far it reaches from the centre along a unit vector.
    [[nodiscard]] double reach(const Point& direction) const;
    /// The same along each axis of the world.
    [[nodiscard]] Point half_size() const;
    /// Of a sphere about the centre that holds it.
    [[nodiscard]] double radius() const;
};

/// Sets `chunks` to those that the box may touch, in ascending order. For a box in solid space, those are the nearest.
/// Returns the one that it is at home in: that of its centre, if there is one. The map must have a chunk.
std::uint32_t find_chunks(const Map& map, const PlacedBox& box, std::vector<std::uint32_t>& chunks);

}  // namespace bmap
