#include "lighting/baking/gather.hpp"

#include <algorithm>
#include <numbers>

#include "decl/maths.hpp"

namespace bspc::baking {
namespace {

constexpr std::size_t kGatherRun = 256;
constexpr std::uint32_t kPhases = 4;
/// Bouncing ends once a bounce adds less than this share of the light.
constexpr double kSettled = 0.01;

/// Directions about +z, as dense as their cosine. They follow Sobol's sequence, so any run whose length is a power of
/// two, and that starts at a multiple of its length, is evenly spread.
std::vector<Vec3f> hemisphere_directions(std::uint32_t count) {
    std::vector<Vec3f> directions;
    for (std::uint32_t index = 0; index < count; ++index) {
        // The shifts keep directions off the axes and the horizon, and the first coordinate unbiased in every run.
        std::uint32_t first = 0x55555555U;
        std::uint32_t second = 0x2c9277b5U;
        for (std::uint32_t rest = index, bit = 1U << 31, row = bit; rest != 0; rest >>= 1, bit >>= 1, row ^= row >> 1) {
            first ^= (rest & 1U) * bit;
            second ^= (rest & 1U) * row;
        }
        const double squared_radius = std::ldexp(first, -32);
        const double angle = 2 * std::numbers::pi * std::ldexp(second, -32);
        directions.emplace_back(Vec3(std::sqrt(squared_radius) * maths::cos(angle),
                                     std::sqrt(squared_radius) * maths::sin(angle), std::sqrt(1 - squared_radius))
                                    .cast<float>());
    }
    return directions;
}

/// Its last column is the normal. It turns smoothly with that, but for one normal that faces hardly ever have.
Eigen::Matrix3f frame_of(const Vec3f& normal) {
    const Vec3f across = normal.cross(Vec3f(0.2673F, 0.5345F, 0.8018F));
    const Vec3f tangent = across.squaredNorm() > 1e-6F ? Vec3f(across.normalized()) : Vec3f(normal.unitOrthogonal());
    Eigen::Matrix3f frame;
    frame << tangent, normal.cross(tangent), normal;
    return frame;
}

/// Gives each luxel the mean of itself and of its neighbours' mean, along s and then along t. That is an equal share of
/// each phase.
template <class Value>
std::vector<Value> blend_phases(const Lattice& lattice, std::vector<Value> values) {
    std::vector<Value> blended(values.size());
    for (const std::size_t side : {0, 2}) {
        for_each_index(values.size(), [&](std::size_t index) {
            const auto usable = [&](std::size_t way) {
                const std::uint32_t next = lattice.luxels[index].open_next(way);
                return next != kNoIndex && !lattice.luxels[next].is_buried ? next : kNoIndex;
            };
            const std::uint32_t after =
                std::min(usable(side), usable(side + 1)) == kNoIndex ? static_cast<std::uint32_t>(index) : usable(side);
            const std::uint32_t before = usable(side + 1) != kNoIndex ? usable(side + 1) : after;
            Value sum;
            sum.add(values[index], 0.5F);
            sum.add(values[before], 0.25F);
            sum.add(values[after != kNoIndex ? after : before], 0.25F);
            blended[index] = sum;
        });
        values.swap(blended);
    }
    return values;
}

class Gatherer {
public:
    Gatherer(const BakeScene& scene, const Lattice& lattice, const Tracer& tracer, const Effort& effort)
        : scene_(scene),
          lattice_(lattice),
          tracer_(tracer),
          effort_(effort),
          directions_(hemisphere_directions(kPhases * effort.gather_rays)),
          sights_(lattice.luxels.size() * effort.bounce_rays),
          gathered_(lattice.luxels.size()) {}

    /// Traces the rays that are kept, and returns the sky's light as they show it.
    std::vector<Arrival> look(BakeProgress& progress, double share) {
        std::vector<Arrival> sky(gathered_.size());
        trace(0, effort_.bounce_rays, progress, share,
              [&](std::size_t luxel, std::uint32_t ray, const Sight& sight, const Vec3f& direction) {
                  sights_[luxel * effort_.bounce_rays + ray] = sight;
                  sky[luxel].light +=
                      sky_light(scene_.finishes[sight.finish], direction) / static_cast<float>(effort_.bounce_rays);
              });
        return blend_phases(lattice_, std::move(sky));
    }

    /// Returns the direct light with all but the last of its bounces.
    [[nodiscard]] std::vector<Color> bounce(const std::vector<Color>& direct) const {
        const auto total_of = [](const std::vector<Color>& lights) { return sum_of(lights, 0.0, brightness_of); };
        std::vector<Color> falling = direct;
        std::vector<Color> next(direct.size());
        double total = total_of(direct);
        for (int count = 1; count < effort_.most_bounces; ++count) {
            for_each_index(direct.size(), [&](std::size_t luxel) {
                Color sum = Color::Zero();
                for (const Sight& sight :
                     std::span(sights_).subspan(luxel * effort_.bounce_rays, effort_.bounce_rays)) {
                    sum += reflected(sight, luxel, falling);
                }
                next[luxel] = direct[luxel] + sum / static_cast<float>(effort_.bounce_rays);
            });
            falling.swap(next);
            if (const double before = std::exchange(total, total_of(falling)); total - before <= kSettled * total) {
                break;
            }
        }
        return falling;
    }

    std::vector<Gathered> gather(std::span<const Color> falling, BakeProgress& progress, double share) {
        const auto add = [&](std::size_t luxel, std::uint32_t /*ray*/, const Sight& sight, const Vec3f& direction) {
            const Finish& finish = scene_.finishes[sight.finish];
            const Color light = finish.is_sky ? sky_light(finish, direction) : reflected(sight, luxel, falling);
            // The rays are as dense as their cosine. One near the horizon must not decide the gradient alone.
            const float cosine = std::max(direction.dot(lattice_.luxels[luxel].normal), 0.25F);
            (finish.is_sky ? gathered_[luxel].direct : gathered_[luxel].bounced)
                .add({light, direction * (brightness_of(light) / cosine)}, 1 / static_cast<float>(effort_.gather_rays));
        };
        for_each_index(gathered_.size(), [&](std::size_t luxel) {
            const Eigen::Matrix3f frame = frame_of(lattice_.luxels[luxel].normal);
            for (std::uint32_t ray = 0; ray < effort_.bounce_rays; ++ray) {
                add(luxel, ray, sights_[luxel * effort_.bounce_rays + ray], frame * direction_of(luxel, ray));
            }
        });
        trace(effort_.bounce_rays, effort_.gather_rays, progress, share, add);
        return std::move(gathered_);
    }

private:
    [[nodiscard]] const Vec3f& direction_of(std::size_t luxel, std::uint32_t ray) const {
        return directions_[lattice_.luxels[luxel].phase * effort_.gather_rays + ray];
    }

    /// What has no lightmap is taken to be lit as the luxel that looks at it is.
    [[nodiscard]] Color reflected(const Sight& sight, std::size_t from, std::span<const Color> falling) const {
        return scene_.finishes[sight.finish].albedo * falling[sight.luxel != kNoIndex ? sight.luxel : from];
    }

    /// Traces each luxel's rays from `first` up to `last`, adds to its openness, and calls `take` with each.
    template <class Take>
    void trace(std::uint32_t first, std::uint32_t last, BakeProgress& progress, double share, const Take& take) {
        const float open_distance = scene_.lights.ambience.open_distance;
        progress.for_each_run(share, gathered_.size(), kGatherRun, [&](std::size_t begin, std::size_t end) {
            std::vector<LightRay> rays(last - first);
            std::vector<Hit> hits;
            for (std::size_t luxel = begin; luxel < end; ++luxel) {
                const Eigen::Matrix3f frame = frame_of(lattice_.luxels[luxel].normal);
                for (std::uint32_t ray = first; ray < last; ++ray) {
                    rays[ray - first] = {lattice_.luxels[luxel].eye, frame * direction_of(luxel, ray)};
                }
                tracer_.find_hits(rays, hits);
                for (std::uint32_t i = 0; i < rays.size(); ++i) {
                    take(luxel, first + i, sight_of(scene_, lattice_, rays[i], hits[i]), rays[i].direction);
                    const float open =
                        scene_.finishes[hits[i].finish].is_sky ? 1 : std::min(hits[i].distance / open_distance, 1.0F);
                    gathered_[luxel].openness += open / static_cast<float>(effort_.gather_rays);
                }
            }
        });
    }

    const BakeScene& scene_;
    const Lattice& lattice_;
    const Tracer& tracer_;
    const Effort& effort_;
    std::vector<Vec3f> directions_;
    std::vector<Sight> sights_;
    std::vector<Gathered> gathered_;
};

}  // namespace

Sight sight_of(const BakeScene& scene, const Lattice& lattice, const LightRay& ray, const Hit& hit) {
    if (hit.is_back) {
        const Finish& finish = scene.finishes[hit.finish];
        return {finish.is_two_sided ? hit.finish : Finish::kBlack, kNoIndex};
    }
    return {hit.finish, hit.triangle != kNoIndex
                            ? lattice.nearest(hit.triangle, ray.origin + hit.distance * ray.direction)
                            : kNoIndex};
}

Bounces gather_light(const BakeScene& scene, const Lattice& lattice, std::vector<Color> direct,
                     std::span<const DirectLight> far_glow, const Tracer& tracer, const Effort& effort,
                     BakeProgress& progress) {
    constexpr double kShare = 0.4;
    const double first_share = kShare * effort.bounce_rays / effort.gather_rays;
    Gatherer gatherer(scene, lattice, tracer, effort);
    const std::vector<Arrival> sky = gatherer.look(progress, first_share);
    for (std::size_t luxel = 0; luxel < direct.size(); ++luxel) {
        direct[luxel] += sky[luxel].light + far_glow[luxel].baked.light;
    }
    Bounces bounces{.falling = gatherer.bounce(direct)};
    bounces.gathered = gatherer.gather(bounces.falling, progress, kShare - first_share);
    for (std::size_t luxel = 0; luxel < direct.size(); ++luxel) {
        bounces.gathered[luxel].direct.add(far_glow[luxel].baked, 1);
    }
    bounces.gathered = blend_phases(lattice, std::move(bounces.gathered));
    return bounces;
}

}  // namespace bspc::baking
