#pragma once

// A leaking map has no inside, so one has to be chosen. We stretch the cheapest surface that parts the entities from
// the outside (a minimum cut), and call the entities' side the inside. A piece of that surface costs its area, and
// more where little of the outside can be seen from it, so that a missing wall is preferred to the smaller doorway that
// leads there. Each connected part of the surface is a hole.

#include <span>
#include <vector>

#include "space/area_tree.hpp"
#include "space/flood.hpp"
#include "space/seal.hpp"

namespace bspc {

inline constexpr std::size_t kMostLeaks = 16;

struct Leak {
    /// The entity nearest to the hole, or the one that stands in the void.
    Seed seed;
    /// From the outside, through the hole, to the entity.
    std::vector<Vec3> path;
    /// What would close the hole. Empty for an entity in the void.
    std::vector<Polygon> hole;
    /// Where the path passes through the hole, or else the entity's position.
    Vec3 position;
};

struct Leaks {
    /// The holes with the shortest path first, then the entities in the void. At most kMostLeaks in all.
    std::vector<Leak> list;
    std::size_t left_out = 0;
    /// The areas that the map would have with its holes closed.
    AreaTree enclosed;
};

/// For a flood that has leaked.
Leaks find_leaks(Seal seal, const Flood& flood);

/// A leaf can run from a room, through a hole in its wall, far into the void, so that no leaf portal lies in the hole.
/// This divides such leaves, among the marked nodes, at the faces of the walls that they pass. Returns whether it
/// divided any.
bool divide_at_necks(Seal& seal, const std::vector<bool>& marked);

}  // namespace bspc
