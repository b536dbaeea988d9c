#pragma once

#include <optional>
#include <vector>

#include "decl/library.hpp"
#include "decl/terrain.hpp"
#include "formats/game_files.hpp"
#include "objects/scene.hpp"
#include "sources/model_sources.hpp"
#include "terrain/pattern.hpp"

namespace bspc {

struct PlacedScatter {
    decl::Scatter rule;
    Pattern pattern;
    /// For each of the rule's objects, an index into Scene::variants.
    std::vector<std::uint32_t> variants;
};

struct PlacedTerrain {
    int entity = 0;
    decl::Terrain declaration;
    Pattern pattern;
    /// Its middle, at height 0.
    Vec3 origin = Vec3::Zero();
    std::vector<PlacedScatter> scatters;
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

/// What a map's entities say of its terrains.
struct Landscape {
    std::vector<PlacedTerrain> terrains;
    std::vector<Foundation> foundations;
};

/// Adds the terrains' materials to the scene, and with `wants_scatter` the objects of their rules. Nothing if one of
/// them cannot be built, which is an error.
std::optional<Landscape> read_landscape(const formats::Map& map, const Sources& sources, const decl::Library& library,
                                        const formats::GameFiles* files, bool wants_scatter, Scene& scene,
                                        Faults& faults);

}  // namespace bspc
