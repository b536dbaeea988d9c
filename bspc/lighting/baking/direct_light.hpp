#pragma once

#include "lighting/baking/bake_progress.hpp"
#include "lighting/baking/emitter_tree.hpp"
#include "lighting/baking/rays.hpp"

namespace bspc::baking {

/// A place on a surface, or in the air.
struct Sample {
    Vec3f eye;
    Vec3f normal;
    bool is_two_sided = false;
};

/// Light that falls on a sample.
struct Arrival {
    Color light = Color::Zero();
    /// How its brightness changes with the normal.
    Vec3f gradient = Vec3f::Zero();

    void add(const Arrival& other, float weight) {
        light += weight * other.light;
        gradient += weight * other.gradient;
    }
};

struct DirectLight {
    Arrival baked;
    Color live = Color::Zero();
    /// Live too, but it gives no bounce: ambient light, and what has passed through a wall.
    Color fill = Color::Zero();
    /// From the lamps that only raise what is darker.
    Color minimum = Color::Zero();
};

/// Glowing surfaces far away are many, and their light is soft, so it can be found at fewer places than the rest.
enum class Sources : std::uint8_t { all, far_glow, all_but_far_glow };

/// Finds the light that comes straight from lamps, suns and glowing surfaces.
class DirectLighter {
public:
    /// It has only the sources of that style. The scene and the tracer must outlive this.
    DirectLighter(const BakeScene& scene, const Tracer& tracer, StyleId style = kSteady);

    /// `share` is this work's share of the bake.
    [[nodiscard]] std::vector<DirectLight> shine(std::span<const Sample> samples, Sources sources,
                                                 BakeProgress& progress, double share) const;

private:
    struct PlacedLamp {
        Lamp lamp;
        Vec3f position;
        /// In units: it gives nothing further away.
        float reach = 0;
    };
    class Block;

    void add(const Lamp& lamp, const Vec3f& position);
    /// The indices of the samples that may get any light.
    [[nodiscard]] std::vector<std::uint32_t> within_reach(std::span<const Sample> samples) const;

    const BakeScene& scene_;
    const Tracer& tracer_;
    std::vector<PlacedLamp> lamps_;
    std::vector<Sun> suns_;
    std::span<const Emitter> glowing_;
    std::span<const VolumeLight> volumes_;
    EmitterTree emitters_;
};

}  // namespace bspc::baking
