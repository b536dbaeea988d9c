#pragma once

#include "lighting/baking/bake_scene.hpp"

namespace bspc::baking {

/// Two triangles that continue each other without a crease, whatever their surfaces and areas.
struct SmoothEdge {
    std::array<std::uint32_t, 2> triangles{};
    std::array<Vec3f, 2> ends;
};

/// Lays a surface flat along one of the world's axes. Texels lie at whole coordinates, so they are at the same places
/// on all the faces of one plane.
struct Projection {
    int axis = 0;
    float texel_size = 1;

    [[nodiscard]] Vec2f operator()(const Vec3f& position) const {
        return Vec2f(position[axis == 2 ? 0 : axis + 1], position[axis == 0 ? 2 : axis - 1]) / texel_size;
    }
};

/// Triangles that smooth edges join, and that one projection serves.
struct Island {
    Projection projection;
    std::vector<std::uint32_t> triangles;
    std::vector<SmoothEdge> edges;
};

struct Islands {
    std::vector<Island> list;
    /// The smooth edges between two islands, where a curved surface turns to another axis.
    std::vector<SmoothEdge> seams;
    /// For each triangle: a number that it shares with all that smooth edges lead to.
    std::vector<std::uint32_t> shell_of;
    /// That of all but the largest shells, which get larger texels.
    float texel_size = 0;
};

/// Puts every triangle of the scene that gets a lightmap in one island.
Islands find_islands(const BakeScene& scene, const Effort& effort);

}  // namespace bspc::baking
