#pragma once

// What gives light in a map, in one set of terms for every game. Light is in the unit of formats/bmap_baked_light.hpp.

#include <map>
#include <string>
#include <vector>

#include "bspc/compile.hpp"
#include "input/entity_keys.hpp"
#include "input/materials.hpp"

namespace bspc {

using Vec3f = Eigen::Vector3f;
using Color = Eigen::Array3f;

/// A function of x = (max(distance, nearest) + offset) / scale.
struct Falloff {
    /// 1 - x, 1 / x, 1 / x squared, or 1.
    enum class Kind : std::uint8_t { linear, inverse, inverse_square, constant };

    Kind kind = Kind::linear;
    float scale = 1;
    float offset = 0;
    float nearest = 1;
};

struct Cone {
    Vec3f axis = Vec3f::Zero();
    /// The cosines of the angles from the axis at which the light ends, and starts to fade.
    float outer = -1;
    float inner = -1;
    /// In units across the axis: it also fades over this width inside its edge.
    float soft_edge = 0;
};

/// Of LightSources::styles, or kSteady.
using StyleId = std::int32_t;
inline constexpr StyleId kSteady = -1;

/// As bmap::LightStyle.
struct LightStyle {
    std::string name;
    std::string pattern;
    std::uint32_t number = 0;
    bool starts_off = false;
};

/// A point light or a spotlight.
struct Lamp {
    Vec3 position = Vec3::Zero();
    /// It is negative in a lamp that darkens.
    Color color = Color::Zero();
    Falloff falloff;
    /// The share of its light that goes by the cosine at the surface. The rest falls alike on all that faces it.
    float angle_share = 1;
    std::optional<Cone> cone;
    /// It raises the light of what it sees to its own, and adds nothing to what is brighter.
    bool is_minimum = false;
    StyleId style = kSteady;
};

/// It shines wherever a ray toward it ends in the sky.
struct Sun {
    Vec3f toward = Vec3f::UnitZ();
    Color color = Color::Zero();
    float angle_share = 1;
    StyleId style = kSteady;
};

/// The light that a material gives, where its game's compiler is told so.
struct Glow {
    /// What falls on a surface that sees nothing else.
    float brightness = 0;
    /// The same, more, for a sky that is seen above the horizon.
    float sky_brightness = 0;
    /// Without it, the colour is the mean of `image`, or else of the material's own.
    std::optional<Color> color;
    std::string image;
    /// This share of its light also comes from a point so far before it, so that the wall round a lamp is lit.
    float splash = 0;
    float splash_distance = 0;
    /// A copy of each stands before every patch of the surface, by its position's z. A cone with no axis points away.
    std::vector<Lamp> lamps;
    /// They shine if the material is drawn anywhere.
    std::vector<Sun> suns;
};

/// Light that comes from no one place.
struct Ambience {
    Color sky_above = Color::Zero();
    Color sky_below = Color::Zero();
    /// Added everywhere.
    Color ambient = Color::Zero();
    Color minimum = Color::Zero();
    /// Added by a place's openness: the mean distance to what it sees, as a share of `open_distance`.
    Color flood = Color::Zero();
    float open_distance = 128;
    /// Light is multiplied by 1 - dirt * (1 - openness) ^ dirt_gain.
    float dirt = 0;
    float dirt_gain = 1;
};

/// How light is summed and shown.
struct LightModel {
    /// As in bmap::Bake.
    float gamma = 1;
    float ceiling = bmap::Bake{}.ceiling;
    /// A lamp ends where it gives less than this.
    float faintest = 1.0F / 512;
    /// Surfaces reflect by their sRGB values, as the map's author saw it done, rather than by their linear ones.
    bool reflects_srgb = false;
    float bounce_scale = 1;
};

struct LightSources {
    /// What the map itself asks for.
    std::optional<Baking> asked;
    /// In units, if the map says.
    std::optional<float> texel_size;
    /// Otherwise it is an id Tech 4 map: its lights stay live, and what is drawn unlit glows as brightly as it looks.
    bool is_for_lightmaps = false;
    LightModel model;
    std::vector<Lamp> lamps;
    std::vector<Sun> suns;
    std::map<MaterialId, Glow> glows;
    Ambience ambience;
    std::vector<LightStyle> styles;
    /// By the number of a brush entity.
    std::map<int, Color> entity_minimums;

    /// Whether nothing here gives light. The games show such a map at full brightness.
    [[nodiscard]] bool empty() const;
};

LightSources read_light_sources(const Input& input, const Materials& materials, Faults& faults);

/// Whether the entity's brushes or model cast a shadow in baked light.
bool casts_baked_shadow(const EntityKeys& keys, LightsOf lights, bool has_brushes, bool is_mobile);

}  // namespace bspc
