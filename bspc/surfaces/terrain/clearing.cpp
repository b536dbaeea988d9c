#include "surfaces/terrain/clearing.hpp"

#include <algorithm>

#include "base/scratch.hpp"
#include "geometry/meshes.hpp"
#include "surfaces/carve.hpp"

namespace bspc {
namespace {

using Corners = Clearing::Corners;

bool touches_solid(const AreaTree& tree, const bmap::PlacedBox& box) {
    SmallVector<AreaTree::Link> pending = {tree.root};
    while (!pending.empty()) {
        AreaTree::Link link = pending.back();
        pending.pop_back();
        while (link >= 0) {
            const auto& [plane, front, back] = tree.nodes[link];
            const double height = plane.distance(to_vector(box.centre));
            if (std::abs(height) < box.reach(to_array(plane.normal))) {
                pending.push_back(height > 0 ? back : front);
            }
            link = height > 0 ? front : back;
        }
        if (link == AreaTree::kSolidLeaf) {
            return true;
        }
    }
    return false;
}

Box column_round(const Vec2& from, const Vec2& to, double reach) {
    const Box line = Box(Vec3(from.x(), from.y(), -kCoordinateLimit)).extend(Vec3(to.x(), to.y(), kCoordinateLimit));
    return padded(line, reach);
}

Box search_bounds(const Foundation& foundation) {
    return column_round(foundation.origin.head<2>(), foundation.origin.head<2>(), foundation.half_size.norm());
}

Box search_bounds(const RoadStretch& road) {
    return column_round(road.from, road.to, road.half_width);
}

Box search_bounds(const bmap::PlacedBox& box) {
    return bounds_of_placed(box);
}

Box search_bounds(const Corners& triangle) {
    return bounds_of_all(triangle);
}

/// Of an upright box, seen from above.
double radius_from_above(const bmap::PlacedBox& box) {
    return (to_vector(box.half_axes[0]) + to_vector(box.half_axes[1])).norm();
}

/// For a foundation or a road.
template <class Outline>
bool touches(const bmap::PlacedBox& box, const Outline& outline) {
    return outline.distance(to_vector(box.centre).head<2>()) <= radius_from_above(box);
}

/// Two convex shapes are apart if and only if they are so along the normal of a face, or along the cross product of an
/// edge of each: Gottschalk, Lin and Manocha, "OBBTree" (1996). `edges` has the other shape's.
template <class IsApartAlong>
bool has_separating_axis(const bmap::PlacedBox& box, const Corners& edges, const IsApartAlong& is_apart_along) {
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 own = to_vector(box.half_axes[i]);
        if (is_apart_along(own) || is_apart_along(edges[i].cross(edges[(i + 1) % 3])) ||
            std::ranges::any_of(edges, [&](const Vec3& edge) { return is_apart_along(own.cross(edge)); })) {
            return true;
        }
    }
    return false;
}

bool touches(const bmap::PlacedBox& box, const bmap::PlacedBox& other) {
    const Vec3 offset = to_vector(other.centre) - to_vector(box.centre);
    const auto& [x, y, z] = other.half_axes;
    return !has_separating_axis(box, {to_vector(x), to_vector(y), to_vector(z)}, [&](const Vec3& axis) {
        return std::abs(offset.dot(axis)) > box.reach(to_array(axis)) + other.reach(to_array(axis));
    });
}

bool touches(const bmap::PlacedBox& box, const Corners& triangle) {
    const auto& [a, b, c] = triangle;
    return !has_separating_axis(box, {b - a, c - b, a - c}, [&](const Vec3& axis) {
        const auto along = [&](int corner) { return (triangle[corner] - to_vector(box.centre)).dot(axis); };
        const auto [least, most] = std::minmax({along(0), along(1), along(2)});
        return std::max(least, -most) > box.reach(to_array(axis));
    });
}

std::vector<Foundation> foundations_of(const Level& level) {
    std::vector<Foundation> all = level.source.landscape.foundations;
    for (const GroundCover& cover : level.world.grounds.covers) {
        all.insert(all.end(), cover.works.plots.begin(), cover.works.plots.end());
    }
    return all;
}

std::vector<RoadStretch> roads_of(const Level& level) {
    std::vector<RoadStretch> all;
    for (const GroundCover& cover : level.world.grounds.covers) {
        all.insert(all.end(), cover.works.roads.begin(), cover.works.roads.end());
    }
    return all;
}

/// An entity's model or brushes, where they stand.
struct StandingObject {
    const SceneObject* object;
    bmap::Placement placement;
    bmap::PlacedBox box;

    [[nodiscard]] bool is_wide_model() const {
        return !object->brush_model && bounds_of_placed(box).sizes().head<2>().maxCoeff() > kWidestModel;
    }
};

std::vector<StandingObject> standing_objects(const bmap::Map& map, const Scene& scene) {
    std::vector<StandingObject> all;
    for (const PlacedObject& placed : scene.placed) {
        const std::uint32_t index = scene.variants[placed.variant].object;
        const SceneObject& object = scene.objects[index];
        std::array<bmap::Vector, 2> bounds = map.objects[index].bounds;
        std::array<bmap::Vector, 2> scale = map.objects[index].scale;
        // The map need not have the mesh of a model that is only inlined.
        if (const Box own = placed.is_inlined ? bounds_of(scene.models.at(object.descriptor.model).model) : Box();
            !own.isEmpty()) {
            bounds = {to_floats(own.min()), to_floats(own.max())};
            scale = scale_range(object.descriptor, own);
        }
        // A trigger is not drawn, and so is in nothing's way.
        if (!placed.is_hidden && bounds[0] != bounds[1]) {
            const bmap::Placement placement =
                bmap::scaled(placed.placement, bmap::draw_scale(scale, placed.placement.origin));
            all.push_back({&object, placement, bmap::PlacedBox(bounds, placement)});
        }
    }
    return all;
}

std::vector<bmap::PlacedBox> obstructing_boxes(const bmap::Map& map, const Level& level) {
    std::vector<bmap::PlacedBox> boxes;
    const auto is_solid = [&](const BrushSide& side) {
        return level.source.materials[side.material].declaration->solid();
    };
    for (const Brush& brush : level.world.brushes.list) {
        if (!brush.contents.opaque && !brush.contents.is_areaportal() && std::ranges::any_of(brush.sides, is_solid)) {
            const Box bounds = bounds_of(brush.cell);
            boxes.push_back({{to_floats(bounds.min()), to_floats(bounds.max())}, {}});
        }
    }
    for (const StandingObject& standing : standing_objects(map, level.source.scene)) {
        if (!standing.is_wide_model()) {
            boxes.push_back(standing.box);
        }
    }
    return boxes;
}

std::vector<Corners> obstructing_triangles(const bmap::Map& map, const MapSource& source) {
    std::vector<Corners> triangles;
    const auto add = [&](const TriangleMesh& mesh) {
        for (const auto& [a, b, c] : mesh.triangles) {
            triangles.push_back({mesh.vertices[a].position, mesh.vertices[b].position, mesh.vertices[c].position});
        }
    };
    for (const auto& [mesh, material] : patch_meshes(source.models.world, source.materials)) {
        if (source.materials[material].visible || source.materials[material].declaration->solid()) {
            add(mesh);
        }
    }
    for (const StandingObject& standing : standing_objects(map, source.scene)) {
        if (standing.is_wide_model()) {
            for (const formats::ModelPart& part :
                 source.scene.models.at(standing.object->descriptor.model).model.parts) {
                add(placed_mesh(part, standing.placement));
            }
        }
    }
    return triangles;
}

template <class Shape>
std::vector<Box> search_bounds_of_each(const std::vector<Shape>& shapes) {
    std::vector<Box> boxes(shapes.size());
    std::ranges::transform(shapes, boxes.begin(), [](const Shape& shape) { return search_bounds(shape); });
    return boxes;
}

}  // namespace

template <class Shape>
Clearing::Obstacles<Shape>::Obstacles(std::vector<Shape> shapes)
    : list(std::move(shapes)), tree(search_bounds_of_each(list)) {}

template <class Shape>
bool Clearing::Obstacles<Shape>::touch(const bmap::PlacedBox& box, const Box& bounds) const {
    return tree.visit(bounds, [&](std::uint32_t index) { return touches(box, list[index]); });
}

Clearing::Clearing(const bmap::Map& map, const Level& level)
    : tree_(level.world.tree),
      foundations_(foundations_of(level)),
      roads_(roads_of(level)),
      boxes_(obstructing_boxes(map, level)),
      triangles_(obstructing_triangles(map, level.source)) {}

bool Clearing::holds(const bmap::PlacedBox& box) const {
    const Box bounds = bounds_of_placed(box);
    const Box round = padded(Box(to_vector(box.centre)), radius_from_above(box));
    return !foundations_.touch(box, round) && !roads_.touch(box, round) && !boxes_.touch(box, bounds) &&
           !triangles_.touch(box, bounds) && !touches_solid(tree_, box);
}

}  // namespace bspc
