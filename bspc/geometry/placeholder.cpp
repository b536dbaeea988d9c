#include "geometry/meshes.hpp"

#include <utility>

namespace bspc {

formats::Model placeholder_box(const std::array<float, 3>& low, const std::array<float, 3>& high,
                               std::string material) {
    // Counter-clockwise from the image's bottom left.
    constexpr std::array<std::array<float, 2>, 4> kCorners{{{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
    formats::ModelPart part{.material = std::move(material)};
    for (std::size_t face = 0; face < 6; ++face) {
        const std::size_t out = face / 2;
        const bool is_high = face % 2 == 0;
        const std::size_t across = out == 0 ? 1 : 0;
        const std::size_t up = out == 2 ? 1 : 2;
        // X, Z, Y is the one order here that is left-handed.
        const bool runs_forward = is_high != (out == 1);
        const auto first = static_cast<std::uint32_t>(part.vertices.size());
        for (const auto& texture : kCorners) {
            formats::ModelVertex& vertex = part.vertices.emplace_back(formats::ModelVertex{.texture = texture});
            vertex.position[out] = (is_high ? high : low)[out];
            vertex.position[across] = ((texture[0] == 1) == runs_forward ? high : low)[across];
            vertex.position[up] = (texture[1] == 0 ? high : low)[up];
            vertex.normal[out] = is_high ? 1 : -1;
        }
        part.indices.insert(part.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    return {{std::move(part)}};
}

}  // namespace bspc
