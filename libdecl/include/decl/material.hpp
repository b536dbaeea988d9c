#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decl/flags.hpp"
#include "decl/stage.hpp"

namespace decl {

enum class Coverage : std::uint8_t { opaque, perforated, translucent };

/// Bit numbers of a material's contents. The numbers up to `no_carve` are the same as Doom 3's.
enum class Content : std::uint8_t {
    solid = 0,
    opaque = 1,  ///< Set for perforated materials too. Only Coverage says whether a material seals.
    water = 2,
    player_clip = 3,
    monster_clip = 4,
    moveable_clip = 5,
    ik_clip = 6,
    blood = 7,
    trigger = 12,
    aas_solid = 13,
    aas_obstacle = 14,
    flashlight_trigger = 15,
    areaportal = 20,
    no_carve = 21,
    origin = 22,
    slime = 23,
    lava = 24,
    fog = 25,
    detail = 26,
    structural = 27,
    ladder = 28,  ///< Only collision has it. A material says so with MaterialFlag::ladder.
};

enum class MaterialFlag : std::uint8_t {
    no_shadows,
    no_self_shadow,
    force_shadows,
    no_overlays,
    force_overlays,
    no_fog,
    no_portal_fog,
    unsmoothed_tangents,
    suppress_in_subview,
    portal_sky,
    fog_light,
    blend_light,
    ambient_light,
    discrete,
    no_fragment,
    slick,
    collision,
    no_impact,
    no_damage,
    ladder,
    no_steps,
    null_normal,
    no_draw,
    sky,
    hint,
    skip,
};

enum class Cull : std::uint8_t {
    front_sided,
    back_sided,
    two_sided,
    duplicated,  ///< Two-sided, but lit or with a texGen, so that the back needs triangles of its own.
};

/// The named values of Material::sort.
namespace sort {
inline constexpr float kSubview = -3;
inline constexpr float kOpaque = 0;
inline constexpr float kPortalSky = 1;
inline constexpr float kDecal = 2;
inline constexpr float kFar = 3;
inline constexpr float kMedium = 4;
inline constexpr float kClose = 5;
inline constexpr float kAlmostNearest = 6;
inline constexpr float kNearest = 7;
inline constexpr float kAfterFog = 90;
inline constexpr float kPostProcess = 100;
inline constexpr float kLast = 200;
}  // namespace sort

/// A material with everything derived that the engine derives.
struct Material {
    std::string name;  ///< Canonical.
    Coverage coverage = Coverage::opaque;
    float sort = sort::kOpaque;
    Flags<Content> contents{Content::solid};
    Flags<MaterialFlag> flags;
    Cull cull = Cull::front_sided;
    std::optional<float> polygon_offset;
    int spectrum = 0;
    std::string surface_type;  ///< `metal`, `stone`, ..., or empty.
    std::string description;
    std::string editor_image;
    std::optional<std::string> gui;  ///< `entity`, `entity2`, `entity3` or a path.
    std::optional<Image> light_falloff;
    std::vector<Property> deforms;  ///< The keyword is the kind: `sprite`, `flare`, `wave`, ...
    std::vector<Stage> stages;      ///< In drawing order, with the implicit stages.
    std::vector<Property> properties;
    /// A Quake 3 shader says by its surface parameters whether it seals, however it is drawn.
    std::optional<bool> declared_seal;

    [[nodiscard]] bool seals() const { return declared_seal.value_or(coverage == Coverage::opaque); }
    [[nodiscard]] bool solid() const { return contents.has(Content::solid); }
    [[nodiscard]] bool areaportal() const { return contents.has(Content::areaportal); }
    [[nodiscard]] bool drawn() const { return (!stages.empty() || gui) && !flags.has(MaterialFlag::no_draw); }

    [[nodiscard]] bool casts_shadow() const {
        return flags.has(MaterialFlag::force_shadows) || !flags.has(MaterialFlag::no_shadows);
    }

    /// Whether each surface must stay apart from the others of this material.
    [[nodiscard]] bool discrete() const {
        return flags.has(MaterialFlag::discrete) || gui || !deforms.empty() || sort == sort::kSubview;
    }
};

std::string_view to_string(Coverage coverage);

}  // namespace decl
