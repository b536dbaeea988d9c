#include "lighting/baking/walls.hpp"

#include <algorithm>
#include <numeric>

namespace bspc::baking {
namespace {

constexpr std::size_t kWallRun = 2048;
/// Of the bake, for each pass over a lattice.
constexpr double kWallShare = 0.012;

LightRay ray_between(const Luxel& from, const Luxel& to) {
    const float length = (to.eye - from.eye).norm();
    return {from.eye, (to.eye - from.eye) / std::max(length, 1e-6F), length};
}

}  // namespace

/// What a luxel meets on the way to its neighbours.
struct WallFinder::Surroundings {
    std::array<std::uint8_t, 4> clear = Luxel::kNoWalls;
    /// Just beyond the nearest wall that it sees from behind.
    std::optional<Vec3f> way_out;
};

bool WallFinder::is_wall(const Luxel& from, const Hit& hit) const {
    const Finish& finish = scene_.finishes[hit.finish];
    // A curved surface comes between its own luxels.
    return !finish.is_sky && !finish.cut_out &&
           (hit.triangle == kNoIndex || islands_.shell_of[hit.triangle] != islands_.shell_of[from.triangle]);
}

WallFinder::Surroundings WallFinder::surroundings_of(const Lattice& lattice, const Luxel& luxel,
                                                     std::span<const LightRay> rays, std::span<const Hit> hits) const {
    Surroundings found;
    float nearest = kEndless;
    for (std::size_t side = 0; side < 4; ++side) {
        const LightRay& ray = rays[side];
        const Hit& hit = hits[side];
        if (!is_wall(luxel, hit)) {
            continue;
        }
        const float share = lattice.share_toward(luxel, side, ray.origin + hit.distance * ray.direction);
        found.clear[side] = static_cast<std::uint8_t>(std::clamp(share, 0.0F, 1.0F) * (Luxel::kOpen - 1));
        if (hit.is_back && !scene_.finishes[hit.finish].is_two_sided && hit.distance < nearest) {
            nearest = hit.distance;
            found.way_out = ray.origin + std::min(nearest + 4 * kLift, ray.length) * ray.direction;
        }
    }
    return found;
}

std::vector<WallFinder::Surroundings> WallFinder::look_around(const Lattice& lattice,
                                                              std::span<const std::uint32_t> chosen) const {
    std::vector<Surroundings> found(chosen.size());
    progress_.for_each_run(kWallShare, chosen.size(), kWallRun, [&](std::size_t begin, std::size_t end) {
        std::vector<LightRay> rays;
        std::vector<Hit> hits;
        for (const std::uint32_t index : chosen.subspan(begin, end - begin)) {
            for (const std::uint32_t next : lattice.luxels[index].next) {
                rays.push_back(ray_between(lattice.luxels[index], lattice.luxels[next != kNoIndex ? next : index]));
            }
        }
        tracer_.find_hits(rays, hits);
        for (std::size_t i = begin; i < end; ++i) {
            found[i] = surroundings_of(lattice, lattice.luxels[chosen[i]], std::span(rays).subspan(4 * (i - begin)),
                                       std::span(hits).subspan(4 * (i - begin)));
        }
    });
    return found;
}

void WallFinder::mark_walls(Lattice& lattice) const {
    std::vector<std::uint32_t> chosen(lattice.luxels.size());
    std::iota(chosen.begin(), chosen.end(), 0U);
    const std::vector<Surroundings> first = look_around(lattice, chosen);
    chosen.clear();
    for (std::uint32_t index = 0; index < first.size(); ++index) {
        Luxel& luxel = lattice.luxels[index];
        luxel.clear = first[index].clear;
        if (first[index].way_out) {
            luxel.eye = *first[index].way_out;
            chosen.push_back(index);
            std::ranges::copy_if(luxel.next, std::back_inserter(chosen), [](auto next) { return next != kNoIndex; });
        }
    }
    sort_unique(chosen);
    const std::vector<Surroundings> second = look_around(lattice, chosen);
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        lattice.luxels[chosen[i]].clear = second[i].clear;
        lattice.luxels[chosen[i]].is_buried = second[i].way_out.has_value();
    }
}

std::vector<CoarseBlend> WallFinder::find_blends(const Lattice& fine, const Lattice& coarse) const {
    // So that a corner with no weight of its own serves if it is the only one in sight, and a hidden one if none is.
    constexpr float kLeastWeight = 1e-3F;
    constexpr float kHiddenShare = 1e-7F;
    std::vector<CoarseBlend> blends(fine.luxels.size());
    progress_.for_each_run(kWallShare, blends.size(), kWallRun, [&](std::size_t begin, std::size_t end) {
        std::vector<std::size_t> near_walls;
        std::vector<LightRay> rays;
        std::vector<Hit> hits;
        for (std::size_t index = begin; index < end; ++index) {
            const Luxel& luxel = fine.luxels[index];
            blends[index] = coarse.around(luxel.triangle, luxel.point);
            if (std::ranges::any_of(blends[index],
                                    [&](const WeightedLuxel& each) { return coarse.luxels[each.luxel].has_walls(); })) {
                near_walls.push_back(index);
                for (const WeightedLuxel& corner : blends[index]) {
                    rays.push_back(ray_between(luxel, coarse.luxels[corner.luxel]));
                }
            }
        }
        tracer_.find_hits(rays, hits);
        auto hit = hits.begin();
        for (const std::size_t index : near_walls) {
            for (WeightedLuxel& corner : blends[index]) {
                corner.weight =
                    (corner.weight + kLeastWeight) * (is_wall(fine.luxels[index], *hit++) ? kHiddenShare : 1);
            }
            const float sum = sum_of(blends[index], 0.0F, &WeightedLuxel::weight);
            for (WeightedLuxel& corner : blends[index]) {
                corner.weight /= sum;
            }
        }
    });
    return blends;
}

}  // namespace bspc::baking
