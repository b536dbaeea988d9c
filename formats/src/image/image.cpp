#include "formats/image.hpp"

#include <algorithm>

#include "readers.hpp"

namespace formats {
namespace {

struct Format {
    std::string_view mark;
    std::string_view extension;
    void (*read)(std::string_view, ImageReading&);
};

constexpr std::string_view kPngMark = "\x89PNG";

constexpr std::array kFormats{
    Format{kPngMark, ".png", read_png},         Format{kHdrMark, ".hdr", read_hdr_size},
    Format{"DDS ", ".dds", read_dds},           Format{"\xff\xd8\xff", ".jpg", read_jpeg},
    Format{"\xff\xd8\xff", ".jpeg", read_jpeg}, Format{"RIFF", ".webp", read_webp},
};

std::string lower_case_extension(std::string_view name) {
    const std::size_t dot = name.find_last_of("./\\");
    std::string extension(dot != std::string_view::npos && name[dot] == '.' ? name.substr(dot) : "");
    for (char& c : extension) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return extension;
}

void read(std::string_view name, std::string_view bytes, ImageReading& reading) {
    check_is_saved_file(bytes);
    for (const Format& format : kFormats) {
        if (bytes.starts_with(format.mark)) {
            format.read(bytes, reading);
            return;
        }
    }
    const std::string extension = lower_case_extension(name);
    if (std::ranges::count(kFormats, extension, &Format::extension) > 0) {
        throw ImageError("the file does not start as a " + extension + " file does");
    }
    if (extension != ".tga") {
        throw ImageError("bspc reads .dds, .jpg, .png, .tga and .webp images, not " +
                         (extension.empty() ? "files with no extension" : extension + " files"));
    }
    read_tga(bytes, reading);
}

}  // namespace

void check_is_saved_file(std::string_view bytes) {
    if (bytes.empty()) {
        throw ImageError("the file is empty");
    }
    if (bytes.starts_with("version https://git-lfs")) {
        throw ImageError("the file is a Git LFS pointer; run 'git lfs pull'");
    }
}

void check_image_size(std::uint32_t width, std::uint32_t height) {
    const std::string size = "the image is " + std::to_string(width) + " x " + std::to_string(height) + " pixels";
    if (width == 0 || height == 0) {
        throw ImageError(size);
    }
    if (std::max(width, height) > kLongestImageSide || std::size_t{width} * height > kMostImagePixels) {
        throw ImageError(size + "; the limit is " + std::to_string(kLongestImageSide) + " a side and " +
                         std::to_string(kMostImagePixels) + " in all");
    }
}

bool ImageReading::start(ImageSize checked) {
    size = checked;
    for (std::uint32_t face = 0; wants_pixels && face < size.faces; ++face) {
        faces.push_back({size.width, size.height, std::vector<Rgba>(std::size_t{size.width} * size.height)});
    }
    return wants_pixels;
}

ImageResult read_image(std::string_view name, std::string_view bytes) {
    ImageReading reading;
    try {
        read(name, bytes, reading);
    } catch (const ImageError& error) {
        return {.error = error.what()};
    }
    return {.faces = std::move(reading.faces)};
}

GreyImage read_grey_image(std::string_view name, std::string_view bytes) {
    ImageReading reading;
    try {
        if (bytes.starts_with(kPngMark)) {
            return read_grey_png(bytes);
        }
        read(name, bytes, reading);
    } catch (const ImageError& error) {
        return {.error = error.what()};
    }
    GreyImage image{reading.size.width, reading.size.height};
    std::ranges::transform(reading.faces[0].pixels, std::back_inserter(image.levels),
                           [](const Rgba& pixel) { return static_cast<std::uint16_t>(pixel[0] * 257); });
    return image;
}

std::optional<ImageSize> read_image_size(std::string_view name, std::string_view bytes) {
    ImageReading reading{.wants_pixels = false};
    try {
        read(name, bytes, reading);
    } catch (const ImageError&) {
        return std::nullopt;
    }
    return reading.size;
}

}  // namespace formats
