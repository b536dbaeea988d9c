#include "navigation/aas/shapes.hpp"

#include <algorithm>

#include "geometry/tolerances.hpp"
#include "input/entity_keys.hpp"
#include "navigation/aas/tolerances.hpp"
#include "surfaces/map_meshes.hpp"
#include "surfaces/patch.hpp"

namespace bspc::aas {
namespace {

using Area = formats::Aas::Area;

/// Nothing for what an AI passes through unawares.
std::optional<int> shape_contents(decl::Flags<decl::Content> flags) {
    using enum decl::Content;
    if (stops_ai(flags)) {
        return 0;
    }
    const int contents = (flags.has(water) ? Area::kWater : 0) | (flags.has(areaportal) ? Area::kPortal : 0) |
                         (flags.has(aas_obstacle) ? Area::kObstacle : 0);
    return contents != 0 ? std::optional(contents) : std::nullopt;
}

/// A bevel that is all but parallel to another face would shave off only a sliver.
void add_bevel(Shape& shape, const Vec3& direction) {
    constexpr double kParallel = 1 - 1e-5;
    const Vec3 normal = direction.normalized();
    if (std::ranges::none_of(shape.normals, [&](const Vec3& known) { return known.dot(normal) > kParallel; })) {
        shape.normals.push_back(normal);
    }
}

void add_axial_bevels(Shape& shape) {
    for (int side = 0; side < 6; ++side) {
        add_bevel(shape, Vec3::Unit(side / 2) * (side % 2 == 0 ? 1 : -1));
    }
}

/// An edge gains a face where it is on the outline of the solid, seen along an axis. `a` and `b` are its faces'
/// normals.
void add_edge_bevels(Shape& shape, const Vec3& a, const Vec3& b) {
    for (int axis = 0; axis < 3; ++axis) {
        if (a[axis] * b[axis] < 0) {
            Vec3 between = a * std::abs(b[axis]) + b * std::abs(a[axis]);
            between[axis] = 0;
            if (!between.isZero(0)) {
                add_bevel(shape, between);
            }
        }
    }
}

Shape shape_of_brush(const Brush& brush, const PlaneTable& planes, const Eigen::Affine3d& placement, int contents) {
    const Eigen::Matrix3d for_normals = placement.linear().inverse().transpose();
    const auto normal_of = [&](PlaneId id) -> Vec3 { return (for_normals * planes[id].normal).normalized(); };
    Shape shape{contents};
    shape.corners.reserve(brush.cell.size());
    shape.normals.reserve(brush.sides.size());
    bool is_box = true;
    for (const BrushSide& side : brush.sides) {
        shape.normals.push_back(normal_of(side.plane));
        is_box = is_box && Plane{shape.normals.back()}.axis();
    }
    if (!is_box) {
        add_axial_bevels(shape);
    }
    for (const Vertex& vertex : brush.cell) {
        shape.corners.push_back(placement * vertex.position);
        for (std::size_t i = 0; i < 3 && !is_box; ++i) {
            // Each edge comes up once from each end.
            if (const PlaneId a = vertex.planes[i], b = vertex.planes[(i + 1) % 3]; a < b) {
                add_edge_bevels(shape, normal_of(a), normal_of(b));
            }
        }
    }
    return shape;
}

void add_brush_shapes(const Brushes& brushes, const Eigen::Affine3d& placement, std::vector<Shape>& shapes) {
    for (const Brush& brush : brushes.list) {
        if (const std::optional<int> contents = shape_contents(brush.contents.flags)) {
            shapes.push_back(shape_of_brush(brush, brushes.planes, placement, *contents));
        }
    }
}

void add_flat_shape(Polygon polygon, int contents, std::vector<Shape>& shapes) {
    if (area_of(polygon) < kNarrow * kNarrow) {
        return;
    }
    const Vec3 normal = normal_of(polygon);
    Shape shape{contents, std::move(polygon), {normal, -normal}};
    add_axial_bevels(shape);
    for (const Plane& edge : edge_planes(shape.corners, normal)) {
        for (int axis = 0; axis < 3; ++axis) {
            if (const Vec3 bevel = edge.normal * normal[axis] - normal * edge.normal[axis];
                std::abs(normal[axis]) > kRounding) {
                add_bevel(shape, normal[axis] > 0 ? bevel : Vec3(-bevel));
            }
        }
    }
    shapes.push_back(std::move(shape));
}

/// One shape if it is flat and convex, and otherwise two triangles.
void add_quad_shapes(const Polygon& quad, int contents, std::vector<Shape>& shapes) {
    const Polygon first = {quad[0], quad[1], quad[2]};
    const Vec3 normal = normal_of(first);
    bool is_one = std::abs(normal.dot(quad[3] - quad[0])) < kConvex;
    for (std::size_t i = 0; i < 4; ++i) {
        is_one = is_one && (quad[(i + 1) % 4] - quad[i]).cross(quad[(i + 2) % 4] - quad[i]).dot(normal) > kNarrow;
    }
    add_flat_shape(is_one ? quad : first, contents, shapes);
    if (!is_one) {
        add_flat_shape({quad[0], quad[2], quad[3]}, contents, shapes);
    }
}

void add_mesh_shapes(const ModelSource& model, const Materials& materials, const Eigen::Affine3d& placement,
                     std::vector<Shape>& shapes) {
    for (const auto& [mesh, material] : map_meshes(model, materials)) {
        if (const auto contents = shape_contents(materials[material].declaration->contents)) {
            for (const Polygon& at : polygons_of(mesh)) {
                add_flat_shape({placement * at[0], placement * at[1], placement * at[2]}, *contents, shapes);
            }
        }
    }
}

void add_patch_shapes(const ModelSource& model, const Materials& materials, const Eigen::Affine3d& placement,
                      std::vector<Shape>& shapes) {
    add_mesh_shapes(model, materials, placement, shapes);
    for (const ModelSource::Part& part : model.parts) {
        for (const formats::MapPatch& source : part.entity->patches) {
            const auto contents = shape_contents(materials[materials.of_map[source.material]].declaration->contents);
            // The surfaces' stage reports it.
            std::string defect;
            const std::optional<Patch> patch =
                contents ? Patch::make(source, part.offset, defect, Patch::Use::collision) : std::nullopt;
            if (!patch) {
                continue;
            }
            const auto at = [&](std::size_t i, std::size_t j) -> Vec3 {
                return placement * patch->position_at({patch->cuts(0)[i], patch->cuts(1)[j]});
            };
            for (std::size_t i = 1; i < patch->cuts(0).size(); ++i) {
                for (std::size_t j = 1; j < patch->cuts(1).size(); ++j) {
                    add_quad_shapes({at(i - 1, j - 1), at(i, j - 1), at(i, j), at(i - 1, j)}, *contents, shapes);
                }
            }
        }
    }
}

/// Calls `add(model, placement)` for each `func_aas_obstacle`.
template <class Add>
void for_each_obstacle(const MapSource& source, const Add& add) {
    for (const ModelSource& model : source.models.brush_entities) {
        if (const EntityKeys keys(source.map(), model.entity); keys.is_a("func_aas_obstacle")) {
            const Axes axes = axes_of(keys, "rotation");
            Eigen::Affine3d placement(Eigen::Translation3d(model.origin));
            for (int axis = 0; axis < 3; ++axis) {
                placement.linear().col(axis) = from_floats(axes[axis]);
            }
            if (std::abs(placement.linear().determinant()) > kRounding) {
                add(model, placement);
            }
        }
    }
}

void drop_beyond_world(std::vector<Shape>& shapes) {
    const Box world = padded(Box(Vec3::Zero()), kCoordinateLimit + kSnap);
    std::erase_if(shapes, [&](const Shape& shape) { return !world.contains(bounds_of(shape.corners)); });
}

}  // namespace

std::vector<Shape> brush_shapes(const MapSource& source, const Brushes& world) {
    std::vector<Shape> shapes;
    add_brush_shapes(world, Eigen::Affine3d::Identity(), shapes);
    for_each_obstacle(source, [&](const ModelSource& model, const Eigen::Affine3d& placement) {
        // The entities' stage reports these.
        decl::Diagnostics unheard;
        Faults faults(source.map(), unheard);
        add_brush_shapes(build_brushes(model, source.materials, kInfinity, faults), placement, shapes);
    });
    drop_beyond_world(shapes);
    return shapes;
}

std::vector<Shape> patch_shapes(const MapSource& source) {
    std::vector<Shape> shapes;
    add_patch_shapes(source.models.world, source.materials, Eigen::Affine3d::Identity(), shapes);
    for_each_obstacle(source, [&](const ModelSource& model, const Eigen::Affine3d& placement) {
        add_patch_shapes(model, source.materials, placement, shapes);
    });
    drop_beyond_world(shapes);
    return shapes;
}

}  // namespace bspc::aas
