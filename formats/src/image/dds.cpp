// DirectDraw Surface files, with or without the DX10 header. Only the finest level of each face is read.

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>

#include "blocks.hpp"
#include "readers.hpp"

namespace formats {
namespace {

// Offsets from the start of the file.
constexpr std::size_t kHeight = 12;
constexpr std::size_t kWidth = 16;
constexpr std::size_t kLevels = 28;
constexpr std::size_t kFormatFlags = 80;
constexpr std::size_t kCode = 84;
constexpr std::size_t kBits = 88;
constexpr std::size_t kMasks = 92;
constexpr std::size_t kCapabilities = 112;
constexpr std::size_t kHeaderEnd = 128;
constexpr std::size_t kDxgiFormat = 128;
constexpr std::size_t kDxgiFlags = 136;
constexpr std::size_t kDxgiHeaderEnd = 148;

// Flags.
constexpr std::uint32_t kHasAlpha = 0x3;
constexpr std::uint32_t kHasCode = 0x4;
constexpr std::uint32_t kIsGrey = 0x20000;
constexpr std::uint32_t kIsCube = 0x200;
constexpr std::uint32_t kAllFaces = 0xfc00;
constexpr std::uint32_t kIsVolume = 0x200000;
constexpr std::uint32_t kDxgiIsCube = 0x4;

struct Encoding {
    std::size_t size = 0;                            ///< In bytes, of a block or else of a pixel.
    blocks::Block (*decode)(const char*) = nullptr;  ///< Null if there are no blocks.
    std::array<std::uint32_t, 4> masks{};

    [[nodiscard]] std::size_t level_size(std::size_t width, std::size_t height) const {
        return size * (decode != nullptr ? ((width + 3) / 4) * ((height + 3) / 4) : width * height);
    }
};

struct KnownEncoding {
    std::array<std::string_view, 2> codes;
    std::array<std::uint32_t, 2> dxgi_formats;  ///< Plain and sRGB.
    Encoding encoding;
};

constexpr std::array kEncodings{
    KnownEncoding{{"DXT1"}, {71, 72}, {8, blocks::bc1}},
    KnownEncoding{{"DXT2", "DXT3"}, {74, 75}, {16, blocks::bc2}},
    KnownEncoding{{"DXT4", "DXT5"}, {77, 78}, {16, blocks::bc3}},
    KnownEncoding{{"RXGB"}, {}, {16, blocks::rxgb}},
    KnownEncoding{{"ATI1", "BC4U"}, {80}, {8, blocks::bc4}},
    KnownEncoding{{"ATI2", "BC5U"}, {83}, {16, blocks::bc5}},
    KnownEncoding{{}, {98, 99}, {16, blocks::bc7}},
    KnownEncoding{{}, {28, 29}, {4, nullptr, {0xff, 0xff00, 0xff0000, 0xff000000}}},
    KnownEncoding{{}, {87, 91}, {4, nullptr, {0xff0000, 0xff00, 0xff, 0xff000000}}},
    KnownEncoding{{}, {88, 93}, {4, nullptr, {0xff0000, 0xff00, 0xff, 0}}},
    KnownEncoding{{}, {61}, {1, nullptr, {0xff, 0xff, 0xff, 0}}},
};

std::uint32_t field(std::string_view bytes, std::size_t offset) {
    if (bytes.size() < offset + 4) {
        throw ImageError(kEndsInHeader);
    }
    return static_cast<std::uint32_t>(little_endian(&bytes[offset], 4));
}

Encoding masked_encoding(std::string_view bytes) {
    const std::uint32_t flags = field(bytes, kFormatFlags);
    const std::uint32_t bits = field(bytes, kBits);
    Encoding encoding{bits / 8};
    for (std::size_t channel = 0; channel < ((flags & kHasAlpha) != 0 ? 4 : 3); ++channel) {
        const bool copies_red = (flags & kIsGrey) != 0 && channel < 3;
        encoding.masks[channel] = field(bytes, kMasks + (copies_red ? 0 : 4 * channel));
    }
    if (bits == 0 || bits > 32 || bits % 8 != 0 || std::ranges::max(encoding.masks) == 0) {
        throw ImageError("the header's pixel format, of " + std::to_string(bits) + " bits, is not one of colours");
    }
    return encoding;
}

Encoding coded_encoding(std::string_view bytes, bool has_dxgi_header) {
    const std::string_view code = bytes.substr(kCode, 4);
    const std::uint32_t dxgi_format = has_dxgi_header ? field(bytes, kDxgiFormat) : 0;
    for (const KnownEncoding& known : kEncodings) {
        if (std::ranges::count(known.codes, code) > 0 ||
            (dxgi_format != 0 && std::ranges::count(known.dxgi_formats, dxgi_format) > 0)) {
            return known.encoding;
        }
    }
    const bool is_text = std::ranges::all_of(code, [](char c) { return c >= ' ' && c <= '~'; });
    const std::string written = is_text ? "'" + std::string(code) + "'" : std::to_string(field(bytes, kCode));
    throw ImageError("bspc cannot read DDS format " +
                     (has_dxgi_header ? "DXGI " + std::to_string(dxgi_format) : written) +
                     "; save it as BC1 to BC5, BC7 or uncompressed");
}

void read_blocks(const char* bytes, const Encoding& encoding, Image& image) {
    for (std::size_t top = 0; top < image.height; top += 4) {
        for (std::size_t left = 0; left < image.width; left += 4, bytes += encoding.size) {
            const blocks::Block block = encoding.decode(bytes);
            for (std::size_t y = top; y < std::min<std::size_t>(top + 4, image.height); ++y) {
                std::copy_n(&block[4 * (y - top)], std::min<std::size_t>(4, image.width - left), &image.at(left, y));
            }
        }
    }
}

void read_masked(const char* bytes, const Encoding& encoding, Image& image) {
    for (Rgba& pixel : image.pixels) {
        const std::uint64_t value = little_endian(bytes, encoding.size);
        bytes += encoding.size;
        pixel = {0, 0, 0, 255};
        for (std::size_t channel = 0; channel < 4; ++channel) {
            if (const std::uint32_t mask = encoding.masks[channel]; mask != 0) {
                const int shift = std::countr_zero(mask);
                pixel[channel] = widen((value & mask) >> shift, mask >> shift);
            }
        }
    }
}

}  // namespace

void read_dds(std::string_view bytes, ImageReading& reading) {
    const std::uint32_t capabilities = field(bytes, kCapabilities);
    const bool has_code = (field(bytes, kFormatFlags) & kHasCode) != 0;
    const bool has_dxgi_header = has_code && bytes.substr(kCode, 4) == "DX10";
    const std::size_t start = has_dxgi_header ? kDxgiHeaderEnd : kHeaderEnd;
    if (bytes.size() < start) {
        throw ImageError(kEndsInHeader);
    }
    const Encoding encoding = has_code ? coded_encoding(bytes, has_dxgi_header) : masked_encoding(bytes);
    if ((capabilities & kIsVolume) != 0) {
        throw ImageError("the file holds a volume, not a picture or a cube map");
    }
    const bool is_dxgi_cube = has_dxgi_header && (field(bytes, kDxgiFlags) & kDxgiIsCube) != 0;
    const bool is_cube = is_dxgi_cube || (capabilities & kIsCube) != 0;
    if (is_cube && !is_dxgi_cube && (capabilities & kAllFaces) != kAllFaces) {
        throw ImageError("the cube map lacks some of its six faces");
    }
    const ImageSize size{field(bytes, kWidth), field(bytes, kHeight), is_cube ? 6U : 1U};
    check_image_size(size.width, size.height);

    // Each face is followed by its own coarser levels.
    const auto most_levels = static_cast<std::uint32_t>(std::bit_width(std::max(size.width, size.height)));
    std::size_t stride = 0;
    for (std::uint32_t level = 0; level < std::clamp(field(bytes, kLevels), 1U, most_levels); ++level) {
        stride += encoding.level_size(std::max(size.width >> level, 1U), std::max(size.height >> level, 1U));
    }
    if (bytes.size() < start + stride * (size.faces - 1) + encoding.level_size(size.width, size.height)) {
        throw ImageError(kEndsInPixels);
    }
    if (reading.start(size)) {
        const auto read_face = encoding.decode != nullptr ? read_blocks : read_masked;
        for (std::size_t face = 0; face < size.faces; ++face) {
            read_face(&bytes[start + face * stride], encoding, reading.faces[face]);
        }
    }
}

Image decode_blocks(std::string_view bytes, std::uint32_t width, std::uint32_t height, bool has_alpha) {
    const Encoding encoding = has_alpha ? Encoding{16, blocks::bc3} : Encoding{8, blocks::bc1};
    if (bytes.empty() || bytes.size() < encoding.level_size(width, height)) {
        throw std::invalid_argument("too few blocks for an image of that size");
    }
    Image image{width, height, std::vector<Rgba>(std::size_t{width} * height)};
    read_blocks(&bytes.front(), encoding, image);
    return image;
}

}  // namespace formats
