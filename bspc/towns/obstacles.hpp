#pragma once

#include <vector>

#include "surfaces/level.hpp"
#include "towns/land.hpp"

namespace bspc::towns {

/// The bounds of an object's model at the greatest size that its descriptor allows.
Box largest_bounds(const Scene& scene, const SceneObject& object);

/// The map's foundations, solid brushes, liquids, patches, objects and other entities, at their heights in the world.
std::vector<Obstacle> find_obstacles(const MapSource& source, const Brushes& world,
                                     std::span<const CarvedEntity> entities);

/// Those that may stand on this terrain, at their heights above its origin. The parts of a bridge are left out.
std::vector<Obstacle> obstacles_on(const HeightField& field, const SettlementPlan& plan, std::span<const Obstacle> all);

}  // namespace bspc::towns
