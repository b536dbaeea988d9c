#include "bspc/support/textured.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <stdexcept>

#include "formats/bmap_textures.hpp"
#include "formats/image.hpp"
#include "geometry/vector.hpp"

namespace bspc::testing {
namespace {

using Eigen::Matrix2d;
using Eigen::Vector2d;

std::string cube_model(const std::string& material) {
    const std::string box = box_model({-16, -16, 0}, {16, 16, 32}, material);
    return box.substr(0, box.find("\nf ")) +
           "\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
           "f 1/1 3/2 4/3 2/4\nf 5/1 6/2 8/3 7/4\nf 1/1 2/2 6/3 5/4\n"
           "f 3/1 7/2 8/3 4/4\nf 1/1 5/2 7/3 3/4\nf 2/1 4/2 8/3 6/4\n";
}

/// The columns are the steps, in texels, to the next pixel across and the next one up.
double level_for(const Matrix2d& steps) {
    // The footprint is an ellipse, whose squared axes are the eigenvalues of this.
    const Matrix2d gram = steps.transpose() * steps;
    const double mean = gram.trace() / 2;
    const double spread = std::hypot(gram(0, 0) - mean, gram(0, 1));
    return std::log2(std::max(mean - spread, (mean + spread) / (16 * 16))) / 2;
}

}  // namespace

support::Files textured_files(int count, std::uint32_t side, const std::string& materials) {
    support::Files files{{"materials/t0.mtr", materials}, {"materials/t1.mtr", ""}};
    for (int index = 0; index < count; ++index) {
        const std::string name = fmt::format("t{}", index);
        const formats::Rgba color{static_cast<std::uint8_t>(index % 32 * 8), static_cast<std::uint8_t>(index / 32 * 8),
                                  200, 255};
        files.emplace_back(name + ".png",
                           formats::write_png({side, side, std::vector(std::size_t{side} * side, color)}));
        files.emplace_back(name + ".obj", cube_model(name));
        files[1].second += fmt::format("{0} {{ diffusemap {0} }}\n", name);
    }
    return files;
}

TestMap gallery(int columns, int rows, int materials) {
    TestMap map = room_grid(columns, rows);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Vec3 corner(256 * column + 104, 256 * row + 104, 0);
            map.add(box(corner, corner + Vec3(16, 16, 128), fmt::format("t{}", (row * columns + column) % materials)));
        }
    }
    return map;
}

std::uint32_t texture_named(const bmap::Map& map, std::string_view name) {
    const auto found =
        std::ranges::find(map.textures, name, [&](const bmap::Texture& each) { return map.text(each.name); });
    if (found == map.textures.end()) {
        throw std::runtime_error(fmt::format("there is no texture '{}'", name));
    }
    return static_cast<std::uint32_t>(found - map.textures.begin());
}

std::vector<std::uint32_t> levels_in_row(const bmap::Map& map, std::uint32_t chunk) {
    std::vector<std::uint32_t> levels(map.textures.size());
    std::ranges::transform(map.textures, levels.begin(), &bmap::Texture::streamed_levels);
    for (const bmap::TextureNeed& need : map.chunks.at(chunk).texture_needs.of(map.texture_needs)) {
        levels[need.texture] = bmap::level_to_hold(map.textures[need.texture], need.level);
    }
    return levels;
}

Panorama::Panorama(const loader::World& world, const Vec3& eye, float time) : map_(world.map()), time_(time) {
    for (const bmap::Area& area : map_.areas) {
        for (const bmap::Surface& surface : area.surfaces.of(map_.surfaces)) {
            add(surface, {to_array(-eye)}, true);
        }
    }
    loader::Culler culler(world);
    const loader::Visible visible = culler.cull({.eye = to_array(eye)}, loader::Rejection::only_by_distance);
    for (const loader::Batch& batch : visible.batches) {
        for (const loader::DrawnInstance& instance : batch.instances.of(visible.instances)) {
            add(map_.surfaces[batch.surface], {to_array(from_floats(instance.position)), instance.axes},
                batch.has_normal_map);
        }
    }
}

void Panorama::add(const bmap::Surface& surface, const bmap::Placement& placement, bool has_normal_map) {
    for (std::uint32_t at = surface.indices.first; at < surface.indices.end(); at += 3) {
        std::array<Vec3, 3> points;
        std::array<Vector2d, 3> coordinates;
        for (std::size_t i = 0; i < 3; ++i) {
            const bmap::Vertex& vertex = map_.vertices[surface.vertices.first + map_.indices[at + i]];
            const Vec3 own = to_vector(surface.origin) + from_floats(vertex.position);
            const auto& [x, y, z] = placement.axes;
            points[i] = to_vector(placement.origin) + own.x() * from_floats(x) + own.y() * from_floats(y) +
                        own.z() * from_floats(z);
            coordinates[i] = {vertex.texture[0], vertex.texture[1]};
        }
        const std::array<Vec3, 2> edges{points[1] - points[0], points[2] - points[0]};
        Matrix2d mapping;
        mapping << coordinates[1] - coordinates[0], coordinates[2] - coordinates[0];
        if (const Vec3 normal = edges[0].cross(edges[1]); normal.dot(points[0]) < 0) {
            triangles_.push_back({points[0], edges, normal, mapping, surface.material, has_normal_map});
        }
    }
}

Vec3 Panorama::Triangle::meet(const Vec3& ray) const {
    const Vec3 across = ray.cross(corner);
    return Vec3(-across.dot(edges[1]), across.dot(edges[0]), normal.dot(corner)) / normal.dot(ray);
}

const Panorama::Triangle* Panorama::first_hit(const Vec3& ray) const {
    const Triangle* first = nullptr;
    double nearest = std::numeric_limits<double>::infinity();
    for (const Triangle& triangle : triangles_) {
        if (triangle.normal.dot(ray) < 0) {
            const Vec3 at = triangle.meet(ray);
            if (at.z() < nearest && at.minCoeff() >= 0 && at.x() + at.y() <= 1) {
                nearest = at.z();
                first = &triangle;
            }
        }
    }
    if (first == nullptr) {
        throw std::runtime_error("a ray has left the map");
    }
    return first;
}

Matrix2d Panorama::to_texels(const bmap::Stage& stage) const {
    using Kind = decl::TextureTransform::Kind;
    std::array variables = decl::default_variables();
    variables[static_cast<std::size_t>(decl::Variable::time)] = time_;
    const auto value_of = [&](bmap::Program program) -> double {
        std::array<float, 16> stack{};
        return decl::evaluate(program.of(map_.instructions), {variables, map_.tables}, stack);
    };
    Matrix2d matrix = Vector2d(map_.textures[stage.texture].width, map_.textures[stage.texture].height).asDiagonal();
    for (const auto& [kind, s, t] : stage.transforms.of(map_.transforms)) {
        if (kind == Kind::rotate) {
            matrix *= Eigen::Rotation2Dd(2 * std::numbers::pi * value_of(s)).toRotationMatrix();
        } else if (kind == Kind::shear) {
            matrix *= Matrix2d{{1, value_of(s)}, {value_of(t), 1}};
        } else if (kind != Kind::translate) {
            matrix *= Matrix2d{{value_of(s), 0}, {0, value_of(t)}};
        }
    }
    return matrix;
}

void Panorama::sample(const loader::View& view, int height, std::span<double> finest) const {
    constexpr int kSteps = 4;
    const double pixel = 2 * view.half_height / height;
    const Vec3 right = to_vector(view.right);
    const Vec3 up = to_vector(view.up);
    for (int x = -kSteps; x <= kSteps; ++x) {
        for (int y = -kSteps; y <= kSteps; ++y) {
            const Vec3 ray =
                to_vector(view.forward) + (x * view.half_width * right + y * view.half_height * up) / kSteps;
            const Triangle& hit = *first_hit(ray);
            const auto step = [&](const Vec3& axis) -> Vector2d {
                return (hit.meet(ray + pixel / 2 * axis) - hit.meet(ray - pixel / 2 * axis)).head<2>();
            };
            Matrix2d steps;
            steps << step(right), step(up);
            for (const bmap::Stage& stage : map_.materials[hit.material].stages.of(map_.stages)) {
                if (stage.texture >= 0 && (hit.has_normal_map || stage.kind != decl::StageKind::bump)) {
                    finest[stage.texture] =
                        std::min(finest[stage.texture], level_for(to_texels(stage) * hit.mapping * steps));
                }
            }
        }
    }
}

}  // namespace bspc::testing
