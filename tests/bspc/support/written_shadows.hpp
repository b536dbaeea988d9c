#pragma once

// Reads the shadow volumes of a .proc, and measures them by brute force.

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "surfaces/surfaces.hpp"

namespace bspc::testing {

struct WrittenShadow {
    std::string light;
    std::vector<Vec3> points;
    /// Counter-clockwise from outside.
    std::vector<Triangle> triangles;
    /// Counts of triangles.
    std::size_t without_caps = 0;
    std::size_t without_near_caps = 0;

    [[nodiscard]] std::array<Vec3, 3> corners(std::size_t triangle) const {
        const auto& [a, b, c] = triangles[triangle];
        return {points.at(a), points.at(b), points.at(c)};
    }
};

/// Leaves out those of the lights that the test rooms come with. Throws if a count is wrong.
std::vector<WrittenShadow> shadows_in(const std::string& proc);

/// What a stencil buffer would count between the point and an eye outside the shadow, from the first so many triangles.
int depth_in(const WrittenShadow& shadow, const Vec3& point, const Vec3& outside, std::size_t triangles);

/// How many times the shadow winds round the point.
int depth_in(const WrittenShadow& shadow, const Vec3& point);

/// Edges that more triangles run along one way than the other.
int count_unpaired_edges(const WrittenShadow& shadow);

/// The triangles that the ray from the source passes through from their backs, within the light, to reach the point.
/// None if the point is not in the light.
int count_casters(std::span<const Surface> surfaces, const Vec3& source, const Vec3& point,
                  const std::function<bool(const Vec3&)>& is_in_light);

}  // namespace bspc::testing
