#pragma once

// What an AI's box meets, and the space that this leaves for the box's origin.

#include "formats/aas.hpp"
#include "input/map_source.hpp"
#include "space/seal.hpp"

namespace bspc::aas {

/// A convex solid, or a flat piece of a patch, in the world's space.
struct Shape {
    /// Those of formats::Aas::Area, or 0 for a solid.
    int contents = 0;
    std::vector<Vec3> corners;
    /// Of its faces, and of the faces that it gains when any axial box is swept over it.
    std::vector<Vec3> normals;
};

inline bool stops_ai(decl::Flags<decl::Content> flags) {
    using enum decl::Content;
    return flags.has(solid) || flags.has(aas_solid) || flags.has(monster_clip);
}

/// The brushes of the world and of each `func_aas_obstacle`. Like the engine's builder, it takes no other entity.
std::vector<Shape> brush_shapes(const MapSource& source, const Brushes& world);

/// The patches of the same entities.
std::vector<Shape> patch_shapes(const MapSource& source);

struct GrownWorld {
    /// A leaf is solid where the box, with its origin there, would be in a solid shape.
    Seal seal;
    /// For each node of its tree, the contents of the other shapes that the box would be in.
    std::vector<int> contents;
};

/// The tree starts with that many levels of plain halving, which make it shallower and larger.
GrownWorld grow_world(std::span<const Shape> shapes, const Box& box, int halvings);

}  // namespace bspc::aas
