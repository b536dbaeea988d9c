#include "input/positions.hpp"

#include <algorithm>

#include "geometry/cell.hpp"
#include "geometry/tolerances.hpp"
#include "input/entity_keys.hpp"

namespace bspc {
namespace {

struct WrittenSolid {
    std::vector<PlaneId> sides;
    /// Empty for a brush that is no solid.
    Cell cell;

    explicit WrittenSolid(const formats::MapBrush& brush) {
        PlaneTable planes;
        const BoxPlanes world = add_world_box(planes);
        for (const formats::MapSide& side : brush.sides) {
            const Vec3 normal(side.plane.data());
            if (normal.norm() < kRounding) {
                return;
            }
            sides.push_back(planes.add(
                {normal.normalized(), std::clamp(side.plane[3] / normal.norm(), -kFurthestPlane, kFurthestPlane)}));
        }
        cell = make_cell(planes, world, sides);
        if (std::ranges::any_of(world, [&](PlaneId side) { return has_face(cell, side); })) {
            cell.clear();
        }
    }
};

}  // namespace

Vec3 origin_of(const formats::Map& map, int entity) {
    return entity == 0 ? Vec3::Zero() : EntityKeys(map, entity).vector("origin").value_or(Vec3::Zero());
}

std::optional<Box> bounds_of(const formats::MapBrush& brush) {
    const Cell cell = WrittenSolid(brush).cell;
    return !cell.empty() ? std::optional(bounds_of(cell)) : std::nullopt;
}

std::vector<Polygon> polygons_of(const formats::MapBrush& brush) {
    const WrittenSolid solid(brush);
    std::vector<Polygon> polygons(brush.sides.size());
    for (std::size_t i = 0; i < polygons.size() && !solid.cell.empty(); ++i) {
        polygons[i] = to_polygon(face_of(solid.cell, solid.sides[i]));
    }
    return polygons;
}

std::optional<Vec3> middle_of(const formats::MapBrush& brush) {
    const std::optional<Box> bounds = bounds_of(brush);
    return bounds ? std::optional<Vec3>(bounds->center()) : std::nullopt;
}

std::optional<Vec3> position_of(const formats::Map& map, const formats::MapPrimitive& primitive) {
    const formats::MapEntity& entity = map.entities[primitive.entity];
    const auto brush = std::ranges::find(entity.brushes, primitive.primitive, &formats::MapPrimitive::primitive);
    const auto patch = std::ranges::find(entity.patches, primitive.primitive, &formats::MapPrimitive::primitive);
    std::optional<Vec3> local;
    if (brush != entity.brushes.end()) {
        local = middle_of(*brush);
    } else if (patch != entity.patches.end() && !patch->points.empty()) {
        local = to_vector(patch->points[patch->points.size() / 2].position);
    }
    return local ? std::optional<Vec3>(*local + origin_of(map, primitive.entity)) : std::nullopt;
}

std::optional<Vec3> position_of(const formats::Map& map, int entity) {
    if (entity == 0) {
        return std::nullopt;
    }
    const std::optional<Vec3> origin = EntityKeys(map, entity).vector("origin");
    return origin ? origin : position_of(map, formats::MapPrimitive{.entity = entity});
}

}  // namespace bspc
