#pragma once

// Writes the binary files of Quake and its kin.

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

namespace support {

/// Four bytes for each, the lowest first.
inline std::string words(std::initializer_list<std::size_t> values) {
    std::string bytes;
    for (const std::size_t value : values) {
        for (std::size_t shift = 0; shift < 32; shift += 8) {
            bytes += static_cast<char>(value >> shift);
        }
    }
    return bytes;
}

inline std::string padded(std::string text, std::size_t size) {
    text.resize(size);
    return text;
}

/// Colour N is red N, green 255 - N, and this blue.
inline std::string test_palette(std::uint8_t blue = 7) {
    std::string bytes;
    for (int color = 0; color < 256; ++color) {
        bytes += {static_cast<char>(color), static_cast<char>(255 - color), static_cast<char>(blue)};
    }
    return bytes;
}

struct WadImage {
    std::string name;
    /// The first texels. The rest repeat the last of these.
    std::vector<std::uint8_t> colors;
    std::size_t width = 16;
    std::size_t height = 8;
};

/// A WAD3 if it is given a palette, and otherwise a WAD2.
inline std::string wad_file(const std::vector<WadImage>& images, const std::string& palette = "") {
    std::string data;
    std::string directory;
    for (const auto& [name, colors, width, height] : images) {
        const std::size_t count = width * height;
        std::string texels(colors.begin(), colors.end());
        texels.resize(count * 85 / 64, texels.back());
        std::string lump = padded(name, 16);
        lump += words({width, height, 40, 40 + count, 40 + count * 5 / 4, 40 + count * 21 / 16});
        lump += texels;
        if (!palette.empty()) {
            lump += words({palette.size() / 3}).substr(0, 2);
            lump += palette;
        }
        directory += words({12 + data.size(), lump.size(), lump.size(), palette.empty() ? 0x44U : 0x43U});
        directory += padded(name, 16);
        data += lump;
    }
    return (palette.empty() ? "WAD2" : "WAD3") + words({images.size(), 12 + data.size()}) + data + directory;
}

inline std::string pak_file(const std::vector<std::pair<std::string, std::string>>& files) {
    std::string data;
    std::string directory;
    for (const auto& [name, bytes] : files) {
        directory += padded(name, 56);
        directory += words({12 + data.size(), bytes.size()});
        data += bytes;
    }
    return "PACK" + words({12 + data.size(), directory.size()}) + data + directory;
}

/// Each surface is a name and a shader, and is one triangle that faces up: (0 0), (0 16) and (32 0), at a height of its
/// number plus 10 times the frame's. There are two frames.
inline std::string md3_file(const std::vector<std::pair<std::string, std::string>>& surfaces) {
    std::string data;
    std::size_t height = 0;
    for (const auto& [name, shader] : surfaces) {
        data += "IDP3";
        data += padded(name, 64);
        data += words({0, 2, 1, 3, 1, 176, 108, 188, 212, 260});
        data += padded(shader, 68);
        data += words({0, 1, 2, 0, 0, 0, std::bit_cast<std::uint32_t>(0.25F), std::bit_cast<std::uint32_t>(1.0F), 0});
        for (const std::size_t z : {64 * height, 64 * (height + 10)}) {
            // The last vertex has a normal along +Y.
            data += words({0, z, std::size_t{1024} << 16, z, 2048, z | 0x40400000});
        }
        ++height;
    }
    return "IDP3" + words({15}) + padded("", 64) +
           words({0, 2, 0, surfaces.size(), 0, 108, 108, 108, 108 + data.size()}) + data;
}

}  // namespace support
