#pragma once

// Images whose pixels are numbers and not colours, such as those that choose a Quake 3 terrain's layers.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

struct IndexImage {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> indices;  ///< Into the file's palette, row by row from the top left.
    std::string error;                  ///< Why there are none, as a clause that does not name the file.
};

/// Whether the bytes start as a .pcx or a .bmp file does.
bool is_index_image(std::string_view bytes);

/// Reads either, if it has 8 bits to a pixel. The limits are those of formats/image.hpp.
IndexImage read_index_image(std::string_view bytes);

}  // namespace formats
