#include <algorithm>
#include <cmath>

#include "formats/bmap_sampling.hpp"

namespace bmap {

float level_of(double texels) {
    // The chords of log2 between powers of two lie at most 0.09 below it, and unlike it round alike everywhere.
    constexpr double kFewest = 1.0 / 16;
    constexpr double kMost = 0x1p30;
    int exponent = 0;
    const double fraction = std::frexp(texels > kFewest ? std::min(texels, kMost) : kFewest, &exponent);
    return static_cast<float>(std::floor((exponent - 2 + 2 * fraction) * 256) / 256);
}

double greatest_stretch(const std::array<Vector, 3>& axes) {
    // Gershgorin's bound on the greatest eigenvalue of their Gram matrix.
    double most = 0;
    for (const Vector& a : axes) {
        double sum = 0;
        for (const Vector& b : axes) {
            sum += std::abs(double{a[0]} * b[0] + double{a[1]} * b[1] + double{a[2]} * b[2]);
        }
        most = std::max(most, sum);
    }
    return std::sqrt(most);
}

void add_samplings(const Map& map, const Object& object, double stretch, double radius, std::vector<Sampling>& out) {
    // In units: twice what the culler adds to a radius and a distance, to cover its floats.
    constexpr double kRounding = 1.0 / 16;
    radius += kRounding;
    for (const std::uint32_t index : object.lods.indices()) {
        const Lod& lod = map.lods[index];
        const double start = index == object.lods.first ? 0 : lod.distance;
        double end = object.cull_distance.for_radius(radius);
        if (index + 1 < object.lods.end()) {
            end = std::min<double>(end, map.lods[index + 1].distance);
        }
        for (const MeshTexture& use : map.meshes[lod.mesh].textures.of(map.mesh_textures)) {
            const bool is_normal_map = (use.flags & MeshTexture::kNormalMap) != 0;
            const double farthest =
                (is_normal_map ? std::min(end, object.normal_map_distance.for_radius(radius)) : end) + kRounding;
            if (start <= farthest && stretch > 0) {
                out.push_back({use.texture, use.footprint / stretch, std::max(0.0, start - radius), farthest});
            }
        }
    }
}

}  // namespace bmap
