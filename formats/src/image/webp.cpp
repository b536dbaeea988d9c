#include <webp/decode.h>

#include "readers.hpp"

namespace formats {

void read_webp(std::string_view bytes, ImageReading& reading) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    WebPBitstreamFeatures features{};
    if (const VP8StatusCode status = WebPGetFeatures(data, bytes.size(), &features); status != VP8_STATUS_OK) {
        throw ImageError(status == VP8_STATUS_NOT_ENOUGH_DATA ? kEndsInHeader : "the file has no valid WebP header");
    }
    if (features.has_animation != 0) {
        throw ImageError("the file is an animation; save it as a still image");
    }
    const ImageSize size{static_cast<std::uint32_t>(features.width), static_cast<std::uint32_t>(features.height)};
    check_image_size(size.width, size.height);
    if (!reading.start(size)) {
        return;
    }
    std::vector<Rgba>& pixels = reading.faces[0].pixels;
    if (WebPDecodeRGBAInto(data, bytes.size(), reinterpret_cast<std::uint8_t*>(pixels.data()),
                           pixels.size() * sizeof(Rgba), features.width * static_cast<int>(sizeof(Rgba))) == nullptr) {
        throw ImageError("the file's pixels are damaged, or end too soon");
    }
}

}  // namespace formats
