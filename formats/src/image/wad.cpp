#include "formats/wad.hpp"

#include <algorithm>
#include <array>

#include "readers.hpp"

namespace formats {
namespace {

constexpr std::size_t kWadColors = kPaletteBytes / 3;
constexpr std::size_t kFirstFullbright = 224;
constexpr std::size_t kClearColor = 255;

struct WadEntry {
    static constexpr std::size_t kSize = 32;

    std::uint64_t offset;
    std::uint64_t size;
    char type;
    bool is_compressed;
    std::string_view name;

    explicit WadEntry(std::string_view bytes)
        : offset(little_endian(&bytes.front(), 4)),
          size(little_endian(&bytes[4], 4)),
          type(bytes[12]),
          is_compressed(bytes[13] != 0),
          name(padded_text(bytes.substr(16, 16))) {}

    /// Quake's type is D and Half-Life's is C, but tools mix them up.
    [[nodiscard]] bool is_texture() const { return type == 'C' || type == 'D'; }
    [[nodiscard]] bool is_palette() const { return type == '@' && size == kPaletteBytes && !is_compressed; }
};

/// Only the end of the file bounds a texture, since some tools state too small a size for it.
WadTexture read_wad_texture(std::string_view bytes, const WadEntry& entry, bool has_palette) {
    constexpr std::size_t kMipHeaderSize = 40;
    const auto range = [&](std::uint64_t offset, std::uint64_t count) {
        if (!holds_range(bytes, entry.offset + offset, count)) {
            throw ImageError("the file ends before the texture does");
        }
        return bytes.substr(entry.offset + offset, count);
    };
    if (entry.is_compressed) {
        throw ImageError("it is compressed, which no engine reads");
    }
    const std::string_view header = range(0, kMipHeaderSize);
    const auto number = [&](std::size_t at) { return static_cast<std::uint32_t>(little_endian(&header[at], 4)); };
    WadTexture texture{entry.name, number(16), number(20)};
    check_image_size(texture.width, texture.height);
    if (number(24) < kMipHeaderSize) {
        throw ImageError("it has a name and a size, but no texels");
    }
    texture.texels = range(number(24), std::uint64_t{texture.width} * texture.height);
    if (has_palette) {
        // It follows the fourth level.
        const std::uint64_t start = number(36) + std::uint64_t{texture.width / 8} * (texture.height / 8);
        const std::uint64_t count = little_endian(&range(start, 2).front(), 2);
        texture.palette = range(start + 2, 3 * std::clamp<std::uint64_t>(count, 1, kWadColors));
    }
    return texture;
}

std::string_view wad_directory(std::string_view bytes) {
    constexpr std::size_t kWadHeaderSize = 12;
    check_is_saved_file(bytes);
    if (bytes.starts_with("IWAD") || bytes.starts_with("PWAD")) {
        throw ImageError("it is one of Doom's wads, not a WAD2 or WAD3 file of textures");
    }
    if (!bytes.starts_with("WAD2") && !bytes.starts_with("WAD3")) {
        throw ImageError("the file does not start as a WAD2 or WAD3 file does");
    }
    if (bytes.size() < kWadHeaderSize) {
        throw ImageError(kEndsInHeader);
    }
    const std::uint64_t count = little_endian(&bytes[4], 4);
    const std::uint64_t offset = little_endian(&bytes[8], 4);
    if (count > kMostWadEntries) {
        throw ImageError("it has " + std::to_string(count) + " entries; the limit is " +
                         std::to_string(kMostWadEntries));
    }
    if (!holds_range(bytes, offset, count * WadEntry::kSize)) {
        throw ImageError("the file ends before its list of textures does");
    }
    return bytes.substr(offset, count * WadEntry::kSize);
}

/// Quake's palette is 16 ramps of 16 colours. The first eight grow lighter, and the next six darker.
Rgba grey_for(std::size_t color) {
    const std::size_t step = color >= 128 && color < kFirstFullbright ? 15 - color % 16 : color % 16;
    const auto grey = static_cast<std::uint8_t>(color >= kFirstFullbright ? 100 + 10 * step : 8 + 10 * step);
    return {grey, grey, grey, 255};
}

bool is_clear(const WadTexture& texture, std::size_t color) {
    return color == kClearColor && texture.name.starts_with('{');
}

/// Of the texels that are not clear.
Rgba mean_color(const WadTexture& texture, const std::array<Rgba, kWadColors>& palette) {
    std::array<std::uint64_t, 3> sums{};
    std::uint64_t count = 0;
    for (const char texel : texture.texels) {
        if (const auto color = static_cast<std::uint8_t>(texel); color != kClearColor) {
            std::ranges::transform(sums, palette[color], sums.begin(), std::plus());
            ++count;
        }
    }
    const auto mean = [&](std::size_t i) { return static_cast<std::uint8_t>(count == 0 ? 0 : sums[i] / count); };
    return {mean(0), mean(1), mean(2), 0};
}

}  // namespace

bool WadTexture::has_fullbrights() const {
    return palette.empty() && std::ranges::any_of(texels, [&](std::uint8_t color) {
               return color >= kFirstFullbright && !is_clear(*this, color);
           });
}

Wad read_wad(std::string_view bytes) {
    Wad wad;
    std::string_view directory;
    try {
        directory = wad_directory(bytes);
    } catch (const ImageError& error) {
        return {.error = error.what()};
    }
    const bool is_wad3 = bytes[3] == '3';
    std::size_t damaged = 0;
    for (std::size_t index = 0; index < directory.size() / WadEntry::kSize; ++index) {
        const WadEntry entry(directory.substr(index * WadEntry::kSize));
        try {
            if (entry.is_texture()) {
                wad.textures.push_back(read_wad_texture(bytes, entry, is_wad3));
            } else if (!is_wad3 && entry.is_palette() && holds_range(bytes, entry.offset, kPaletteBytes)) {
                wad.palette = bytes.substr(entry.offset, kPaletteBytes);
            }
        } catch (const ImageError& error) {
            if (damaged++ == 0) {
                wad.error = "entry " + std::to_string(index + 1) + ": " + error.what();
            }
        }
    }
    if (damaged > 1) {
        wad.error += " (and " + std::to_string(damaged - 1) + " more)";
    }
    return wad;
}

std::optional<WadTexture> read_wal(std::string_view bytes, std::string_view colormap) {
    constexpr std::size_t kWalHeaderSize = 100;
    if (bytes.size() < kWalHeaderSize || colormap.size() < kPaletteBytes) {
        return std::nullopt;
    }
    const auto number = [&](std::size_t at) { return static_cast<std::uint32_t>(little_endian(&bytes[at], 4)); };
    const std::uint64_t count = std::uint64_t{number(32)} * number(36);
    if (count == 0 || count > kMostImagePixels || std::max(number(32), number(36)) > kLongestImageSide ||
        number(40) < kWalHeaderSize || !holds_range(bytes, number(40), count)) {
        return std::nullopt;
    }
    return WadTexture{"", number(32), number(36), bytes.substr(number(40), count),
                      colormap.substr(colormap.size() - kPaletteBytes)};
}

std::string to_tga(const WadTexture& texture, std::string_view shared_palette, WadColors colors) {
    const std::string_view stored = texture.palette.empty() ? shared_palette : texture.palette;
    std::array<Rgba, kWadColors> palette{};
    for (std::size_t color = 0; color < kWadColors; ++color) {
        palette[color] = stored.empty() ? grey_for(color) : Rgba{0, 0, 0, 255};
        if (holds_range(stored, 3 * color, 3)) {
            std::ranges::copy(stored.substr(3 * color, 3), palette[color].begin());
        }
        if (colors == WadColors::only_fullbright && (color < kFirstFullbright || !texture.palette.empty())) {
            palette[color][3] = 0;
        }
    }
    if (is_clear(texture, kClearColor)) {
        // Its own pink or blue would be filtered into the edges.
        palette[kClearColor] = mean_color(texture, palette);
    }
    // 256 colours of 32 bits, then texels of 8 bits from the top left.
    const auto byte = [](std::uint32_t value) { return static_cast<char>(value); };
    std::string file{0, 1, 1, 0, 0, 0, 1, 32, 0, 0, 0, 0};
    file += {byte(texture.width), byte(texture.width >> 8), byte(texture.height), byte(texture.height >> 8), 8, 0x28};
    for (const auto& [red, green, blue, alpha] : palette) {
        file += {byte(blue), byte(green), byte(red), byte(alpha)};
    }
    return file.append(texture.texels);
}

}  // namespace formats
