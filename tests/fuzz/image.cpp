#include "formats/image.hpp"

#include "formats/face_flags.hpp"
#include "formats/hdr_image.hpp"
#include "formats/index_image.hpp"
#include "fuzz/target.hpp"

namespace fuzz {
namespace {

/// Larger ones take no other path, and most of a second each.
constexpr std::size_t kMostPixels = 1 << 16;

bool run(std::string_view input) {
    const auto wal = formats::read_wal_header(input);
    require(!wal || (wal->width > 0 && wal->height > 0), "a .wal file has a size");
    if (const formats::IndexImage indexed = formats::read_index_image(input); indexed.error.empty()) {
        require(!indexed.indices.empty() && indexed.indices.size() == std::size_t{indexed.width} * indexed.height,
                "an index image has the size that its header gives");
        return true;
    }
    // The other formats are known by their first bytes.
    constexpr std::string_view kName = "a.tga";
    const std::optional<formats::ImageSize> size = formats::read_image_size(kName, input);
    if (size && std::size_t{size->width} * size->height > kMostPixels) {
        return true;
    }
    const bool is_hdr = formats::is_hdr_image(input);
    const formats::ImageResult result = is_hdr ? formats::read_hdr_image(input) : formats::read_image(kName, input);
    require(result.faces.empty() != result.error.empty(), "there are pixels or an error");
    for (const formats::Image& face : result.faces) {
        require(size && size->faces == result.faces.size() && size->width == face.width &&
                    size->height == face.height && face.pixels.size() == std::size_t{face.width} * face.height,
                "an image has the size that its header gives");
    }
    const formats::GreyImage grey = formats::read_grey_image(kName, input);
    require(grey.error.empty() == (result.error.empty() && !is_hdr) &&
                grey.levels.size() == std::size_t{grey.width} * grey.height,
            "any image but a .hdr can also be read as grey");
    return result.error.empty();
}

}  // namespace

const Target kImage{"image", run, mutate_bytes};

}  // namespace fuzz
