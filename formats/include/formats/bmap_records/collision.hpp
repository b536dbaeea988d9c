#pragma once

// What a compiled map collides as.

#include <vector>

#include "decl/material.hpp"
#include "formats/bmap_records/basics.hpp"

namespace bmap {

/// What fills a place. Bit n is the decl::Content whose number is n.
using Contents = std::uint32_t;

template <class... Content>
constexpr Contents contents_of(Content... each) {
    return (Contents{0} | ... | (Contents{1} << static_cast<unsigned>(each)));
}

/// What a game needs to know of a material that is touched. It may be one that is never drawn, such as clip.
struct CollisionMaterial {
    Text name;
    /// Bit n is the decl::MaterialFlag whose number is n, such as `slick` or `ladder`.
    std::uint64_t flags = 0;
    Text surface_type;
};

/// Both numbers count from the first of its volume's.
struct Corner {
    std::uint16_t point = 0;
    /// The side across the edge from this corner to the next.
    std::uint16_t neighbour = 0;
};

struct VolumeSide {
    /// Its normal has unit length, and points out of the volume.
    Plane plane{};
    /// Of Collision::materials.
    std::uint32_t material = 0;
    /// Of Collision::corners: a convex polygon, counter-clockwise from outside. A speck may have fewer than three.
    Range corners;
};

/// A convex solid: the points that are behind all its sides, and also the hull of its points.
struct Volume {
    Contents contents = 0;
    Range sides;
    /// Of Collision::points.
    Range points;
};

/// A piece of a patch or a model. It has no inside, and stops a trace from either side.
struct CollisionTriangle {
    /// Of Collision::points, counter-clockwise from the side that is drawn.
    std::array<std::uint32_t, 3> points{};
    /// Of Collision::materials.
    std::uint32_t material = 0;
    Contents contents = 0;
};

/// All that collides of the world, or of an object in its own space.
struct Body {
    Range volumes;
    Range triangles;
};

/// What a terrain's triangles are made of.
struct TerrainSurface {
    /// Of Collision::materials.
    std::uint32_t material = 0;
    Contents contents = 0;
};

/// A level collides as body 0, each terrain, and each instance's Object::body at that instance's placement.
struct Collision {
    /// Body 0 is the world. There are none in a file that was compiled without collision.
    std::vector<Body> bodies;
    std::vector<Volume> volumes;
    std::vector<VolumeSide> sides;
    std::vector<Corner> corners;
    std::vector<CollisionTriangle> triangles;
    std::vector<Point> points;
    /// One for each of Map::terrains.
    std::vector<TerrainSurface> terrains;
    std::vector<CollisionMaterial> materials;
    /// Of `materials`: one for each of Map::terrain_layers.
    std::vector<std::uint32_t> layer_materials;
};

}  // namespace bmap
