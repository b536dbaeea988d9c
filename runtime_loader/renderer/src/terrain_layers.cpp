#include "terrain_layers.hpp"

#include <algorithm>
#include <cmath>

#include "formats/bmap_terrain.hpp"

namespace renderer {
namespace {

/// As in terrain.glsl.
constexpr float kLeastFacing = 0.8F;

/// Coordinates are measured from a multiple of so many repeats near the tile, so that floats stay precise. An image
/// that a stage scales by a half, a third, a tenth and so on still meets itself there.
constexpr double kRepeatsToShift = 60;

bool faces_a_side(const bmap::Vertex& vertex) {
    return std::max(std::abs(vertex.normal[0]), std::abs(vertex.normal[1])) > kLeastFacing * vertex.normal[2];
}

}  // namespace

TerrainLayers::TerrainLayers(const bmap::Map& map) : map_(map), textures_(map.layer_shares.size()) {
    is_steep_.reserve(map.surfaces.size());
    for (const bmap::Surface& surface : map.surfaces) {
        is_steep_.push_back(surface.tile >= 0 && std::ranges::any_of(surface.vertices.of(map.vertices), faces_a_side));
    }
}

void TerrainLayers::bind(const Program& program, std::uint32_t surface, const Coat& coat, const bmap::Point& eye) {
    const bmap::Surface& drawn = map_.surfaces[surface];
    const bool has_shares = coat.share && map_.layer_shares[*coat.share].samples.count > 0;
    program.set("has_shares", has_shares ? 1 : 0);
    if (!coat.share) {
        program.set("ground_projections", 0);
        return;
    }
    program.set("ground_projections", is_steep_[surface] ? 3 : 1);
    const float size = map_.terrain_layers[map_.layer_shares[*coat.share].layer].texture_size;
    const auto from_start = [&](std::size_t axis) {
        const double step = kRepeatsToShift * size;
        return static_cast<float>(eye[axis] - std::round(drawn.origin[axis] / step) * step);
    };
    program.set("ground_frame", std::array{from_start(0), from_start(1), from_start(2), size});
    if (!has_shares) {
        return;
    }
    const bmap::TerrainTile& tile = map_.terrain_tiles[drawn.tile];
    const bmap::Terrain& terrain = map_.terrains[tile.terrain];
    const std::uint32_t number = drawn.tile - terrain.tiles.first;
    const std::array place{number % bmap::tiles_along(terrain, 0), number / bmap::tiles_along(terrain, 0)};
    Floats4 to_shares{};
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const double step = terrain.cell_size[axis] / tile.samples_per_cell;
        const double corner = terrain.origin[axis] + terrain.cell_size[axis] * place[axis] * bmap::TerrainTile::kCells;
        to_shares[axis] = static_cast<float>(1 / step / tile.side());
        to_shares[axis + 2] = static_cast<float>(((eye[axis] - corner) / step + 0.5) / tile.side());
    }
    program.set("to_shares", to_shares);
    bind_shares(*coat.share, tile);
}

void TerrainLayers::bind_shares(std::uint32_t share, const bmap::TerrainTile& tile) {
    std::optional<gl::Texture>& texture = textures_[share];
    if (texture) {
        gl::bind(gl::Unit::shares, GL_TEXTURE_2D, *texture);
        return;
    }
    gl::bind(gl::Unit::shares, GL_TEXTURE_2D, texture.emplace());
    GLint alignment = 0;
    glGetIntegerv(GL_UNPACK_ALIGNMENT, &alignment);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    const auto side = static_cast<GLsizei>(tile.side());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, side, side, 0, GL_RED, GL_UNSIGNED_BYTE,
                 map_.layer_shares[share].samples.of(map_.share_samples).data());
    glPixelStorei(GL_UNPACK_ALIGNMENT, alignment);
    gl::set_clamped_and_linear(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glGenerateMipmap(GL_TEXTURE_2D);
}

}  // namespace renderer
