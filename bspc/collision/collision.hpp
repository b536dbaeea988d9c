#pragma once

// What a game collides with: convex volumes and triangles, each with its contents.

#include "surfaces/level.hpp"
#include "surfaces/object_meshes.hpp"

namespace bspc {

struct LevelCollision {
    /// All but its materials, for which the list below stands.
    bmap::Collision records;
    std::vector<MaterialId> materials;
    /// For each of the scene's objects, its body or -1.
    std::vector<std::int32_t> body_of;
};

LevelCollision build_collision(const Level& level, const ObjectMeshes& meshes);

/// Warns of each player start that has only sky, or nothing, under it. The map must have its collision and instances.
void check_player_starts(const bmap::Map& map, const MapSource& source, Context& context);

}  // namespace bspc
