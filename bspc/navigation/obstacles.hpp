#pragma once

// The collision shapes that matter to one agent, in the world and in each tile.

#include <vector>

#include "geometry/vector.hpp"
#include "input/agents.hpp"
#include "navigation/tile.hpp"

namespace bspc {

/// One of the world's volumes or triangles, a whole instance, or a terrain.
struct PlacedShapes {
    bmap::Body body;
    std::optional<std::int32_t> terrain;
    bool is_instance = false;
    Eigen::Affine3d to_world = Eigen::Affine3d::Identity();
    /// Of the parts that matter, in their own space and in the world.
    Box own_bounds;
    Box bounds;
    /// Its entity's number, if it is a door.
    std::optional<std::uint32_t> door;
};

class Obstacles {
public:
    /// The map must outlive this.
    Obstacles(const bmap::Map& map, const std::map<int, Obstacle>& of_entity, const decl::Agent& agent);

    [[nodiscard]] const std::vector<PlacedShapes>& list() const { return list_; }

    /// The parts of those of the list that reach into the box, measured from `origin`.
    [[nodiscard]] TileShapes shapes_in(std::span<const std::uint32_t> indices, const Box& box,
                                       const Vec3& origin) const;

private:
    [[nodiscard]] Box own_bounds_of(const bmap::Body& body) const;
    void add_world();
    void add_instances(const std::map<int, Obstacle>& of_entity);
    void add_volumes(const PlacedShapes& placed, const Box& box, const Vec3& origin, TileShapes& shapes) const;
    void add_triangles(const PlacedShapes& placed, const Box& box, const Vec3& origin, TileShapes& shapes) const;

    const bmap::Map& map_;
    /// What stops the agent.
    bmap::Contents blocking_;
    std::vector<PlacedShapes> list_;
};

}  // namespace bspc
