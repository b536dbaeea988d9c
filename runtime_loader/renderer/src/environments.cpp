#include "environments.hpp"

namespace renderer {
namespace {

/// In texels: the most that a side has of the mip level that is read, and a side of the result.
constexpr std::uint32_t kSourceSide = 16;
constexpr int kResultSide = 8;

/// A texel of a cube map.
struct SkyPatch {
    /// Toward it. Its length is in proportion to the share of the sphere that the texel covers.
    bmap::Point way;
    Floats4 light;
};

/// To the middle of a texel, on the cube whose faces are 1 from its centre.
bmap::Point way_to_texel(GLenum face, std::size_t texel, std::size_t side) {
    const auto place = [&](std::size_t index) {
        return (2 * static_cast<double>(index) + 1) / static_cast<double>(side) - 1;
    };
    const double s = place(texel % side);
    const double t = place(texel / side);
    return std::array<bmap::Point, 6>{
        {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}}[face];
}

/// From the cube map that is bound, which the driver decodes.
std::vector<SkyPatch> read_patches(const bmap::Texture& texture) {
    std::uint32_t level = texture.streamed_levels;
    while (texture.width >> level > kSourceSide) {
        ++level;
    }
    const std::size_t side = std::max(texture.width >> level, 1U);
    std::vector<SkyPatch> patches;
    std::vector<Floats4> texels(side * side);
    for (GLenum face = 0; face < 6; ++face) {
        glGetTexImage(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, static_cast<GLint>(level), GL_RGBA, GL_FLOAT,
                      texels.data());
        for (std::size_t texel = 0; texel < texels.size(); ++texel) {
            if ((texture.flags & bmap::Texture::kSrgb) != 0) {
                std::ranges::transform(texels[texel], texels[texel].begin(), to_linear);
            }
            const bmap::Point way = way_to_texel(face, texel, side);
            patches.push_back({along({}, way, 1 / (dot(way, way) * dot(way, way))), texels[texel]});
        }
    }
    return patches;
}

/// The mean over the half of the sphere that a surface faces, weighted by the cosine.
bmap::Vector light_facing(const bmap::Point& normal, std::span<const SkyPatch> patches) {
    bmap::Point sum{};
    double weights = 0;
    for (const auto& [way, light] : patches) {
        const double weight = std::max(dot(normal, way), 0.0);
        sum = along(sum, {light[0], light[1], light[2]}, weight);
        weights += weight;
    }
    return to_floats(sum, 1 / weights);
}

}  // namespace

void Environments::bind(std::int32_t texture) {
    const auto [cube, is_new] = cubes_.try_emplace(texture);
    if (!is_new) {
        gl::bind(gl::Unit::environment, GL_TEXTURE_CUBE_MAP, cube->second);
        return;
    }
    textures_.bind(gl::Unit::environment, {texture}, GL_TEXTURE_CUBE_MAP);
    const std::vector<SkyPatch> patches = read_patches(map_.textures[texture]);
    gl::bind(gl::Unit::environment, GL_TEXTURE_CUBE_MAP, cube->second);
    std::array<bmap::Vector, std::size_t{kResultSide} * kResultSide> texels{};
    for (GLenum face = 0; face < 6; ++face) {
        for (std::size_t texel = 0; texel < texels.size(); ++texel) {
            texels[texel] = light_facing(way_to_texel(face, texel, kResultSide), patches);
        }
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGB16F, kResultSide, kResultSide, 0, GL_RGB, GL_FLOAT,
                     texels.data());
    }
    gl::set_clamped_and_linear(GL_TEXTURE_CUBE_MAP);
}

}  // namespace renderer
