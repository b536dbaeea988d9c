#include "textures/image_operations.hpp"

#include "formats/bmap_baked_light.hpp"
#include "formats/hdr_image.hpp"

namespace bspc::textures {
namespace {

/// The mean of the finest texels under one texel of a level that is `width` by `height`.
bmap::Rgb mean_light(const Image& finest, std::size_t x, std::size_t y, std::size_t width, std::size_t height) {
    std::array<double, 3> sum{};
    double count = 0;
    for (std::size_t row = y * finest.height / height; row < (y + 1) * finest.height / height; ++row) {
        for (std::size_t column = x * finest.width / width; column < (x + 1) * finest.width / width; ++column) {
            std::ranges::transform(sum, formats::light_of(finest.at(column, row)), sum.begin(), std::plus{});
            ++count;
        }
    }
    return {static_cast<float>(sum[0] / count), static_cast<float>(sum[1] / count), static_cast<float>(sum[2] / count)};
}

}  // namespace

std::vector<std::vector<std::uint8_t>> hdr_levels(const Faces& faces) {
    std::vector<std::vector<std::uint8_t>> levels;
    for (int level = 0; std::max(faces[0].width, faces[0].height) >> level > 0; ++level) {
        const std::size_t width = std::max(faces[0].width >> level, 1U);
        const std::size_t height = std::max(faces[0].height >> level, 1U);
        std::vector<std::uint8_t>& bytes = levels.emplace_back();
        for (const Image& face : faces) {
            for (std::size_t texel = 0; texel < width * height; ++texel) {
                const bmap::PackedLight light =
                    bmap::pack_light(mean_light(face, texel % width, texel / width, width, height));
                for (const int shift : {0, 8, 16, 24}) {
                    bytes.push_back(static_cast<std::uint8_t>(light >> shift));
                }
            }
        }
    }
    return levels;
}

}  // namespace bspc::textures
