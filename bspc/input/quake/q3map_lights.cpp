// Lights as q3map2 reads them.

#include <algorithm>

#include "decl/maths.hpp"
#include "decl/text.hpp"
#include "input/positions.hpp"
#include "input/quake/conversions.hpp"
#include "input/quake/light_styles.hpp"

namespace bspc {
namespace {

/// What 1 in a lightmap comes to. The engine multiplies lightmaps by 4.
constexpr float kQ3Unit = 4.0F / 255;
/// A lamp gives its `light` times this, over the square of a distance that is at least kQ3Nearest.
constexpr float kQ3PointScale = 7500;
constexpr float kQ3Nearest = 16;
constexpr float kQ3LinearScale = kQ3PointScale / 8000;
/// A surface that sees nothing but one with q3map_surfaceLight gets this share of the value.
constexpr float kQ3AreaScale = 0.75F;
/// q3map_skyLight makes many suns. An even sky of this share of their sum lights floors and walls alike.
constexpr float kQ3DomeShare = 0.55F;

// A light's spawnflags.
constexpr int kQ3Linear = 1;
constexpr int kQ3NoAngle = 2;
constexpr int kQ3Unnormalized = 32;

void read_q3map_world(const LightKeys& world, LightSources& sources) {
    sources.is_for_lightmaps = true;
    sources.model = {.gamma = 2.2F, .ceiling = 2, .faintest = kQ3Unit};
    Color color = world.vector({"color"}).value_or(Vec3f::Zero()).array().max(0);
    color = color.isZero(0) ? Color::Ones() : color;
    Ambience& ambience = sources.ambience;
    ambience.ambient = std::max(world.number({"ambient"}, 0), 0.0F) * kQ3Unit * color;
    ambience.minimum = std::max(world.number({"minlight"}, 0), 0.0F) * kQ3Unit * color;
    if (std::vector<float> flood = world.numbers({"floodlight"}); !flood.empty()) {
        flood.resize(5);
        ambience.open_distance = flood[3] >= 1 ? flood[3] : 1024;
        ambience.flood = brightened(Color(flood.data())) * (flood[4] >= 1 ? flood[4] : 128) * kQ3Unit;
    }
    if (const float scale = world.number({"lightmapscale"}, 0); scale > 0) {
        sources.texel_size = std::clamp(16 * scale, kLeastTexelSize, kGreatestTexelSize);
    }
}

void read_q3map_light(const LightKeys& keys, const Vec3& origin, const std::optional<Vec3f>& aim,
                      LightSources& sources) {
    const auto or_else = [&](LightKeys::Names names, float otherwise) {
        const float value = keys.number(names, 0);
        return value != 0 ? value : otherwise;
    };
    const auto flags = static_cast<int>(keys.number({"spawnflags"}, 0));
    const float intensity = or_else({"light"}, 300) * or_else({"scale"}, 1);
    Color color = keys.vector({"color"}).value_or(Vec3f::Ones()).array();
    color = ((flags & kQ3Unnormalized) != 0 ? color : brightened(color)) * kQ3Unit;
    const float deviance = keys.number({"samples"}, 1) > 1 ? keys.number({"deviance", "deviation", "jitter"}, 0) : 0;
    const StyleId style = find_style(keys, LightsOf::quake3, sources.styles);
    if (aim && keys.number({"sun"}, 0) != 0) {
        add_sun(sources.suns, {-aim->normalized(), intensity * color, 1, style}, deviance);
        return;
    }
    Lamp lamp{origin, intensity * kQ3PointScale * color, {Falloff::Kind::inverse_square, 1, 0, kQ3Nearest}};
    if (aim) {
        constexpr float kSoftEdge = 32;
        const float edge = maths::cos(maths::atan2(std::abs(or_else({"radius"}, 64) + kSoftEdge / 2), aim->norm()));
        lamp.cone = Cone{aim->normalized(), edge, edge, kSoftEdge};
    } else if ((flags & kQ3Linear) != 0) {
        lamp.color = intensity * kQ3LinearScale * color;
        lamp.falloff = {Falloff::Kind::linear, std::max(intensity * kQ3LinearScale / or_else({"fade"}, 1), 1.0F), 0,
                        kQ3Nearest};
    }
    lamp.angle_share = !aim && (flags & (kQ3Linear | kQ3NoAngle)) != 0 ? 0 : 1;
    lamp.style = style;
    if (intensity > 0) {
        add_lamp(sources.lamps, lamp, deviance);
    }
}

Glow glow_of(const decl::Material& material, bool has_suns) {
    const auto numbers = [&](std::string_view keyword) {
        return LightKeys::light_numbers(directive(material, keyword).value_or(""));
    };
    const auto first = [&](std::string_view keyword) {
        const std::vector<float> values = numbers(keyword);
        return values.empty() ? 0 : std::max(values[0], 0.0F);
    };
    Glow glow{.brightness = first("q3map_surfaceLight") * kQ3AreaScale * kQ3Unit,
              .sky_brightness = first("q3map_skyLight") * kQ3DomeShare * kQ3Unit,
              .splash = 0.05F,
              .splash_distance = 23};
    if (const std::vector<float> splash = numbers("q3map_backSplash"); splash.size() >= 2) {
        glow.splash = std::max(splash[0], 0.0F) / 100;
        glow.splash_distance = splash[1];
    }
    if (const std::vector<float> color = numbers("q3map_lightRGB"); color.size() >= 3) {
        glow.color = brightened(Color(color.data()));
    }
    const std::string image = directive(material, "q3map_lightImage").value_or("");
    glow.image = image.substr(0, image.find_first_of(" \t"));
    // A shader may have several suns.
    for (const auto& [keyword, arguments] : material.properties) {
        const auto* line = arguments.empty() ? nullptr : std::get_if<std::string>(arguments.data());
        if (has_suns && line != nullptr && decl::starts_with_ignoring_case(keyword, "q3map_sun")) {
            std::vector<float> sun = LightKeys::light_numbers(*line);
            sun.resize(7);
            add_sun(glow.suns, {heading(sun[4], sun[5]), brightened(Color(sun.data())) * sun[3] * kQ3Unit}, sun[6]);
        }
    }
    return glow;
}

}  // namespace

LightSources read_q3map_lights(const Input& input, const Materials& materials) {
    const formats::Map& map = input.map();
    const LightKeys world(map, 0);
    LightSources sources;
    read_q3map_world(world, sources);
    const LightTargets targets(map);
    for (int entity = 1; entity < static_cast<int>(map.entities.size()); ++entity) {
        const EntityKeys own(map, entity);
        const LightKeys keys(map, entity);
        // A lightJunior lights only what moves.
        if (is_light_class(own) && !own.is_a("lightJunior") && !has_light_volume(own)) {
            read_q3map_light(keys, origin_of(map, entity), targets.aim_of(entity), sources);
        }
    }
    for (std::size_t index = 0; index < materials.list.size(); ++index) {
        Glow glow = glow_of(*materials.list[index].declaration, world.number({"noshadersun"}, 0) == 0);
        if (glow.brightness > 0 || glow.sky_brightness > 0 || !glow.suns.empty()) {
            sources.glows.emplace(static_cast<MaterialId>(index), std::move(glow));
        }
    }
    return sources;
}

}  // namespace bspc
