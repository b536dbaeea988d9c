#include "write/bmap_writer.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/parallel.hpp"
#include "formats/bmap_textures.hpp"

namespace bspc {
namespace {

/// Levels no longer than this on either side are always resident.
constexpr std::uint32_t kResidentSide = 64;

bmap::Texture::Format stored_format(TextureFormat format) {
    using enum bmap::Texture::Format;
    constexpr std::array kFormats{rgba8, bc1, bc3, bc5, rgb9e5};
    return kFormats.at(static_cast<std::size_t>(format));
}

/// Frees each level as it is copied, since together they are most of a compile's memory.
void store_levels(bmap::Map& map, std::span<BakedTexture> textures, bmap::Compression compression) {
    std::vector<std::vector<std::string>> stored = map_parallel(textures, [&](BakedTexture& texture) {
        std::vector<std::string> levels;
        for (const std::vector<std::uint8_t>& level : std::exchange(texture.levels, {})) {
            levels.push_back(
                bmap::store_level({reinterpret_cast<const char*>(level.data()), level.size()}, compression));
        }
        return levels;
    });
    std::size_t bytes = 0;
    for (const std::string& level : stored | std::views::join) {
        bytes += level.size();
    }
    map.texels.reserve(bytes);
    for (std::size_t index = 0; index < textures.size(); ++index) {
        const BakedTexture& baked = textures[index];
        bmap::Texture texture{
            .name = {appended_to(map.strings, [&] { map.strings += baked.name; })},
            .format = stored_format(baked.format),
            .flags = (baked.srgb ? bmap::Texture::kSrgb : 0) | (baked.placeholder ? bmap::Texture::kPlaceholder : 0),
            .width = baked.width,
            .height = baked.height,
            .faces = baked.faces,
        };
        texture.levels = appended_to(map.texture_levels, [&] {
            for (const std::string& level : std::exchange(stored[index], {})) {
                bmap::append_level(map, level);
            }
        });
        while (std::max(texture.width, texture.height) >> texture.streamed_levels > kResidentSide) {
            ++texture.streamed_levels;
        }
        map.textures.push_back(texture);
    }
}

}  // namespace

void BmapWriter::add_textures(std::vector<BakedTexture> textures, std::span<const MaterialTextures::Use> uses,
                              bmap::Compression compression) {
    bmap::Map& map = out_.map;
    store_levels(map, textures, compression);
    for (const auto& [index, stage, is_for_light, texture] : uses) {
        bmap::Material& material = map.materials[index];
        (stage ? map.stages[material.stages.first + *stage].texture : material.falloff_texture) =
            static_cast<std::int32_t>(texture);
        if (is_for_light) {
            // A game may move or resize a light, and a coarser picture would change where the light ends.
            map.textures[texture].streamed_levels = 0;
        }
    }
}

void BmapWriter::add_mesh_textures(std::span<const std::vector<bmap::MeshTexture>> of_meshes) {
    for (std::size_t mesh = 0; mesh < of_meshes.size(); ++mesh) {
        out_.map.meshes[mesh].textures = append(out_.map.mesh_textures, of_meshes[mesh], std::identity{});
    }
}

void BmapWriter::add_texture_table(std::span<const std::vector<bmap::TextureNeed>> rows) {
    for (std::size_t chunk = 0; chunk < rows.size(); ++chunk) {
        out_.map.chunks[chunk].texture_needs = append(out_.map.texture_needs, rows[chunk], std::identity{});
    }
}

}  // namespace bspc
