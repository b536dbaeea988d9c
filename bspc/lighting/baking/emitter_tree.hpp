#pragma once

// Glowing triangles in a tree whose nodes stand in for them from afar, after Walter et al., "Lightcuts" (2005).

#include <span>

#include "lighting/baking/bake_scene.hpp"

namespace bspc::baking {

struct EmitterNode {
    Vec3f centre;
    float radius = 0;
    /// The mean of its triangles' normals, by their power.
    Vec3f normal;
    /// Radiance times area.
    Color power;
    /// A point just before one of its triangles, to which shadow rays go.
    Vec3f target;
    /// A leaf has its triangle. Any other node has one child next after it, and then this one.
    std::optional<Emitter> emitter;
    std::uint32_t second_child = 0;
};

class EmitterTree {
public:
    explicit EmitterTree(std::span<const Emitter> emitters);

    /// Sets `nodes` to some that stand for all the triangles that give the box more than `faintest`, and come within
    /// `reach` of it.
    void cut_for(const Box3f& box, float reach, float faintest, std::vector<const EmitterNode*>& nodes) const;

private:
    void add_node(std::span<Emitter> emitters);

    std::vector<EmitterNode> nodes_;
    std::vector<std::uint32_t> roots_;
};

/// Halves the triangles until no edge is longer than `longest`, or if they are very many a multiple of that.
std::vector<Emitter> subdivide(std::span<const Emitter> emitters, float longest);

}  // namespace bspc::baking
