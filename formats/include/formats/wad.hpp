#pragma once

// The texture wads of Quake (WAD2) and Half-Life (WAD3), and Quake 2's .wal files. No function here touches a file or
// shares state.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

/// Red, green and blue for each of 256 colours, as in gfx/palette.lmp.
inline constexpr std::size_t kPaletteBytes = 768;
inline constexpr std::size_t kMostWadEntries = 65536;

/// It points into the wad's bytes.
struct WadTexture {
    std::string_view name;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::string_view texels;   ///< A colour's number for each, row by row from the top left.
    std::string_view palette;  ///< Empty in a WAD2, whose textures share their game's palette.

    /// Whether any texel has one of the last 32 colours of a shared palette, which Quake draws unlit.
    [[nodiscard]] bool has_fullbrights() const;
};

/// The texts are clauses that do not name the file.
struct Wad {
    std::vector<WadTexture> textures;
    std::string_view palette;  ///< Some wads have a copy of their game's.
    std::string error;         ///< Why there are no textures, or why some are left out.
};

/// Reads only the directory and each texture's header.
Wad read_wad(std::string_view bytes);

/// A Quake 2 texture, with the palette that ends its game's pics/colormap.pcx. It points into both. Nothing if either
/// is damaged.
std::optional<WadTexture> read_wal(std::string_view bytes, std::string_view colormap);

enum class WadColors : std::uint8_t { all, only_fullbright };

/// The bytes of a TGA file of the texture. The last colour is clear if the texture's name starts with `{`.
/// `shared_palette` may be empty, and a texture with none of its own is then grey.
std::string to_tga(const WadTexture& texture, std::string_view shared_palette, WadColors colors);

}  // namespace formats
