#pragma once

#include <cstdint>

#include "input/conventions.hpp"

namespace bspc {

struct Input;
struct MaterialTraits;

/// Which neighbours a face blends its normals with: those of its group that meet it at less than both their angles.
struct Smoothing {
    /// The cosines of the angles, for a ridge and for a valley.
    double convex = 1;
    double concave = 1;
    std::int64_t group = 0;

    [[nodiscard]] bool is_on() const { return convex < 1 || concave < 1; }
    bool operator==(const Smoothing&) const = default;
};

/// How an entity's class and keys have its faces drawn. The defaults are dmap's, which reads none of them.
struct FaceStyle {
    Overlaps overlaps = Overlaps::kept;
    EntityRole role = EntityRole::own;
    /// Brushes of one kind that touch are one body, with no faces inside it.
    bool merges = true;
    /// The faces are drawn from inside the brush too.
    bool is_mirrored = false;
    /// In baked light, for an entity that has joined the world.
    bool casts_shadow = true;
    /// Of two faces that are flush, the one with the higher order is drawn.
    float order = 0;
    /// In degrees, or 0.
    float smoothing_angle = 0;
    float concave_angle = 0;
    std::int32_t smoothing_group = 0;
};

FaceStyle read_face_style(const Input& input, int entity, EntityRole role);

/// A shader's own angle overrides its entity's.
Smoothing smoothing_of(const FaceStyle& style, const MaterialTraits& material);

}  // namespace bspc
