#pragma once

// Collision by trying everything, in the world's space, with none of the loader's trees, planes or bevels.

#include <random>
#include <tuple>
#include <vector>

#include "bspc/support/prop_game.hpp"
#include "loader/collision.hpp"

namespace bspc::testing {

class BruteForce {
public:
    /// All that is solid in the world, with these instances as they now stand.
    BruteForce(const loader::World& world, std::span<const loader::InstanceId> instances);

    /// The share of the way at which a box first touches something: 0 if it does at the start, and 1 if it never does.
    [[nodiscard]] double first_touch(const Vec3& from, const Vec3& to, const Vec3& half_size) const;

    /// From an upright segment to the nearest surface, or `limit` if that is less.
    [[nodiscard]] double distance(const Vec3& middle, double half_length, double limit) const;

private:
    /// The triangles of one convex solid, or a single one.
    struct Convex {
        std::vector<std::array<Vec3, 3>> triangles;
        Box bounds;
        /// Each axis that could separate a box from it, and its least and greatest extent along that axis.
        std::vector<std::tuple<Vec3, double, double>> extents;
    };

    void add(std::vector<std::array<Vec3, 3>> triangles);
    void add(const bmap::Collision& collision, const bmap::Body& body, const bmap::Placement& placement);
    void add(const bmap::Terrain& terrain, std::span<const float> heights);

    std::vector<Convex> convexes_;
};

/// From -1 to 1 along each axis.
Vec3 random_vector(std::mt19937& random);

/// A room that reaches 512 units each way from `middle`. It has a terrain, tumbled brushes, curved patches, a turned
/// brush entity, and skewed and mirrored objects of every shape.
loader::World jumble(std::uint32_t seed, const Vec3& middle = Vec3::Zero());

}  // namespace bspc::testing
