#include "bmap/levels.hpp"

#include <algorithm>
#include <new>

namespace bmap {

LevelSize level_size(const Texture& texture, std::uint32_t level) {
    const std::uint32_t width = std::max(1U, texture.width >> level);
    const std::uint32_t height = std::max(1U, texture.height >> level);
    const std::uint64_t blocks = std::uint64_t{(width + 3) / 4} * ((height + 3) / 4);
    const std::uint64_t face = texture.format == Texture::Format::rgba8 || texture.format == Texture::Format::rgb9e5
                                   ? std::uint64_t{width} * height * 4
                                   : blocks * (texture.format == Texture::Format::bc1 ? 8 : 16);
    return {width, height, face * texture.faces};
}

std::uint64_t bytes_from(const Texture& texture, std::uint32_t level) {
    std::uint64_t bytes = 0;
    for (; level < texture.levels.count; ++level) {
        bytes += level_size(texture, level).bytes;
    }
    return bytes;
}

std::uint32_t level_to_hold(const Texture& texture, float level) {
    return static_cast<std::uint32_t>(std::clamp(level, 0.0F, static_cast<float>(texture.streamed_levels)));
}

LevelResult read_level(const Map& map, std::uint32_t texture, std::uint32_t level, const Input& texels) {
    const Texture& whole = map.textures.at(texture);
    if (level >= whole.levels.count) {
        throw std::out_of_range("the texture has no such level");
    }
    const auto [offset, stored_size, crc] = map.texture_levels[whole.levels.first + level];
    const auto failure = [&](const std::string& reason) {
        return LevelResult{.error = "level " + std::to_string(level) + " of the texture '" +
                                    std::string(map.text(whole.name)) + "' is lost: " + reason};
    };
    if (offset + stored_size > texels.size) {
        return failure("the map was loaded without its texels");
    }
    try {
        std::string stored = texels.read(offset, stored_size);
        if (crc_of(stored) != crc) {
            return failure("it fails its checksum");
        }
        const std::uint64_t size = level_size(whole, level).bytes;
        return {stored_size < size ? inflated(stored, size, "it") : std::move(stored)};
    } catch (const Damaged& damage) {
        return failure(damage.what());
    } catch (const std::bad_alloc&) {
        return failure("it does not fit in memory");
    }
}

LevelResult read_level(const Map& map, std::uint32_t texture, std::uint32_t level) {
    return read_level(map, texture, level, input_of(map.texels));
}

std::string store_level(std::string_view bytes, Compression compression) {
    std::string packed = compression == Compression::zlib ? deflated(bytes) : std::string();
    return packed.empty() ? std::string(bytes) : std::move(packed);
}

void append_level(Map& map, std::string_view stored) {
    map.texture_levels.push_back({map.texels.size(), static_cast<std::uint32_t>(stored.size()), crc_of(stored)});
    map.texels += stored;
}

}  // namespace bmap
