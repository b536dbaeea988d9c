#pragma once

// Where things stand in the world, from the map alone.

#include <optional>

#include "formats/map.hpp"
#include "geometry/polygon.hpp"

namespace bspc {

/// What takes a point from the entity's space to the world's.
Vec3 origin_of(const formats::Map& map, int entity);

/// In its entity's space. Nothing for a brush that is no solid.
std::optional<Box> bounds_of(const formats::MapBrush& brush);

/// One for each side, in its entity's space. It is empty where the side is no face.
std::vector<Polygon> polygons_of(const formats::MapBrush& brush);

/// The middle of its box, in its entity's space. Nothing for a brush that is no solid.
std::optional<Vec3> middle_of(const formats::MapBrush& brush);

std::optional<Vec3> position_of(const formats::Map& map, const formats::MapPrimitive& primitive);

/// Its `origin`, or else where its first primitive is. The world has no position.
std::optional<Vec3> position_of(const formats::Map& map, int entity);

}  // namespace bspc
