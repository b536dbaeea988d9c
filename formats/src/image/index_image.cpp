#include "formats/index_image.hpp"

#include <algorithm>

#include "readers.hpp"

namespace formats {
namespace {

constexpr const char* kNotIndexed = "the image does not have 8 bits to a pixel; save it with 256 colours";

IndexImage read_pcx_indices(std::string_view bytes) {
    constexpr std::size_t kHeaderSize = 128;
    constexpr std::uint8_t kRunMark = 0xC0;
    if (bytes.size() < kHeaderSize) {
        throw ImageError(kEndsInHeader);
    }
    const auto word = [&](std::size_t at) { return static_cast<std::uint32_t>(little_endian(&bytes[at], 2)); };
    if (bytes[3] != 8 || bytes[65] != 1) {
        throw ImageError(kNotIndexed);
    }
    IndexImage image{(word(8) + 1 - word(4)) & 0xFFFFU, (word(10) + 1 - word(6)) & 0xFFFFU};
    check_image_size(image.width, image.height);
    const std::size_t stride = std::max(word(66), image.width);
    std::size_t at = kHeaderSize;
    const auto next = [&] {
        if (at == bytes.size()) {
            throw ImageError(kEndsInPixels);
        }
        return static_cast<std::uint8_t>(bytes[at++]);
    };
    const std::size_t count = stride * image.height;
    for (std::size_t pixel = 0; pixel < count;) {
        const std::uint8_t first = next();
        const bool is_run = first >= kRunMark && bytes[2] != 0;
        const std::uint8_t index = is_run ? next() : first;
        for (const std::size_t end = std::min(pixel + (is_run ? first - kRunMark : 1), count); pixel < end; ++pixel) {
            if (pixel % stride < image.width) {
                image.indices.push_back(index);
            }
        }
    }
    return image;
}

IndexImage read_bmp_indices(std::string_view bytes) {
    constexpr std::size_t kHeaderSize = 54;
    if (bytes.size() < kHeaderSize) {
        throw ImageError(kEndsInHeader);
    }
    const auto number = [&](std::size_t at) { return static_cast<std::uint32_t>(little_endian(&bytes[at], 4)); };
    if (little_endian(&bytes[28], 2) != 8) {
        throw ImageError(kNotIndexed);
    }
    if (number(30) != 0) {
        throw ImageError("the image is compressed; save it without RLE");
    }
    const bool starts_at_top = static_cast<std::int32_t>(number(22)) < 0;
    IndexImage image{number(18), starts_at_top ? 0 - number(22) : number(22)};
    check_image_size(image.width, image.height);
    const std::size_t stride = (std::size_t{image.width} + 3) / 4 * 4;
    if (number(10) + stride * image.height > bytes.size()) {
        throw ImageError(kEndsInPixels);
    }
    for (std::size_t y = 0; y < image.height; ++y) {
        const std::string_view row =
            bytes.substr(number(10) + stride * (starts_at_top ? y : image.height - 1 - y), image.width);
        image.indices.insert(image.indices.end(), row.begin(), row.end());
    }
    return image;
}

}  // namespace

bool is_index_image(std::string_view bytes) {
    return bytes.starts_with("BM") || (bytes.size() > 3 && bytes[0] == '\x0a' && bytes[1] >= 2 && bytes[1] <= 5);
}

IndexImage read_index_image(std::string_view bytes) {
    if (!is_index_image(bytes)) {
        return {.error = "the file does not start as a .pcx or a .bmp file does"};
    }
    try {
        return bytes.starts_with("BM") ? read_bmp_indices(bytes) : read_pcx_indices(bytes);
    } catch (const ImageError& error) {
        return {.error = error.what()};
    }
}

}  // namespace formats
