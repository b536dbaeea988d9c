#include "input/mesh_brushes.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "geometry/polygon.hpp"
#include "geometry/tolerances.hpp"
#include "input/positions.hpp"
#include "input/quake/conversions.hpp"
#include "input/texture_projection.hpp"

namespace bspc {
namespace {

using formats::MapMesh;

constexpr std::string_view kBackingMaterial = "textures/common/nodraw";

/// In units. It is more than a hairline, and less than the thinnest plate that a builder draws.
constexpr double kBackingDepth = 0.25;

/// How much a backing narrows for each unit of depth, so that it stays inside the mesh's sharp edges.
constexpr double kBackingTaper = 2;

/// The engine stores each part of a normal in a byte.
constexpr double kFlatCosine = 0.999;

/// Counter-clockwise from the front.
Polygon polygon_of_face(const MapMesh& mesh, std::span<const std::uint32_t> corners) {
    Polygon polygon(corners.size());
    std::ranges::transform(corners, polygon.rbegin(),
                           [&](std::uint32_t corner) { return to_vector(mesh.vertices[corner].position); });
    return polygon;
}

/// The corners of the face's largest triangle, which says most exactly where its plane and its texture are.
std::array<std::uint32_t, 3> largest_triangle(const MapMesh& mesh, const MapMesh::Face& face) {
    std::vector<std::array<std::uint32_t, 3>> fan;
    for (std::size_t i = 2; i < face.corners.size(); ++i) {
        fan.push_back({face.corners[0], face.corners[i - 1], face.corners[i]});
    }
    return std::ranges::max(fan, {}, [&](const auto& corners) { return area_of(polygon_of_face(mesh, corners)); });
}

/// Nothing for a face that has no area, is not shaded flat, or is not textured evenly.
std::optional<formats::MapSide> side_of_face(const MapMesh& mesh, const MapMesh::Face& face) {
    const std::array<std::uint32_t, 3> corners = largest_triangle(mesh, face);
    const Polygon triangle = polygon_of_face(mesh, corners);
    if (area_of(triangle) < kRounding) {
        return std::nullopt;
    }
    const Vec3 normal = normal_of(triangle);
    const auto place = [&](std::uint32_t index) { return to_vector(mesh.vertices[index].position); };
    const auto texture = [&](std::uint32_t index) { return Vec2(mesh.vertices[index].texture.data()); };
    const auto [a, b, c] = corners;
    Eigen::Matrix3d steps;
    steps << place(b) - place(a), place(c) - place(a), normal;
    Eigen::Matrix<double, 2, 3> changes;
    changes << texture(b) - texture(a), texture(c) - texture(a), Vec2::Zero();
    TextureProjection projection{changes * steps.inverse()};
    projection.at_origin = texture(a) - projection.gradient * place(a);

    const Plane plane = Plane::through(place(a), normal);
    const bool is_even = std::ranges::all_of(face.corners, [&](std::uint32_t index) {
        // The engine keeps texture coordinates in half floats.
        const double error = 4 * kSameTexture * std::max({1.0, texture(index).norm(), texture(a).norm()});
        return std::abs(plane.distance(place(index))) <= kSkin &&
               to_vector(mesh.vertices[index].normal).normalized().dot(normal) > kFlatCosine &&
               (projection.at(place(index)) - texture(index)).norm() <= error;
    });
    formats::MapSide side{.plane = to_array(plane), .material = face.material, .span = face.span};
    side.texture = to_matrix(side, projection);
    return is_even ? std::optional(side) : std::nullopt;
}

/// Nothing unless the mesh is closed and convex, with one face in each plane.
std::optional<formats::MapBrush> brush_of_mesh(const MapMesh& mesh) {
    if (mesh.faces.size() > kMostSides) {
        return std::nullopt;
    }
    formats::MapBrush brush{mesh};
    Vec3 closure = Vec3::Zero();
    double perimeter = 0;
    for (const MapMesh::Face& face : mesh.faces) {
        const std::optional<formats::MapSide> side = side_of_face(mesh, face);
        if (!side) {
            return std::nullopt;
        }
        const Plane plane{Vec3(side->plane.data()), side->plane[3]};
        const auto is_twin = [&](const formats::MapSide& other) {
            return (Vec3(other.plane.data()) - plane.normal).norm() < kRounding;
        };
        const auto position = [](const MapMesh::Vertex& vertex) { return to_vector(vertex.position); };
        if (distance_range(mesh.vertices, plane, position).second > kSkin ||
            std::ranges::any_of(brush.sides, is_twin)) {
            return std::nullopt;
        }
        const Polygon polygon = polygon_of_face(mesh, face.corners);
        closure += area_of(polygon) * plane.normal;
        perimeter += bounds_of(polygon).sizes().norm();
        brush.sides.push_back(*side);
    }
    // The faces of a closed shape cancel out.
    return closure.norm() <= kSnap * perimeter && bounds_of(brush) ? std::optional(std::move(brush)) : std::nullopt;
}

/// A thin brush behind the polygon, whose first side is the polygon.
formats::MapBrush backing_of(const MapMesh& mesh, const Polygon& polygon, const Vec3& normal, std::uint32_t material) {
    formats::MapBrush brush{mesh};
    const auto add = [&](const Vec3& point, const Vec3& outward) {
        brush.sides.push_back(
            {.plane = to_array(Plane::through(point, outward)), .material = material, .span = mesh.span});
    };
    add(polygon[0], normal);
    add(polygon[0] - kBackingDepth * normal, -normal);
    for (const Plane& edge : edge_planes(polygon, normal)) {
        add(polygon[0] - edge.distance(polygon[0]) * edge.normal, (edge.normal - kBackingTaper * normal).normalized());
    }
    return brush;
}

class MeshConverter {
public:
    MeshConverter(formats::Map& map, const decl::Library& library)
        : backing_material_(MaterialIndex(map).of(kBackingMaterial)) {
        for (const std::string& name : map.materials) {
            materials_.push_back(library.material(name).value);
        }
    }

    /// Returns whether anything is left of the mesh.
    bool convert(MapMesh& mesh, bool is_world, std::vector<formats::MapBrush>& brushes) const {
        if (std::optional<formats::MapBrush> brush = brush_of_mesh(mesh)) {
            brushes.push_back(std::move(*brush));
            return false;
        }
        const bool seals =
            std::ranges::all_of(mesh.faces, [&](auto& face) { return materials_[face.material].seals(); });
        for (const MapMesh::Face& face : mesh.faces) {
            if (materials_[face.material].areaportal()) {
                add_portal(mesh, face, brushes);
            } else if (is_world && seals) {
                add_backings(mesh, face, brushes);
            }
        }
        std::erase_if(mesh.faces, [&](const MapMesh::Face& face) { return materials_[face.material].areaportal(); });
        return !mesh.faces.empty();
    }

private:
    void add_portal(const MapMesh& mesh, const MapMesh::Face& face, std::vector<formats::MapBrush>& brushes) const {
        const Polygon polygon = polygon_of_face(mesh, face.corners);
        if (is_wider_than_a_hairline({&polygon, 1})) {
            const Vec3 normal = normal_of(polygon_of_face(mesh, largest_triangle(mesh, face)));
            brushes.push_back(backing_of(mesh, polygon, normal, backing_material_));
            brushes.back().sides[0].material = face.material;
        }
    }

    void add_backings(const MapMesh& mesh, const MapMesh::Face& face, std::vector<formats::MapBrush>& brushes) const {
        for (std::size_t i = 2; i < face.corners.size(); ++i) {
            const Polygon triangle =
                polygon_of_face(mesh, std::array{face.corners[0], face.corners[i - 1], face.corners[i]});
            // The seal closes the gap that a narrower one leaves.
            if (2 * area_of(triangle) > kSkin * bounds_of(triangle).sizes().norm()) {
                brushes.push_back(backing_of(mesh, triangle, normal_of(triangle), backing_material_));
                brushes.back().only_seals = true;
            }
        }
    }

    std::uint32_t backing_material_;
    std::vector<decl::Material> materials_;
};

}  // namespace

void convert_meshes(formats::Map& map, const decl::Library& library, Faults& faults) {
    const MeshConverter converter(map, library);
    for (int number = 0; number < static_cast<int>(map.entities.size()); ++number) {
        formats::MapEntity& entity = map.entities[number];
        const bool is_world = number == 0 || EntityKeys(map, number).is_a("func_group");
        const Vec3 origin = origin_of(map, number);
        std::vector<MapMesh> kept;
        for (MapMesh& mesh : entity.meshes) {
            const auto is_too_far = [&](const MapMesh::Vertex& vertex) {
                return (to_vector(vertex.position) + origin).cwiseAbs().cwiseMax(origin.cwiseAbs()).maxCoeff() >
                       kCoordinateLimit;
            };
            if (std::ranges::any_of(mesh.vertices, is_too_far)) {
                faults.report(rules::kInvalidPatch, mesh,
                              "this mesh reaches beyond 262,144 units from the origin, so it is left out; move it");
            } else if (converter.convert(mesh, is_world, entity.brushes)) {
                kept.push_back(std::move(mesh));
            }
        }
        entity.meshes = std::move(kept);
    }
}

}  // namespace bspc
