// libpng's simplified interface would apply gamma, which ruins normal maps, so reading uses the full one.

#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <string>

#include "readers.hpp"

namespace formats {
namespace {

/// Deflate cannot shrink data by more than this.
constexpr std::size_t kBestRatio = 1032;

class PngDecoder {
public:
    explicit PngDecoder(std::string_view bytes)
        : rest_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) {
            png_destroy_read_struct(&png_, nullptr, nullptr);
            throw std::bad_alloc();
        }
        png_set_read_fn(png_, this, supply);
    }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    ImageSize read_header() {
        guarded([&] {
            // Sizes are left to our own check, which has the better message.
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
            // Skips text, profiles and all else that cannot change a pixel.
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_read_info(png_, info_);
        });
        const ImageSize size{png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
        check_image_size(size.width, size.height);
        if (png_get_rowbytes(png_, info_) * size.height / kBestRatio > rest_.size()) {
            throw ImageError(kEndsInPixels);
        }
        return size;
    }

    /// Red, green, blue and alpha, each of 8 bits, or of 16 with the high byte first.
    void read_pixels(png_bytep pixels, bool is_deep) {
        if_cut_short_ = kEndsInPixels;
        guarded([&] {
            png_set_expand(png_);
            (is_deep ? png_set_expand_16 : png_set_scale_16)(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
            const int passes = png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
            for (int pass = 0; pass < passes; ++pass) {
                for (std::size_t y = 0; y < png_get_image_height(png_, info_); ++y) {
                    png_read_row(png_, pixels + y * png_get_rowbytes(png_, info_), nullptr);
                }
            }
        });
    }

private:
    /// libpng leaves `work` by longjmp, so it must hold nothing that has a destructor.
    template <class Work>
    void guarded(const Work& work) {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            throw ImageError(is_cut_short_ ? if_cut_short_ : std::string("the PNG data is damaged: ") + reason_.data());
        }
        work();
    }

    static void fail(png_structp png, png_const_charp reason) {
        auto& self = *static_cast<PngDecoder*>(png_get_error_ptr(png));
        std::snprintf(self.reason_.data(), self.reason_.size(), "%s", reason);
        png_longjmp(png, 1);
    }

    static void supply(png_structp png, png_bytep out, std::size_t count) {
        auto& self = *static_cast<PngDecoder*>(png_get_io_ptr(png));
        if (self.rest_.size() < count) {
            self.is_cut_short_ = true;
            png_longjmp(png, 1);
        }
        std::memcpy(out, self.rest_.data(), count);
        self.rest_.remove_prefix(count);
    }

    std::string_view rest_;
    std::array<char, 256> reason_{};
    bool is_cut_short_ = false;
    const char* if_cut_short_ = kEndsInHeader;
    png_structp png_;
    png_infop info_;
};

}  // namespace

void read_png(std::string_view bytes, ImageReading& reading) {
    PngDecoder decoder(bytes);
    if (reading.start(decoder.read_header())) {
        decoder.read_pixels(reinterpret_cast<png_bytep>(reading.faces[0].pixels.data()), false);
    }
}

GreyImage read_grey_png(std::string_view bytes) {
    constexpr std::size_t kPixelSize = 8;
    PngDecoder decoder(bytes);
    const ImageSize size = decoder.read_header();
    GreyImage image{size.width, size.height, std::vector<std::uint16_t>(std::size_t{size.width} * size.height)};
    std::vector<std::uint8_t> pixels(image.levels.size() * kPixelSize);
    decoder.read_pixels(pixels.data(), true);
    for (std::size_t i = 0; i < image.levels.size(); ++i) {
        image.levels[i] = static_cast<std::uint16_t>(pixels[i * kPixelSize] * 256 + pixels[i * kPixelSize + 1]);
    }
    return image;
}

std::string write_png(const Image& image) {
    if (image.pixels.empty() || image.pixels.size() != std::size_t{image.width} * image.height) {
        throw std::invalid_argument("an image's pixels must fill its width and height");
    }
    const bool is_opaque = std::ranges::all_of(image.pixels, [](const Rgba& pixel) { return pixel[3] == 255; });
    std::vector<std::uint8_t> samples;
    samples.reserve(image.pixels.size() * 4);
    for (const Rgba& pixel : image.pixels) {
        samples.insert(samples.end(), pixel.begin(), pixel.end() - (is_opaque ? 1 : 0));
    }

    png_image png{.version = PNG_IMAGE_VERSION, .width = image.width, .height = image.height};
    png.format = is_opaque ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, samples.data(), 0, nullptr) == 0) {
        throw std::invalid_argument(std::string("cannot make a PNG file: ") + png.message);
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace formats
