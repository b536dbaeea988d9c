#include "textures/image_operations.hpp"

// stb_dxt.h uses memcpy without including this.
#include <cstring>

#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

namespace bspc::textures {
namespace {

void encode_block(const Image& image, std::size_t left, std::size_t top, TextureFormat format, std::uint8_t* out) {
    const std::size_t channels = format == TextureFormat::bc5 ? 2 : 4;
    alignas(std::uint32_t) std::array<std::uint8_t, 64> samples{};
    for (std::size_t i = 0; i < 16; ++i) {
        const Rgba& texel = image.at(std::min<std::size_t>(left + i % 4, image.width - 1),
                                     std::min<std::size_t>(top + i / 4, image.height - 1));
        // With two channels, the next texel overwrites the rest.
        std::memcpy(&samples[i * channels], texel.data(), texel.size());
    }
    if (format == TextureFormat::bc5) {
        stb_compress_bc5_block(out, samples.data());
    } else {
        stb_compress_dxt_block(out, samples.data(), format == TextureFormat::bc3 ? 1 : 0, STB_DXT_HIGHQUAL);
    }
}

}  // namespace

void encode(const Image& image, TextureFormat format, std::vector<std::uint8_t>& bytes) {
    std::size_t place = bytes.size();
    if (format == TextureFormat::rgba8) {
        bytes.resize(place + image.pixels.size() * sizeof(Rgba));
        std::memcpy(&bytes[place], image.pixels.data(), bytes.size() - place);
        return;
    }
    const std::size_t block_size = format == TextureFormat::bc1 ? 8 : 16;
    bytes.resize(place + block_size * ((image.width + 3) / 4) * ((image.height + 3) / 4));
    for (std::size_t top = 0; top < image.height; top += 4) {
        for (std::size_t left = 0; left < image.width; left += 4, place += block_size) {
            encode_block(image, left, top, format, &bytes[place]);
        }
    }
}

}  // namespace bspc::textures
