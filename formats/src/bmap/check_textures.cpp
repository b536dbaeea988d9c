#include <algorithm>
#include <bit>

#include "bmap/checks.hpp"
#include "formats/bmap_textures.hpp"

namespace bmap {
namespace {

// The limits of the images that textures are made from.
constexpr std::uint32_t kLongestSide = 16384;
constexpr std::uint64_t kMostTexels = std::uint64_t{8192} * 8192;

void check_levels(const Map& map, std::uint64_t texel_bytes) {
    std::size_t next_level = 0;
    std::uint64_t next_byte = 0;
    for (const Texture& texture : map.textures) {
        const auto [shorter, longer] = std::minmax(texture.width, texture.height);
        require(shorter > 0 && longer <= kLongestSide && std::uint64_t{shorter} * longer <= kMostTexels &&
                    (texture.faces == 1 || (texture.faces == 6 && shorter == longer)),
                "a texture's size is out of range");
        require(takes_next(texture.levels, map.texture_levels, next_level) &&
                    texture.levels.count == static_cast<std::uint32_t>(std::bit_width(longer)) &&
                    texture.streamed_levels < texture.levels.count,
                "a texture's levels are out of place");
        for (std::uint32_t level = 0; level < texture.levels.count; ++level) {
            const TextureLevel& stored = map.texture_levels[texture.levels.first + level];
            const std::uint64_t size = level_size(texture, level).bytes;
            require(stored.offset == next_byte && stored.stored_size <= size &&
                        stored.stored_size > size / (kMostExpansion + 1),
                    "a level's bytes are out of place");
            next_byte += stored.stored_size;
        }
    }
    require(next_level == map.texture_levels.size() && next_byte == texel_bytes, "a level's bytes are in no texture");
}

}  // namespace

void check_textures(const Map& map, std::uint64_t texel_bytes) {
    check_levels(map, texel_bytes);
    const auto exists = [&](std::uint32_t texture) { return texture < map.textures.size(); };
    const auto exists_or_none = [&](std::int32_t texture) { return within_or_none(texture, map.textures); };
    require(std::ranges::all_of(map.stages, exists_or_none, &Stage::texture) &&
                std::ranges::all_of(map.materials, exists_or_none, &Material::falloff_texture),
            "a material names a texture that does not exist");
    require(std::ranges::all_of(map.texture_needs, exists, &TextureNeed::texture) &&
                std::ranges::all_of(map.mesh_textures, exists, &MeshTexture::texture),
            "the texture table names a texture that does not exist");
    std::size_t next_need = 0;
    for (const Chunk& chunk : map.chunks) {
        require(takes_next(chunk.texture_needs, map.texture_needs, next_need), "a chunk's textures are out of place");
    }
    std::size_t next_use = 0;
    for (const Mesh& mesh : map.meshes) {
        require(takes_next(mesh.textures, map.mesh_textures, next_use), "a mesh's textures are out of place");
    }
}

}  // namespace bmap
