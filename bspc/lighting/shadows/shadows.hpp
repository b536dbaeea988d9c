#pragma once

#include <string>
#include <vector>

#include "surfaces/level.hpp"

namespace bspc {

/// The shadow that the world casts from one light. Its triangles are counter-clockwise from outside, and together they
/// are closed: as many run along each edge one way as the other. They wind round a point in the light's volume once for
/// each caster that hides the point from the light, and round no point outside that volume.
struct ShadowVolume {
    /// The name of the light's entity.
    std::string light;
    std::vector<Vec3> points;
    /// Along the light's rays.
    std::vector<Triangle> sides;
    /// On the faces of the light's volume.
    std::vector<Triangle> far_caps;
    /// On the casters.
    std::vector<Triangle> near_caps;
    /// A caster is not drawn, or not opaque, so a line of sight can pass through a near cap.
    bool is_seen_through = false;

    [[nodiscard]] std::size_t triangle_count() const { return sides.size() + far_caps.size() + near_caps.size(); }
};

/// One for each static light that has a caster, in the map's order. A caster is a triangle of the world, in the light's
/// volume and with its back to the light, whose material casts shadows. Does nothing, and starts no stage, unless the
/// options ask for a .proc with shadow volumes and the dialect's engine uses them.
std::vector<ShadowVolume> build_shadow_volumes(const Level& level, Context& context);

}  // namespace bspc
