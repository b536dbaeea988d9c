#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "decl/library.hpp"
#include "decl/terrain.hpp"
#include "formats/game_files.hpp"
#include "formats/image.hpp"
#include "input/model_sources.hpp"
#include "input/scene.hpp"

namespace bspc {

/// SplitMix64's step and mixing (Steele, Lea and Flood, 2014), as a hash of the state and one more number.
constexpr std::uint64_t mixed(std::uint64_t state, std::uint64_t more) {
    state += (more + 1) * 0x9E3779B97F4A7C15U;
    state = (state ^ state >> 30U) * 0xBF58476D1CE4E5B9U;
    state = (state ^ state >> 27U) * 0x94D049BB133111EBU;
    return state ^ state >> 31U;
}

/// A decl::Pattern with its image read.
struct Pattern {
    formats::GreyImage image;
    std::optional<decl::Noise> noise;
    std::uint64_t seed = 0;

    /// From 0 to 1, at a point measured from the middle of a terrain of this extent. Nothing if there is no pattern.
    [[nodiscard]] std::optional<double> at(const Vec2& point, const Vec2& extent) const;
};

struct PlacedScatter {
    decl::Scatter rule;
    Pattern pattern;
    /// For each of the rule's objects, an index into Scene::variants.
    std::vector<std::uint32_t> variants;
};

/// The side of a plot, which holds one object at most. Only the eight plots round it can then be too near.
inline double plot_size(const decl::Scatter& rule) {
    return std::max<double>(decl::Scatter::kDensitySide / std::sqrt(double{rule.density}), rule.spacing);
}

struct PlacedTerrain {
    int entity = 0;
    decl::Terrain declaration;
    Pattern pattern;
    /// Its middle, at height 0.
    Vec3 origin = Vec3::Zero();
    std::vector<PlacedScatter> scatters;
    /// One for each of the declaration's layers.
    std::vector<Pattern> layer_patterns;
    Pattern hole_pattern;
};

/// A rectangle in which the ground is level and bare.
struct Foundation {
    Vec3 origin = Vec3::Zero();
    /// Its own x axis.
    Vec2 direction = Vec2::UnitX();
    Vec2 half_size = Vec2::Zero();
    /// The width of the slope back to the ground's own height.
    double falloff = 0;

    /// 0 within it.
    [[nodiscard]] double distance(const Vec2& point) const {
        const Vec2 offset = point - origin.head<2>();
        const Vec2 local(offset.dot(direction), offset.y() * direction.x() - offset.x() * direction.y());
        return (local.cwiseAbs() - half_size).cwiseMax(0).norm();
    }
};

/// A cell whose middle is in the rectangle has no ground.
struct Hole {
    int entity = 0;
    Foundation rectangle;
};

/// What a map's entities say of its terrains.
struct Landscape {
    std::vector<PlacedTerrain> terrains;
    std::vector<Foundation> foundations;
    std::vector<Hole> holes;
};

/// From an entity's `origin`, `size`, `angle` and `falloff`. One that has no size is reported as a `what`, and ignored.
std::optional<Foundation> read_rectangle(const formats::Map& map, int entity, std::string_view what, Faults& faults);

/// Adds the terrains' materials to the scene, and with `wants_scatter` the objects of their rules. Nothing if one of
/// them cannot be built, which is an error.
std::optional<Landscape> read_landscape(const formats::Map& map, const ModelSources& sources,
                                        const decl::Library& library, const formats::GameFiles* files,
                                        bool wants_scatter, Scene& scene, Faults& faults);

}  // namespace bspc
