#include "input/move_primitives.hpp"

#include <algorithm>

#include "input/texture_projection.hpp"

namespace bspc {
namespace {

/// Planes and texture axes are linear functions of position, so each is composed with the inverse.
void move_brush(formats::MapBrush& brush, const Eigen::Matrix4d& inverse) {
    const Vec3 texture_origin = to_vector(brush.texture_origin);
    const auto moved = [&](const Vec3& gradient, double constant) -> Eigen::Vector4d {
        return inverse.transpose() * Eigen::Vector4d(gradient.x(), gradient.y(), gradient.z(), constant);
    };
    for (formats::MapSide& side : brush.sides) {
        TextureProjection projection = project_texture(side, texture_origin);
        for (Eigen::Index row = 0; row < 2; ++row) {
            const Eigen::Vector4d axis = moved(projection.gradient.row(row), projection.at_origin[row]);
            projection.gradient.row(row) = axis.head<3>();
            projection.at_origin[row] = axis[3];
        }
        const Eigen::Vector4d plane = moved(Vec3(side.plane.data()), side.plane[3]);
        const double length = plane.head<3>().norm();
        Eigen::Map<Eigen::Vector4d>(side.plane.data()) = plane / (length > 0 ? length : 1);
        side.texture = to_matrix(side, projection);
    }
    for (formats::TexelAxes& axes : brush.texel_axes) {
        for (std::array<double, 4>& axis : axes) {
            const Vec3 gradient(axis.data());
            Eigen::Map<Eigen::Vector4d>(axis.data()) = moved(gradient, axis[3] + gradient.dot(texture_origin));
        }
    }
    brush.texture_origin = {};
}

}  // namespace

void move_primitives(formats::MapEntity& entity, const Eigen::Affine3d& transform) {
    const Eigen::Affine3d inverse = transform.inverse();
    const bool is_mirror = transform.linear().determinant() < 0;
    for (formats::MapBrush& brush : entity.brushes) {
        move_brush(brush, inverse.matrix());
    }
    for (formats::MapPatch& patch : entity.patches) {
        for (formats::MapPatch::ControlPoint& point : patch.points) {
            point.position = to_array(Vec3(transform * to_vector(point.position)));
        }
        for (auto column = patch.points.begin(); is_mirror && column != patch.points.end(); column += patch.height) {
            std::reverse(column, column + patch.height);
        }
    }
    for (formats::MapMesh& mesh : entity.meshes) {
        for (formats::MapMesh::Vertex& vertex : mesh.vertices) {
            vertex.position = to_array(Vec3(transform * to_vector(vertex.position)));
            vertex.normal = to_array(Vec3((inverse.linear().transpose() * to_vector(vertex.normal)).normalized()));
        }
        for (auto face = mesh.faces.begin(); is_mirror && face != mesh.faces.end(); ++face) {
            std::ranges::reverse(face->corners);
        }
    }
}

}  // namespace bspc
