#include "textures/table/footprints.hpp"

#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

#include "decl/maths.hpp"
#include "geometry/vector.hpp"

namespace bspc {
namespace {

using Eigen::Matrix2d;
using Kind = decl::TextureTransform::Kind;

constexpr double kAspect = 16.0 / 9;

/// A filter resolves a footprint's short side only down to this share of its long one.
constexpr double kLeastShare = 1.0 / 16;

/// The least and the greatest factor by which the matrix lengthens a vector.
std::array<double, 2> singular_values(const Matrix2d& m) {
    const double sum = Eigen::Vector2d(m(0, 0) + m(1, 1), m(1, 0) - m(0, 1)).norm();
    const double difference = Eigen::Vector2d(m(0, 0) - m(1, 1), m(1, 0) + m(0, 1)).norm();
    return {std::abs(sum - difference) / 2, (sum + difference) / 2};
}

std::optional<double> constant_of(const bmap::Map& map, bmap::Program program) {
    const std::optional<float> value = decl::Expression(program.of(map.instructions)).constant();
    return value && std::isfinite(*value) ? std::optional<double>(*value) : std::nullopt;
}

/// Leaves out the translation. A scale or a shear that varies may come to nothing.
Matrix2d matrix_of(const bmap::Map& map, const bmap::TextureTransform& transform) {
    const std::optional<double> s = constant_of(map, transform.s);
    const std::optional<double> t = constant_of(map, transform.t);
    if (!s || !t) {
        return Matrix2d::Zero();
    }
    return transform.kind == Kind::shear ? Matrix2d{{1, *s}, {*t, 1}} : Matrix2d{{*s, 0}, {0, *t}};
}

/// Whether the coordinates are the vertices', and the level goes by their rate of change.
bool is_plainly_mapped(const bmap::Map& map, const bmap::Material& material, const bmap::Stage& stage) {
    const auto moves_coordinates = [&](const bmap::Property& property) {
        const std::string_view keyword = map.text(property.keyword);
        return keyword == "vertexProgram" || keyword == "turb" || keyword == "warp" || keyword == "skyParms";
    };
    return material.deforms.count == 0 && !bmap::has_flag(material.flags, decl::MaterialFlag::sky) &&
           std::ranges::none_of(material.properties.of(map.properties), moves_coordinates) &&
           stage.tex_gen == decl::TexGen::none && stage.layout == decl::ImageLayout::flat &&
           stage.filter == decl::Filter::mipmapped &&
           std::ranges::none_of(stage.properties.of(map.properties), moves_coordinates);
}

Matrix2d to_texels(const bmap::Map& map, const bmap::Stage& stage) {
    const bmap::Texture& texture = map.textures[stage.texture];
    Matrix2d matrix = Eigen::Vector2d(texture.width, texture.height).asDiagonal();
    for (const bmap::TextureTransform& transform : stage.transforms.of(map.transforms)) {
        if (transform.kind == Kind::rotate) {
            // At some angle, any direction meets the weakest of what follows.
            matrix = singular_values(matrix)[0] * Matrix2d::Identity();
        } else if (transform.kind != Kind::translate) {
            matrix = (matrix * matrix_of(map, transform)).eval();
        }
    }
    return matrix.allFinite() ? matrix : Matrix2d::Zero();
}

}  // namespace

double least_pixel_width(const Screen& screen) {
    // In a corner, a pixel subtends less than in the middle by the squared cosine of its angle from there.
    // The tangent is rounded up, so that a renderer whose own differs in the last bits needs no finer level.
    const double half_height =
        std::ceil(maths::tan(screen.field_of_view * std::numbers::pi / 360) * 0x1p20 + 0.5) / 0x1p20;
    return 2 * half_height / screen.height / (1 + half_height * half_height * (1 + kAspect * kAspect));
}

std::vector<std::vector<Sampler>> find_samplers(const bmap::Map& map) {
    std::vector<std::vector<Sampler>> samplers(map.materials.size());
    for (std::size_t index = 0; index < samplers.size(); ++index) {
        const bmap::Material& material = map.materials[index];
        for (const bmap::Stage& stage : material.stages.of(map.stages)) {
            if (stage.texture >= 0 && map.textures[stage.texture].streamed_levels > 0) {
                samplers[index].push_back(
                    {static_cast<std::uint32_t>(stage.texture), stage.kind == decl::StageKind::bump,
                     is_plainly_mapped(map, material, stage) ? to_texels(map, stage) : Matrix2d::Zero()});
            }
        }
    }
    return samplers;
}

double texel_density(const std::array<const bmap::Vertex*, 3>& corners, const Sampler& sampler) {
    const auto& [a, b, c] = corners;
    const Vec3 first = from_floats(b->position) - from_floats(a->position);
    const Vec3 second = from_floats(c->position) - from_floats(a->position);
    const double twice_area = first.cross(second).norm();
    if (!(twice_area > 0)) {
        // A deform may open it.
        return sampler.to_texels.isZero(0) ? 0 : std::numeric_limits<double>::infinity();
    }
    const auto step_to = [&, from = a](const bmap::Vertex* to) {
        return Eigen::Vector2d(double{to->texture[0]} - from->texture[0], double{to->texture[1]} - from->texture[1]);
    };
    // The texture coordinates' rates along the first edge, and square to it.
    const double length = first.norm();
    Matrix2d rates;
    rates.col(0) = step_to(b) / length;
    rates.col(1) = (step_to(c) - rates.col(0) * (second.dot(first) / length)) * (length / twice_area);
    const auto [least, greatest] = singular_values(sampler.to_texels * rates);
    return std::isfinite(greatest) ? std::max(least, greatest * kLeastShare) : 0;
}

double layer_texel_density(const std::array<const bmap::Vertex*, 3>& corners, const Sampler& sampler,
                           const bmap::TerrainLayer& layer) {
    // Cosines of slopes. Nothing is projected from the side on gentler ground than the first, and no projection that
    // shows meets steeper ground more obliquely than the second.
    constexpr double kGentle = 0.8;
    constexpr double kMostOblique = 0.45;
    const auto& [a, b, c] = corners;
    const Vec3 normal = (from_floats(b->position) - from_floats(a->position))
                            .cross(from_floats(c->position) - from_floats(a->position))
                            .normalized();
    const double upright = std::min<double>(normal.z(), std::min({a->normal[2], b->normal[2], c->normal[2]}));
    return singular_values(sampler.to_texels)[0] / layer.texture_size * (upright > kGentle ? upright : kMostOblique);
}

}  // namespace bspc
