#pragma once

// Radiance's .hdr pictures, whose range is too wide for read_image().

#include "formats/image.hpp"

namespace formats {

/// By the first bytes.
bool is_hdr_image(std::string_view bytes);

/// One face, whose pixels are as the file has them: three mantissas and an exponent. The limits are read_image()'s.
ImageResult read_hdr_image(std::string_view bytes);

/// The linear red, green and blue of such a pixel.
std::array<float, 3> light_of(const Rgba& pixel);

}  // namespace formats
