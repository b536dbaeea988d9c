#include "lighting/baking/luxel_mender.hpp"

#include <algorithm>

namespace bspc::baking {
namespace {

float drawn_brightness(const FinalLight& light) {
    return brightness_of(light.direct + light.bounced);
}

/// Gives each buried luxel its open neighbours' mean, since a corner of its texel may still show.
void fill_buried(const Lattice& lattice, std::vector<FinalLight>& values) {
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Luxel& luxel = lattice.luxels[index];
        if (!luxel.is_buried) {
            continue;
        }
        FinalLight sum;
        float count = 0;
        for (const std::uint32_t next : luxel.next) {
            if (next != kNoIndex && !lattice.luxels[next].is_buried) {
                sum.add(values[next], 1);
                ++count;
            }
        }
        if (count > 0) {
            values[index] = {};
            values[index].add(sum, 1 / count);
        }
    }
}

/// Whether what parts a luxel from its neighbour on that side runs on past it, as a wall does and a post does not.
bool is_long_wall(const Lattice& lattice, const Luxel& luxel, std::size_t side) {
    const auto runs_on = [&](std::size_t across) {
        const std::uint32_t beside = luxel.open_next(across);
        return beside == kNoIndex || lattice.luxels[beside].open_next(side) == kNoIndex;
    };
    return luxel.next[side] != kNoIndex && luxel.open_next(side) == kNoIndex && runs_on(side ^ 2U) &&
           runs_on(side ^ 3U);
}

/// Where a wall that is thinner than a texel stands on an uncut surface, the filter reads across it. A luxel beside a
/// far darker room takes that room's light, so that none shines under the wall.
void darken_under_walls(const Lattice& lattice, std::vector<FinalLight>& lights) {
    constexpr float kFarDarker = 8;
    // Where the wall reaches nearly to the dark luxel, the bright one has no weight beyond it.
    constexpr std::uint8_t kLeastShowing = Luxel::kOpen / 50;
    std::vector<std::pair<std::size_t, FinalLight>> changes;
    for (std::size_t index = 0; index < lights.size(); ++index) {
        const Luxel& luxel = lattice.luxels[index];
        for (std::size_t side = 0; side < 4 && luxel.has_walls(); ++side) {
            const std::uint32_t next = luxel.next[side];
            if (is_long_wall(lattice, luxel, side) && !lattice.luxels[next].is_buried &&
                lattice.luxels[next].clear[side ^ 1U] > kLeastShowing &&
                drawn_brightness(lights[index]) > kFarDarker * drawn_brightness(lights[next])) {
                changes.emplace_back(index, lights[next]);
            }
        }
    }
    for (const auto& [index, light] : changes) {
        lights[index] = light;
    }
}

}  // namespace

LuxelMender::LuxelMender(const Lattice& lattice, std::span<const SmoothEdge> seams) : lattice_(lattice) {
    for (const auto& [triangles, ends] : seams) {
        const float texel_size = lattice.charts[lattice.chart_of[triangles[0]]].projection.texel_size;
        const int count = 1 + static_cast<int>(2 * (ends[1] - ends[0]).norm() / texel_size);
        for (int i = 0; i <= count; ++i) {
            const Vec3f point = ends[0] + (ends[1] - ends[0]) * (static_cast<float>(i) / static_cast<float>(count));
            Stitch& stitch = stitches_.emplace_back();
            std::ranges::copy(lattice.around(triangles[0], point), stitch.begin());
            std::ranges::transform(lattice.around(triangles[1], point), stitch.begin() + 4,
                                   [](WeightedLuxel each) { return WeightedLuxel{each.luxel, -each.weight}; });
        }
    }
}

std::vector<FinalLight> LuxelMender::mend(std::vector<FinalLight> lights) const {
    darken_under_walls(lattice_, lights);
    fill_buried(lattice_, lights);
    stitch_seams(lights);
    return lights;
}

/// Two islands have different texels, so their light differs a little along the edge between them. This moves their
/// luxels as little as makes both sides agree, by Kaczmarz's method.
void LuxelMender::stitch_seams(std::vector<FinalLight>& lights) const {
    constexpr int kSweeps = 24;
    constexpr float kUnseen = 1.0F / 512;
    const auto is_lit = [&](WeightedLuxel each) {
        return drawn_brightness(lights[each.luxel]) + brightness_of(lights[each.luxel].live) > 0;
    };
    // A style lights only a small part of most maps.
    std::vector<Stitch> lit;
    std::ranges::copy_if(stitches_, std::back_inserter(lit),
                         [&](const Stitch& stitch) { return std::ranges::any_of(stitch, is_lit); });
    const auto pull_together = [&](const Stitch& stitch) {
        FinalLight difference;
        float norm = 0;
        for (const auto& [luxel, weight] : stitch) {
            difference.add(lights[luxel], weight);
            norm += weight * weight;
        }
        if ((difference.direct.abs() + difference.bounced.abs() + difference.live.abs()).maxCoeff() < kUnseen) {
            return;
        }
        for (const auto& [luxel, weight] : stitch) {
            FinalLight& light = lights[luxel];
            light.add(difference, -weight / norm);
            light = {light.direct.max(0), light.bounced.max(0), light.live.max(0), light.gradient};
        }
    };
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
        std::ranges::for_each(lit, pull_together);
    }
}

}  // namespace bspc::baking
