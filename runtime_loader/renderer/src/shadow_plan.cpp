#include "shadow_plan.hpp"

#include <algorithm>
#include <bit>

#include "draw_list.hpp"

namespace renderer {
namespace {

/// In texels.
constexpr int kSmallestMap = 64;
constexpr int kLargestMap = 2048;

/// A map is made for a picture that is at least this many pixels high.
constexpr double kLeastHeight = 256;

/// The size at which a texel is about as wide as a pixel or two. It also ranks the lights.
double wanted_size(const Shadow& shadow, const Frame& frame) {
    // By kind. One layer has to cover more than a side of a cube does.
    constexpr std::array kDetail{1.0, 3.0, 2.0};
    const double radius = shadow.volume.bounds.radius();
    const double away = length(difference(shadow.volume.bounds.centre, frame.view.eye));
    // Far from the source of a large light, texels are still no more than a few units wide.
    const double near_size = std::max({kLeastHeight, static_cast<double>(frame.height), std::min(away, radius)});
    return kDetail[static_cast<std::size_t>(shadow.kind)] * near_size * (away > radius ? radius / away : 1);
}

}  // namespace

bool has_casters_that_spare_themselves(const bmap::Map& map) {
    return std::ranges::any_of(map.materials, [&](const bmap::Material& material) {
        return !shadows_itself(material) && casts_shadows(map, material);
    });
}

ShadowPlanner::ShadowPlanner(const loader::World& world)
    : world_(world), copies_(has_casters_that_spare_themselves(world.map()) ? 2 : 1) {
    for (const bmap::Light& light : world.map().lights) {
        bmap::find_chunks(world.map(), bmap::volume_of(light).bounds, chunks_.emplace_back());
    }
}

bool ShadowPlanner::may_be_seen(const Shadow& shadow, const bmap::Point& eye) const {
    const std::int32_t from = world_.locate(eye).chunk;
    return !world_.has_visibility_at(eye) || shadow.light == Shadow::kFlashlight ||
           std::ranges::any_of(chunks_[shadow.light], [&](std::uint32_t chunk) {
               return world_.may_see(from, static_cast<std::int32_t>(chunk));
           });
}

void ShadowPlanner::share_budget(std::span<Shadow> shadows, const Frame& frame) const {
    std::vector<Shadow*> ranked;
    for (Shadow& shadow : shadows) {
        if (may_be_seen(shadow, frame.view.eye)) {
            const double wanted = std::clamp<double>(wanted_size(shadow, frame), kSmallestMap, kLargestMap);
            shadow.size = static_cast<int>(std::bit_floor(static_cast<unsigned>(wanted)));
            shadow.layers = shadow_layers(shadow.kind, shadow.volume, shadow.size, frame.view.eye);
            ranked.push_back(&shadow);
        }
    }
    // A parallel light comes first, since it cannot be traced.
    std::ranges::stable_sort(ranked, std::greater{}, [&](const Shadow* shadow) {
        return std::pair{shadow->kind == bmap::Light::Kind::parallel, wanted_size(*shadow, frame)};
    });

    const auto bytes_of = [&](const Shadow* shadow) {
        return copies_ * shadow->layers.size() * shadow->size * shadow->size * Shadow::kTexelBytes;
    };
    std::size_t bytes = 0;
    for (const Shadow* shadow : ranked) {
        bytes += bytes_of(shadow);
    }
    for (int size = kLargestMap; size >= kSmallestMap; size /= 2) {
        for (Shadow* shadow : ranked | std::views::reverse) {
            if (bytes > frame.shadow_budget && shadow->size == size) {
                bytes -= bytes_of(shadow);
                shadow->size = size > kSmallestMap ? size / 2 : 0;
                shadow->layers = shadow->size > 0
                                     ? shadow_layers(shadow->kind, shadow->volume, shadow->size, frame.view.eye)
                                     : std::vector<ShadowLayer>{};
                bytes += bytes_of(shadow);
            }
        }
    }
}

}  // namespace renderer
