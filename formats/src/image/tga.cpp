// Truevision TGA 2.0. The footer and the extension area are ignored, as they are in the engines.

#include <algorithm>
#include <string>

#include "readers.hpp"

namespace formats {
namespace {

constexpr std::size_t kHeaderSize = 18;
constexpr std::size_t kLongestRun = 128;

enum class Kind : std::uint8_t { mapped = 1, color = 2, grey = 3 };

constexpr std::size_t bytes_for(std::uint32_t bits) {
    return (bits + 7) / 8;
}

constexpr bool is_color_depth(std::uint32_t bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

/// How the bytes of one pixel become a colour.
struct PixelFormat {
    Kind kind;
    std::uint32_t bits;
    bool has_alpha_bit;  ///< For 16 bits. A fourth byte is alpha whatever the header says, as in the engines.
    std::uint32_t first_index = 0;
    std::vector<Rgba> palette;

    [[nodiscard]] Rgba decode(const char* bytes) const {
        const auto byte = [&](int index) { return static_cast<std::uint8_t>(bytes[index]); };
        if (kind == Kind::grey) {
            return {byte(0), byte(0), byte(0), bits == 16 ? byte(1) : std::uint8_t{255}};
        }
        if (bits >= 24) {
            return {byte(2), byte(1), byte(0), bits == 32 ? byte(3) : std::uint8_t{255}};
        }
        const std::uint64_t value = little_endian(bytes, bytes_for(bits));
        if (kind == Kind::color) {
            return {widen(value >> 10 & 31, 31), widen(value >> 5 & 31, 31), widen(value & 31, 31),
                    widen(bits == 16 && has_alpha_bit ? value >> 15 : 1, 1)};
        }
        if (value < first_index || value - first_index >= palette.size()) {
            throw ImageError("a pixel has colour " + std::to_string(value) + ", which is not in the palette");
        }
        return palette[value - first_index];
    }
};

const char* take(std::string_view& bytes, std::size_t count, const char* otherwise) {
    if (bytes.size() < count) {
        throw ImageError(otherwise);
    }
    const char* taken = bytes.data();
    bytes.remove_prefix(count);
    return taken;
}

/// A packet may run on into the next row, which the format forbids and many writers do.
void read_pixels(std::string_view bytes, const PixelFormat& format, bool is_packed, std::vector<Rgba>& pixels) {
    const std::size_t size = bytes_for(format.bits);
    for (std::size_t done = 0; done < pixels.size();) {
        const auto packet = is_packed ? static_cast<std::uint8_t>(*take(bytes, 1, kEndsInPixels)) : 0U;
        const std::size_t count = std::min(is_packed ? packet % kLongestRun + 1 : pixels.size(), pixels.size() - done);
        if (packet >= kLongestRun) {
            std::fill_n(&pixels[done], count, format.decode(take(bytes, size, kEndsInPixels)));
        } else {
            const char* first = take(bytes, count * size, kEndsInPixels);
            for (std::size_t i = 0; i < count; ++i) {
                pixels[done + i] = format.decode(first + i * size);
            }
        }
        done += count;
    }
}

void start_at_top_left(Image& image, bool starts_at_top, bool starts_at_right) {
    for (std::size_t y = 0; !starts_at_top && y < image.height / 2; ++y) {
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.width, &image.at(0, image.height - 1 - y));
    }
    for (std::size_t y = 0; starts_at_right && y < image.height; ++y) {
        std::reverse(&image.at(0, y), &image.at(0, y) + image.width);
    }
}

}  // namespace

void read_tga(std::string_view bytes, ImageReading& reading) {
    const char* header = take(bytes, kHeaderSize, kEndsInHeader);
    const auto field = [&](std::size_t offset, std::size_t size) {
        return static_cast<std::uint32_t>(little_endian(header + offset, size));
    };
    const bool has_palette = field(1, 1) == 1;
    const std::uint32_t type = field(2, 1);
    const bool is_packed = type > 8;
    const std::uint32_t kind = is_packed ? type - 8 : type;
    if (field(1, 1) > 1 || kind < 1 || kind > 3) {
        throw ImageError("the file does not start as a .tga file does");
    }
    const std::uint32_t descriptor = field(17, 1);
    PixelFormat format{static_cast<Kind>(kind), field(16, 1), (descriptor & 15) != 0, field(3, 2)};
    if (format.kind == Kind::color ? !is_color_depth(format.bits) : format.bits != 8 && format.bits != 16) {
        throw ImageError("a TGA image of type " + std::to_string(type) + " cannot have " + std::to_string(format.bits) +
                         " bits a pixel");
    }
    const ImageSize size{field(12, 2), field(14, 2)};
    check_image_size(size.width, size.height);

    take(bytes, field(0, 1), kEndsInHeader);
    const PixelFormat entry{Kind::color, field(7, 1), format.has_alpha_bit};
    const std::size_t entries = has_palette ? field(5, 2) : 0;
    const char* palette = take(bytes, entries * bytes_for(entry.bits), "the file ends within its palette");
    if (format.kind == Kind::mapped) {
        if (entries == 0 || !is_color_depth(entry.bits)) {
            throw ImageError("the image needs a palette of 15, 16, 24 or 32 bits, and has none");
        }
        for (std::size_t index = 0; index < entries; ++index) {
            format.palette.push_back(entry.decode(palette + index * bytes_for(entry.bits)));
        }
    }

    if (bytes.size() / bytes_for(format.bits) * (is_packed ? kLongestRun : 1) < std::size_t{size.width} * size.height) {
        throw ImageError(kEndsInPixels);
    }
    if (reading.start(size)) {
        read_pixels(bytes, format, is_packed, reading.faces[0].pixels);
        start_at_top_left(reading.faces[0], (descriptor & 32) != 0, (descriptor & 16) != 0);
    }
}

}  // namespace formats
