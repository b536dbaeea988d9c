#include <csetjmp>
#include <cstdio>
#include <string>

// These need <cstdio> before them, and this order.
#include <jpeglib.h>

#include <jerror.h>

#include "readers.hpp"

namespace formats {
namespace {

class JpegDecoder {
public:
    JpegDecoder() {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = fail;
        errors_.emit_message = warn;
    }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

    ImageSize read_header(std::string_view bytes) {
        guarded(kEndsInHeader, [&] {
            jpeg_create_decompress(&jpeg_);
            jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()),
                         static_cast<std::uint32_t>(bytes.size()));
            jpeg_read_header(&jpeg_, TRUE);
        });
        check_image_size(jpeg_.image_width, jpeg_.image_height);
        return {jpeg_.image_width, jpeg_.image_height};
    }

    void read_pixels(Image& image) {
        const bool is_cmyk = jpeg_.out_color_space == JCS_CMYK;
        jpeg_.out_color_space = is_cmyk ? JCS_CMYK : JCS_EXT_RGBA;
        // The one method whose results are the same with any vector instructions.
        jpeg_.dct_method = JDCT_ISLOW;
        progress_.progress_monitor = count_scans;
        jpeg_.progress = &progress_;
        guarded(kEndsInPixels, [&] {
            jpeg_start_decompress(&jpeg_);
            while (jpeg_.output_scanline < image.height) {
                auto* row = reinterpret_cast<JSAMPROW>(&image.at(0, jpeg_.output_scanline));
                jpeg_read_scanlines(&jpeg_, &row, 1);
            }
        });
        if (is_cmyk) {
            // Stored as Photoshop does it, with 255 for no ink.
            for (Rgba& pixel : image.pixels) {
                const auto darkened = [&](int ink) { return static_cast<std::uint8_t>(ink * pixel[3] / 255); };
                pixel = {darkened(pixel[0]), darkened(pixel[1]), darkened(pixel[2]), 255};
            }
        }
    }

private:
    /// libjpeg leaves `work` by longjmp, so it must hold nothing that has a destructor.
    template <class Work>
    void guarded(const char* if_cut_short, const Work& work) {
        if (setjmp(escape_) != 0) {
            throw ImageError(is_cut_short_ ? if_cut_short : std::string("cannot decode it as JPEG: ") + reason_.data());
        }
        work();
    }

    [[noreturn]] static void fail(j_common_ptr jpeg) {
        auto& self = *static_cast<JpegDecoder*>(jpeg->client_data);
        jpeg->err->format_message(jpeg, self.reason_.data());
        std::longjmp(self.escape_, 1);
    }

    /// Each scan of a progressive file is a pass over every pixel, and may take only a few bytes. Encoders write ten.
    static void count_scans(j_common_ptr jpeg) {
        constexpr int kMostScans = 100;
        auto& self = *static_cast<JpegDecoder*>(jpeg->client_data);
        if (self.jpeg_.input_scan_number > kMostScans) {
            std::snprintf(self.reason_.data(), self.reason_.size(), "it has more than the limit of %d scans",
                          kMostScans);
            std::longjmp(self.escape_, 1);
        }
    }

    /// Where data is lost, libjpeg only warns and paints the rest grey. A file may lack its last marker and be whole.
    static void warn(j_common_ptr jpeg, int /*level*/) {
        auto& self = *static_cast<JpegDecoder*>(jpeg->client_data);
        const int code = jpeg->err->msg_code;
        self.is_cut_short_ = self.is_cut_short_ || code == JWRN_JPEG_EOF;
        if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC ||
            code == JWRN_BOGUS_PROGRESSION) {
            fail(jpeg);
        }
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf escape_{};
    std::array<char, JMSG_LENGTH_MAX> reason_{};
    bool is_cut_short_ = false;
};

}  // namespace

void read_jpeg(std::string_view bytes, ImageReading& reading) {
    JpegDecoder decoder;
    if (reading.start(decoder.read_header(bytes))) {
        decoder.read_pixels(reading.faces[0]);
    }
}

}  // namespace formats
