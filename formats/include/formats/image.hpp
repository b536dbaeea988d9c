#pragma once

// Pictures from .png, .tga, .jpg, .webp and .dds files. No function here touches a file or shares state.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

/// Red, green, blue and alpha, as the file has them: no gamma or colour profile is applied.
using Rgba = std::array<std::uint8_t, 4>;

struct Image {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<Rgba> pixels;  ///< Row by row from the top left.

    [[nodiscard]] Rgba& at(std::size_t x, std::size_t y) { return pixels[y * width + x]; }
    [[nodiscard]] const Rgba& at(std::size_t x, std::size_t y) const { return pixels[y * width + x]; }
    bool operator==(const Image&) const = default;
};

/// Larger images are refused before memory is taken for them.
inline constexpr std::uint32_t kLongestImageSide = 16384;
inline constexpr std::size_t kMostImagePixels = std::size_t{8192} * 8192;

struct ImageResult {
    /// One, or a cube map's six in the order +X, -X, +Y, -Y, +Z, -Z, or none. None of them is empty.
    std::vector<Image> faces;
    std::string error;  ///< Why there are none, as a clause that does not name the file.
};

/// The first bytes pick the format. TGA has no such mark, so it goes by the name's extension.
ImageResult read_image(std::string_view name, std::string_view bytes);

/// From BC1 blocks, or with `has_alpha` from BC3 blocks. Throws std::invalid_argument if there are too few.
Image decode_blocks(std::string_view bytes, std::uint32_t width, std::uint32_t height, bool has_alpha);

struct GreyImage {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint16_t> levels;  ///< Row by row from the top left, with white at 65,535.
    std::string error;                  ///< As in ImageResult.
};

/// The grey or red channel. A PNG file keeps all of its 16 bits.
GreyImage read_grey_image(std::string_view name, std::string_view bytes);

struct ImageSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t faces = 1;
};

/// Reads only the header. Nothing if that is enough to refuse the file.
std::optional<ImageSize> read_image_size(std::string_view name, std::string_view bytes);

/// The bytes of a PNG file, with an alpha channel only if some pixel needs one. Throws std::invalid_argument if the
/// image is empty or its pixels do not match its size.
std::string write_png(const Image& image);

}  // namespace formats
