#include <charconv>
#include <cmath>
#include <span>

#include "formats/hdr_image.hpp"
#include "readers.hpp"

namespace formats {
namespace {

std::string_view take_line(std::string_view& bytes) {
    const std::size_t end = bytes.find('\n');
    if (end == std::string_view::npos) {
        throw ImageError(kEndsInHeader);
    }
    const std::string_view line = bytes.substr(0, end);
    bytes.remove_prefix(end + 1);
    return line.ends_with('\r') ? line.substr(0, end - 1) : line;
}

std::uint32_t take_side(std::string_view& line, std::string_view axis) {
    std::uint32_t side = 0;
    if (!line.starts_with(axis)) {
        throw ImageError("its rows do not run from the top left, as '-Y HEIGHT +X WIDTH' says");
    }
    line.remove_prefix(std::from_chars(line.data() + axis.size(), line.data() + line.size(), side).ptr - line.data());
    return side;
}

std::uint8_t take_byte(std::string_view& bytes) {
    if (bytes.empty()) {
        throw ImageError(kEndsInPixels);
    }
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    return byte;
}

/// A count above 128 repeats the next byte, and any other is followed by that many bytes.
void read_runs(std::string_view& bytes, std::span<Rgba> row, std::size_t channel) {
    while (!row.empty()) {
        const std::size_t code = take_byte(bytes);
        const bool repeats = code > 128;
        const std::size_t count = repeats ? code - 128 : code;
        if (count == 0 || count > row.size()) {
            throw ImageError("a run of pixels does not fit its row");
        }
        for (std::size_t x = 0; x < count; ++x) {
            row[x][channel] = repeats && x > 0 ? row[0][channel] : take_byte(bytes);
        }
        row = row.subspan(count);
    }
}

void read_hdr_row(std::string_view& bytes, std::span<Rgba> row) {
    const std::array<char, 4> mark{2, 2, static_cast<char>(row.size() >> 8), static_cast<char>(row.size())};
    if (bytes.starts_with(std::string_view(mark.data(), mark.size()))) {
        bytes.remove_prefix(mark.size());
        for (std::size_t channel = 0; channel < 4; ++channel) {
            read_runs(bytes, row, channel);
        }
        return;
    }
    for (Rgba& pixel : row) {
        pixel = {take_byte(bytes), take_byte(bytes), take_byte(bytes), take_byte(bytes)};
    }
}

ImageSize take_hdr_header(std::string_view& bytes) {
    for (std::string_view line = take_line(bytes); !line.empty(); line = take_line(bytes)) {
        if (line.starts_with("FORMAT=") && !line.starts_with("FORMAT=32-bit_rle_rgbe")) {
            throw ImageError("its colours are not red, green and blue");
        }
    }
    std::string_view line = take_line(bytes);
    const std::uint32_t height = take_side(line, "-Y ");
    const std::uint32_t width = take_side(line, " +X ");
    check_image_size(width, height);
    return {width, height};
}

}  // namespace

void read_hdr_size(std::string_view bytes, ImageReading& reading) {
    if (reading.wants_pixels) {
        throw ImageError("a .hdr image serves only as a stage's colours, with no image function");
    }
    reading.start(take_hdr_header(bytes));
}

bool is_hdr_image(std::string_view bytes) {
    return bytes.starts_with(kHdrMark);
}

ImageResult read_hdr_image(std::string_view bytes) {
    ImageReading reading;
    try {
        reading.start(take_hdr_header(bytes));
        Image& image = reading.faces[0];
        for (std::size_t y = 0; y < image.height; ++y) {
            read_hdr_row(bytes, {&image.at(0, y), image.width});
        }
    } catch (const ImageError& error) {
        return {.error = error.what()};
    }
    return {.faces = std::move(reading.faces)};
}

std::array<float, 3> light_of(const Rgba& pixel) {
    constexpr int kBias = 128 + 8;
    const auto channel = [&](std::size_t i) {
        return pixel[3] == 0 ? 0 : std::ldexp(static_cast<float>(pixel[i]), pixel[3] - kBias);
    };
    return {channel(0), channel(1), channel(2)};
}

}  // namespace formats
