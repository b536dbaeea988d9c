#include "lighting/baking/direct_light.hpp"

#include <algorithm>
#include <numbers>

#include "base/records.hpp"
#include "formats/bmap_light.hpp"
#include "lighting/baking/source_shapes.hpp"

namespace bspc::baking {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

/// Samples are lit in compact blocks, so that few sources reach each and their rays run side by side. Each task takes
/// a run of blocks.
constexpr std::size_t kBlockSize = 64;
constexpr std::size_t kRunSize = 32 * kBlockSize;

/// In units. Between these distances, a glowing surface's light passes from near to far.
constexpr float kNearGlow = 96;
constexpr float kFarGlow = 192;

Box3f bounds_of_samples(std::span<const Sample> samples, std::span<const std::uint32_t> chosen) {
    Box3f bounds;
    for (const std::uint32_t index : chosen) {
        bounds.extend(samples[index].eye);
    }
    return bounds;
}

/// Orders the samples so that each run of `size`, counted from the first, is compact.
void sort_into_runs(std::span<const Sample> samples, std::span<std::uint32_t> order, std::size_t size) {
    if (order.size() <= size) {
        return;
    }
    int axis = 0;
    bounds_of_samples(samples, order).sizes().maxCoeff(&axis);
    const std::size_t half = (order.size() / size + 1) / 2 * size;
    std::ranges::nth_element(order, order.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](std::uint32_t index) { return samples[index].eye[axis]; });
    sort_into_runs(samples, order.first(half), size);
    sort_into_runs(samples, order.subspan(half), size);
}

}  // namespace

/// Lights blocks of samples. Each source's light is worked out first, and kept where its ray then gets through.
class DirectLighter::Block {
public:
    Block(const DirectLighter& lighter, std::span<const Sample> samples, std::span<DirectLight> results)
        : lighter_(lighter), samples_(samples), results_(results) {}

    void light(std::span<const std::uint32_t> chosen, std::span<const PlacedLamp* const> lamps, Sources sources) {
        chosen_ = chosen;
        const SceneLights& lights = lighter_.scene_.lights;
        const Box3f bounds = bounds_of_samples(samples_, chosen);
        // A surface is made of many triangles, whose light adds up.
        const float faintest_glow = lights.model.faintest / 16;
        lighter_.emitters_.cut_for(bounds, sources == Sources::all_but_far_glow ? kFarGlow : kEndless, faintest_glow,
                                   nodes_);
        for (const EmitterNode* node : nodes_) {
            add_glow(*node, sources, faintest_glow / 4);
        }
        keep_unblocked();
        if (sources == Sources::far_glow) {
            return;
        }
        for (const PlacedLamp* lamp : lamps) {
            if (bounds.exteriorDistance(lamp->position) < lamp->reach) {
                add_lamp(*lamp);
                keep_unblocked();
            }
        }
        for (const Sun& sun : lighter_.suns_) {
            for (const std::uint32_t index : chosen) {
                add(index, sun.toward, kEndless, sun.color, sun.angle_share, Layer::baked);
            }
            keep_those_that_reach_the_sky(false);
        }
        for (const VolumeLight& light : lighter_.volumes_) {
            if (bounds.intersects(Box3f(light.bounds[0], light.bounds[1]))) {
                add_volume(light);
            }
        }
    }

private:
    enum class Layer : std::uint8_t { baked, live, live_through_walls, minimum };

    struct Pending {
        std::uint32_t sample;
        Layer layer;
        Arrival arrival;
    };

    /// Light that comes from the direction `toward`, and is `color` on a surface that faces it.
    void add(std::uint32_t index, const Vec3f& toward, float distance, const Color& color, float angle_share,
             Layer layer) {
        const Sample& sample = samples_[index];
        const float cosine = toward.dot(sample.normal);
        if (cosine > 0 || sample.is_two_sided) {
            const float share = layer == Layer::minimum ? 0 : angle_share;
            // Lamps are often put right on a surface.
            rays_.push_back({cosine > 0 ? sample.eye : Vec3f(sample.eye - 2 * kLift * sample.normal), toward,
                             distance - 2 * kLift});
            pending_.push_back({index,
                                layer,
                                {color * (1 - share + share * std::abs(cosine)),
                                 toward * std::copysign(share, cosine) * brightness_of(color)}});
        }
    }

    void add_lamp(const PlacedLamp& placed) {
        const Lamp& lamp = placed.lamp;
        for (const std::uint32_t index : chosen_) {
            const Sample& sample = samples_[index];
            const Vec3f way = placed.position - sample.eye;
            if (way.squaredNorm() >= placed.reach * placed.reach ||
                (way.dot(sample.normal) <= 0 && !sample.is_two_sided)) {
                continue;
            }
            const float distance = std::max(way.norm(), 1e-6F);
            const Vec3f toward = way / distance;
            const float value =
                value_of(lamp.falloff, distance) * (lamp.cone ? share_within(*lamp.cone, -toward, distance) : 1);
            if (value > 0) {
                add(index, toward, distance, value * lamp.color, lamp.angle_share,
                    lamp.is_minimum ? Layer::minimum : Layer::baked);
            }
        }
    }

    void add_glow(const EmitterNode& node, Sources sources, float faintest) {
        for (const std::uint32_t index : chosen_) {
            const Sample& sample = samples_[index];
            const Vec3f way = node.centre - sample.eye;
            const float height = -way.dot(node.normal);
            const float distance = way.norm();
            const float far = std::clamp((distance - kNearGlow) / (kFarGlow - kNearGlow), 0.0F, 1.0F);
            const float share = sources == Sources::all ? 1 : (sources == Sources::far_glow ? far : 1 - far);
            if (height <= 2 * kLift || share == 0) {
                continue;
            }
            Vec3f form = way * (height / (kPi * distance * distance * distance * distance));
            Vec3f target = node.target;
            Color color = node.power;
            if (node.emitter && distance < 3 * node.radius) {
                std::tie(form, target) = form_vector(node.emitter->corners, sample.eye, sample.normal);
                target += 2 * kLift * node.normal;
                color = node.emitter->radiance;
            }
            color *= share;
            if (const float factor = form.dot(sample.normal); factor * brightness_of(color) > faintest) {
                const float length = std::max((target - sample.eye).norm(), 1e-6F);
                rays_.push_back({sample.eye, (target - sample.eye) / length, length});
                pending_.push_back({index, Layer::baked, {factor * color, form * brightness_of(color)}});
            }
        }
    }

    void add_volume(const VolumeLight& light) {
        using enum VolumeLight::Spread;
        for (const std::uint32_t index : chosen_) {
            const Vec3f& eye = samples_[index].eye;
            const Color color = light.color * pattern_at(light, eye);
            if (light.spread == ambient) {
                results_[index].fill +=
                    color * bmap::ambient_share(to_floats(Vec3(samples_[index].normal.cast<double>())));
            } else if (color.maxCoeff() > 0) {
                const Vec3f way = light.is_parallel ? light.source : Vec3f(light.source - eye);
                const float distance = std::max(way.norm(), 1e-6F);
                add(index, way / distance, light.is_parallel ? way_out_of(light, eye, way) : distance, color, 1,
                    light.spread == shadowed ? Layer::live : Layer::live_through_walls);
            }
        }
        if (light.is_parallel) {
            keep_those_that_reach_the_sky(true);
        } else {
            keep_unblocked();
        }
    }

    void keep_unblocked() {
        lighter_.tracer_.find_blocked(rays_, blocked_);
        keep([&](std::size_t i) { return blocked_[i] == 0; });
    }

    void keep_those_that_reach_the_sky(bool or_nothing) {
        lighter_.tracer_.find_hits(rays_, hits_);
        keep([&](std::size_t i) {
            return hits_[i].finish == Finish::kVoid ? or_nothing : lighter_.scene_.finishes[hits_[i].finish].is_sky;
        });
    }

    template <class Arrives>
    void keep(const Arrives& arrives) {
        for (std::size_t i = 0; i < pending_.size(); ++i) {
            const auto& [sample, layer, arrival] = pending_[i];
            DirectLight& result = results_[sample];
            if (!arrives(i)) {
                result.fill += layer == Layer::live_through_walls ? arrival.light : Color::Zero();
            } else if (layer == Layer::baked) {
                result.baked.add(arrival, 1);
            } else if (layer == Layer::minimum) {
                result.minimum = result.minimum.max(arrival.light);
            } else {
                result.live += arrival.light;
            }
        }
        pending_.clear();
        rays_.clear();
    }

    const DirectLighter& lighter_;
    std::span<const Sample> samples_;
    std::span<DirectLight> results_;
    std::span<const std::uint32_t> chosen_;
    std::vector<const EmitterNode*> nodes_;
    std::vector<LightRay> rays_;
    std::vector<Pending> pending_;
    std::vector<std::uint8_t> blocked_;
    std::vector<Hit> hits_;
};

DirectLighter::DirectLighter(const BakeScene& scene, const Tracer& tracer, StyleId style)
    : scene_(scene),
      tracer_(tracer),
      glowing_(std::span(scene.lights.emitters).first(style == kSteady ? scene.lights.emitters.size() : 0)),
      volumes_(std::span(scene.lights.volumes).first(style == kSteady ? scene.lights.volumes.size() : 0)),
      emitters_(glowing_) {
    std::ranges::copy_if(scene.lights.suns, std::back_inserter(suns_),
                         [&](const Sun& sun) { return sun.style == style; });
    for (const Lamp& lamp : scene.lights.lamps) {
        if (lamp.style == style) {
            add(lamp, lamp.position.cast<float>());
        }
    }
    std::vector<Hit> hits;
    for (const auto& [lamp, offset] : scene.lights.surface_lamps) {
        if (lamp.style == style) {
            const LightRay ray{lamp.position.cast<float>(), offset.normalized(), offset.norm()};
            tracer.find_hits(std::array{ray}, hits);
            add(lamp, ray.origin + (hits[0].distance < ray.length ? hits[0].distance / 2 : ray.length) * ray.direction);
        }
    }
}

std::vector<std::uint32_t> DirectLighter::within_reach(std::span<const Sample> samples) const {
    const bool has_only_lamps = suns_.empty() && glowing_.empty() && volumes_.empty();
    Box3f bounds;
    for (const PlacedLamp& lamp : lamps_) {
        bounds.extend(Box3f(lamp.position.array() - lamp.reach, lamp.position.array() + lamp.reach));
    }
    std::vector<std::uint32_t> indices;
    for (std::uint32_t index = 0; index < samples.size(); ++index) {
        if (!has_only_lamps || bounds.contains(samples[index].eye)) {
            indices.push_back(index);
        }
    }
    return indices;
}

void DirectLighter::add(const Lamp& lamp, const Vec3f& position) {
    if (const float reach = reach_of(lamp, scene_.lights.model.faintest); reach > 0) {
        lamps_.push_back({lamp, position, reach});
    }
}

std::vector<DirectLight> DirectLighter::shine(std::span<const Sample> samples, Sources sources, BakeProgress& progress,
                                              double share) const {
    std::vector<DirectLight> results(samples.size());
    if (sources == Sources::far_glow && glowing_.empty()) {
        progress.advance(share);
        return results;
    }
    std::vector<std::uint32_t> order = within_reach(samples);
    sort_into_runs(samples, order, kRunSize);
    progress.for_each_run(share, order.size(), kRunSize, [&](std::size_t begin, std::size_t end) {
        const auto run = std::span(order).subspan(begin, end - begin);
        sort_into_runs(samples, run, kBlockSize);
        const Box3f bounds = bounds_of_samples(samples, run);
        std::vector<const PlacedLamp*> lamps;
        for (const PlacedLamp& lamp : lamps_) {
            if (bounds.exteriorDistance(lamp.position) < lamp.reach) {
                lamps.push_back(&lamp);
            }
        }
        Block block(*this, samples, results);
        for (std::size_t first = 0; first < run.size(); first += kBlockSize) {
            block.light(run.subspan(first, std::min(kBlockSize, run.size() - first)), lamps, sources);
        }
    });
    return results;
}

}  // namespace bspc::baking
