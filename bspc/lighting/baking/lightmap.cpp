#include "lighting/baking/lightmap.hpp"

#include <algorithm>

#include "decl/maths.hpp"

namespace bspc::baking {
namespace {

/// Four places in a texel, in texels from its middle. No two share a row or a column.
constexpr std::array<std::array<float, 2>, 4> kSubsamples{
    {{-0.125F, -0.375F}, {0.375F, -0.125F}, {0.125F, 0.375F}, {-0.375F, 0.125F}}};

bool is_at_an_edge(const Lattice& lattice, std::span<const DirectLight> lights, std::size_t index) {
    const auto light_at = [&](std::size_t luxel) {
        return brightness_of(lights[luxel].baked.light + lights[luxel].live);
    };
    const auto bends = [&](std::size_t side) {
        const std::uint32_t after = lattice.luxels[index].open_next(side);
        const std::uint32_t before = lattice.luxels[index].open_next(side + 1);
        const float own = light_at(index);
        const float one = after != kNoIndex ? light_at(after) : own;
        const float other = before != kNoIndex ? light_at(before) : own;
        // Light that only slopes needs no more samples.
        return std::abs(one + other - 2 * own) > 0.02F + 0.15F * std::max({own, one, other});
    };
    return bends(0) || bends(2);
}

}  // namespace

float clean_share(const Ambience& ambience, float openness) {
    const float closeness = std::max(1 - openness, 0.0F);
    return ambience.dirt > 0 ? std::max(1 - ambience.dirt * maths::pow(closeness, ambience.dirt_gain), 0.0F) : 1;
}

FinalLight combine(const DirectLight& direct, const Gathered& gathered, const Ambience& ambience,
                   const Color& minimum) {
    const float clean = clean_share(ambience, gathered.openness);
    FinalLight light{
        .bounced = clean * gathered.bounced.light,
        .live = direct.live + direct.fill,
        .gradient = clean * (direct.baked.gradient + gathered.direct.gradient + gathered.bounced.gradient)};
    light.direct =
        clean * (direct.baked.light + gathered.direct.light) + ambience.ambient + gathered.openness * ambience.flood;
    light.direct = light.direct.max(ambience.minimum.max(minimum).max(direct.minimum) - light.bounced).max(0);
    return light;
}

std::vector<Sample> samples_of(const BakeScene& scene, const Lattice& lattice) {
    return map_parallel(lattice.luxels, [&](const Luxel& luxel) {
        return Sample{luxel.eye, luxel.normal, scene.finishes[scene.lit.triangles[luxel.triangle].finish].is_two_sided};
    });
}

std::vector<DirectLight> light_luxels(const Lattice& lattice, std::span<const Sample> samples,
                                      const DirectLighter& lighter, BakeProgress& progress, double share) {
    std::vector<DirectLight> lights = lighter.shine(samples, Sources::all_but_far_glow, progress, share * 2 / 3);
    std::vector<std::size_t> edges;
    std::vector<Sample> more;
    for (std::size_t index = 0; index < lights.size(); ++index) {
        if (!is_at_an_edge(lattice, lights, index)) {
            continue;
        }
        edges.push_back(index);
        const Luxel& luxel = lattice.luxels[index];
        // Each lies between the luxel and two neighbours that it sees, and so is on its side of every wall.
        const auto step = [&](std::size_t side, float along) -> Vec3f {
            const std::uint32_t next = luxel.open_next(side + (along < 0 ? 1 : 0));
            return next != kNoIndex ? Vec3f(std::abs(along) * (lattice.luxels[next].eye - luxel.eye)) : Vec3f::Zero();
        };
        for (const auto& [s, t] : kSubsamples) {
            const Vec3f offset = step(0, s) + step(2, t);
            // A straight step would lead under a surface that curves away.
            more.emplace_back(samples[index]).eye += offset - std::min(offset.dot(luxel.normal), 0.0F) * luxel.normal;
        }
    }
    const std::vector<DirectLight> finer = lighter.shine(more, Sources::all_but_far_glow, progress, share / 3);
    for (std::size_t i = 0; i < edges.size(); ++i) {
        DirectLight mean;
        for (const DirectLight& part : std::span(finer).subspan(i * kSubsamples.size(), kSubsamples.size())) {
            mean.baked.add(part.baked, 1.0F / kSubsamples.size());
            mean.live += part.live / kSubsamples.size();
            mean.fill += part.fill / kSubsamples.size();
            mean.minimum += part.minimum / kSubsamples.size();
        }
        lights[edges[i]] = mean;
    }
    return lights;
}

std::vector<Color> coarsen(const Lattice& fine, std::span<const DirectLight> direct,
                           std::span<const CoarseBlend> blends, std::size_t coarse_luxels) {
    std::vector<Color> sums(coarse_luxels, Color::Zero());
    std::vector<float> weights(sums.size(), 1e-9F);
    for (std::size_t index = 0; index < direct.size(); ++index) {
        const Luxel& luxel = fine.luxels[index];
        // One on the rim of its island stands for half as much surface.
        float area = luxel.is_buried ? 0 : 1;
        for (const std::uint32_t next : luxel.next) {
            area *= next == kNoIndex ? 0.5F : 1;
        }
        for (const auto& [to, weight] : blends[index]) {
            sums[to] += area * weight * (direct[index].baked.light.max(0) + direct[index].live);
            weights[to] += area * weight;
        }
    }
    std::ranges::transform(sums, weights, sums.begin(),
                           [](const Color& sum, float weight) { return Color(sum / weight); });
    return sums;
}

Gathered blend_of(const CoarseBlend& blend, std::span<const Gathered> gathered) {
    Gathered sum;
    for (const auto& [from, weight] : blend) {
        sum.add(gathered[from], weight);
    }
    return sum;
}

std::vector<FinalLight> combine_luxels(const BakeScene& scene, const Lattice& fine, std::span<const DirectLight> direct,
                                       std::span<const CoarseBlend> blends, std::span<const Gathered> gathered) {
    std::vector<FinalLight> lights(direct.size());
    for_each_index(lights.size(), [&](std::size_t index) {
        const Receiver& receiver = scene.receivers[scene.lit.triangles[fine.luxels[index].triangle].receiver];
        lights[index] =
            combine(direct[index], blend_of(blends[index], gathered), scene.lights.ambience, receiver.minimum);
    });
    return lights;
}

}  // namespace bspc::baking
