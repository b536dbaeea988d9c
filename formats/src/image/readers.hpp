#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "formats/image.hpp"
#include "little_endian.hpp"

namespace formats {

/// what() becomes ImageResult::error.
class ImageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline constexpr std::string_view kHdrMark = "#?R";

inline constexpr const char* kEndsInHeader = "the file ends within its header";
inline constexpr const char* kEndsInPixels = "the file ends before its last pixel";

/// Throws ImageError if the file is empty, or is what Git LFS leaves in the place of one.
void check_is_saved_file(std::string_view bytes);

/// Throws ImageError if the size is zero or over the limits.
void check_image_size(std::uint32_t width, std::uint32_t height);

/// What a reader fills in.
struct ImageReading {
    bool wants_pixels = true;
    ImageSize size;
    std::vector<Image> faces;

    /// Takes a size that has been checked, and makes room for the pixels. False if they are not wanted.
    bool start(ImageSize checked);
};

/// Scales a value from 0..most to 0..255.
constexpr std::uint8_t widen(std::uint64_t value, std::uint64_t most) {
    return static_cast<std::uint8_t>((value * 255 + most / 2) / most);
}

/// These throw ImageError.
void read_dds(std::string_view bytes, ImageReading& reading);
/// Refuses to give pixels.
void read_hdr_size(std::string_view bytes, ImageReading& reading);
void read_jpeg(std::string_view bytes, ImageReading& reading);
void read_png(std::string_view bytes, ImageReading& reading);
GreyImage read_grey_png(std::string_view bytes);
void read_tga(std::string_view bytes, ImageReading& reading);
void read_webp(std::string_view bytes, ImageReading& reading);

}  // namespace formats
