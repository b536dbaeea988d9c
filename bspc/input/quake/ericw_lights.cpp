// Lights as ericw-tools reads them, for Quake, Quake 2 and Half-Life.

#include <algorithm>
#include <array>
#include <numbers>

#include "decl/maths.hpp"
#include "decl/text.hpp"
#include "input/positions.hpp"
#include "input/quake/conversions.hpp"
#include "input/quake/light_styles.hpp"

namespace bspc {
namespace {

/// The light that shows a texture as it was painted, at the default `_range` of a half.
constexpr float kQuakeWhite = 255;
/// The distance at which a lamp with an inverse falloff gives its `light`.
constexpr float kQuakeUnitDistance = 128;
/// ericw-tools makes its sky of many suns. An even sky of this share of their sum lights floors and walls alike.
constexpr float kDomeShare = 0.8F;
/// What it makes of a Quake 2 face's value.
constexpr float kFaceLightScale = 0.65F * std::numbers::pi_v<float>;

struct Delay {
    std::string_view name;
    Falloff::Kind kind;
    float offset = 0;
    bool is_minimum = false;
};

/// By the number in `delay`.
constexpr std::array kDelays{
    Delay{"linear", Falloff::Kind::linear},
    Delay{"inverse", Falloff::Kind::inverse},
    Delay{"inverse2", Falloff::Kind::inverse_square},
    Delay{"infinite", Falloff::Kind::constant},
    Delay{"localmin", Falloff::Kind::constant, 0, true},
    Delay{"inverse2a", Falloff::Kind::inverse_square, 1},
};

const Delay& delay_of(const LightKeys& keys) {
    const auto* named = std::ranges::find(kDelays, decl::to_lower(keys.text({"delay"})), &Delay::name);
    const float number = keys.number({"delay"}, 0);
    const bool is_known = number >= 0 && number < kDelays.size();
    return named != kDelays.end() ? *named : kDelays[is_known ? static_cast<std::size_t>(number) : 0];
}

/// A colour is written from 0 to 1, or from 0 to 255.
Color quake_color(const LightKeys& keys, LightKeys::Names names) {
    const Color color = keys.vector(names).value_or(Vec3f::Ones()).array().max(0);
    return color.maxCoeff() > 1 ? Color(color / 255) : color;
}

class EricwReader {
public:
    EricwReader(const Input& input, const Materials& materials)
        : input_(input),
          materials_(materials),
          targets_(input.map()),
          world_(input.map(), 0),
          is_quake2_(input.conventions->lights == LightsOf::quake2),
          unit_(2 * std::max(world_.number({"range"}, is_quake2_ ? 1 : 0.5F), 0.0F) / kQuakeWhite),
          angle_share_(std::clamp(world_.number({"anglescale", "anglesense"}, is_quake2_ ? 1 : 0.5F), 0.0F, 1.0F)) {}

    LightSources read() {
        read_sky();
        if (input_.conventions->lights == LightsOf::id_tech4) {
            return std::move(sources_);
        }
        read_settings();
        read_face_lights();
        for (int entity = 1; entity < static_cast<int>(input_.map().entities.size()); ++entity) {
            const LightKeys keys(input_.map(), entity);
            if (!is_light_class(EntityKeys(input_.map(), entity))) {
                if (const float minimum = keys.number({"minlight"}, 0); minimum > 0) {
                    sources_.entity_minimums[entity] =
                        minimum * unit_ * quake_color(keys, {"minlight_color", "mincolor"});
                }
            } else if (!has_light_volume(EntityKeys(input_.map(), entity))) {
                read_light(entity, keys);
            }
        }
        return std::move(sources_);
    }

private:
    void read_sky() {
        const auto light = [&](LightKeys::Names amount, LightKeys::Names color) -> Color {
            return world_.number(amount, 0) * unit_ * quake_color(world_, color);
        };
        const auto add = [&](const Color& color, LightKeys::Names angles) {
            const Vec3f turn = world_.vector(angles).value_or(Vec3f(0, -90, 0));
            add_sun(sources_.suns, {-heading(turn.x(), turn.y()), color, angle_share_},
                    world_.number({"sunlight_penumbra"}, 0));
        };
        add(light({"sunlight", "sun_light"}, {"sunlight_color", "sun_color"}),
            {"sunlight_mangle", "sun_mangle", "sun_angle"});
        add(light({"sun2"}, {"sun2_color"}), {"sun2_mangle"});
        sources_.ambience.sky_above = kDomeShare * light({"sunlight2"}, {"sunlight2_color", "sunlight_color2"}).max(0);
        sources_.ambience.sky_below = kDomeShare * light({"sunlight3"}, {"sunlight3_color", "sunlight_color3"}).max(0);
        if (world_.number({"bounce"}, 0) > 0) {
            sources_.asked = Baking::fast;
        }
    }

    void read_settings() {
        sources_.is_for_lightmaps = true;
        // A map that tunes its bounce is compiled with `-bounce`, whether or not it has `_bounce` too.
        const bool tunes_bounce = !world_.text({"bouncescale", "bouncecolorscale", "bouncestyled"}).empty();
        sources_.model = {.gamma = 2.2F,
                          .ceiling = 2,
                          .reflects_srgb = world_.number({"bounce"}, is_quake2_ || tunes_bounce ? 1 : 0) > 0,
                          .bounce_scale = std::max(world_.number({"bouncescale"}, is_quake2_ ? 0.85F : 1), 0.0F)};
        Ambience& ambience = sources_.ambience;
        ambience.minimum = std::max(world_.number({"minlight", "light"}, 0), 0.0F) * unit_ *
                           quake_color(world_, {"minlight_color", "mincolor"});
        if (world_.number({"dirt", "dirty"}, 0) > 0) {
            ambience.dirt = std::max(world_.number({"dirtscale"}, 1), 0.0F);
            ambience.dirt_gain = std::max(world_.number({"dirtgain"}, 1), 0.0F);
            ambience.open_distance = std::max(world_.number({"dirtdepth"}, ambience.open_distance), 1.0F);
        }
        if (const float size = world_.number({"world_units_per_luxel", "lightmap_scale"}, 0); size > 0) {
            sources_.texel_size = std::clamp(size, kLeastTexelSize, kGreatestTexelSize);
        }
    }

    void read_face_lights() {
        for (std::size_t index = 0; index < materials_.list.size(); ++index) {
            const auto value =
                LightKeys::light_numbers(directive(*materials_.list[index].declaration, kFaceLight).value_or(""));
            if (!value.empty()) {
                sources_.glows[static_cast<MaterialId>(index)].brightness = value[0] * kFaceLightScale * unit_;
            }
        }
    }

    /// Where a light points, by its target, or by its angles.
    [[nodiscard]] std::optional<Vec3f> direction_of(int entity, const LightKeys& keys) const {
        if (const std::optional<Vec3f> aim = targets_.aim_of(entity)) {
            return aim->normalized();
        }
        if (const std::optional<Vec3f> turn = keys.vector({"mangle"})) {
            return heading(turn->x(), turn->y());
        }
        const EntityKeys own(input_.map(), entity);
        if (!own.is_a("light_spot") && !own.is_a("light_environment")) {
            return std::nullopt;
        }
        const Vec3f angles = keys.vector({"angles"}).value_or(Vec3f(0, keys.number({"angle"}, 0), 0));
        const float pitch = keys.number({"pitch"}, 0);
        return heading(angles.y(), pitch != 0 ? pitch : angles.x());
    }

    [[nodiscard]] Cone cone_of(const LightKeys& keys, const Vec3f& axis) const {
        // `_cone` and Half-Life's `_cone2` are radii. The others are widths.
        const float radius = keys.number({"cone"}, 0);
        const float outer_radius = keys.number({"cone2"}, radius);
        float width = outer_radius > 0 ? 2 * outer_radius : keys.number({"angle"}, 0);
        width = width != 0 ? std::abs(width) : (is_quake2_ ? 20 : 40);
        const float inner = keys.number({"softangle"}, 2 * radius);
        return {axis, maths::cos(to_radians(width / 2)),
                maths::cos(to_radians((inner > 0 && inner < width ? inner : width) / 2))};
    }

    [[nodiscard]] Lamp lamp_of(int entity, const LightKeys& keys) const {
        const QuakeLight light = read_quake_intensity(EntityKeys(input_.map(), entity));
        const auto intensity = static_cast<float>(light.intensity);
        const Delay& delay = delay_of(keys);
        const float wait = keys.number({"wait"}, 1);
        const float stretch = 1 / std::max((wait > 0 ? wait : 1) * world_.number({"dist"}, 1), 1e-4F);
        Falloff falloff{delay.kind, kQuakeUnitDistance * stretch, delay.offset * kQuakeUnitDistance * stretch};
        if (delay.kind == Falloff::Kind::linear) {
            const float reach = keys.number({"falloff"}, 0);
            falloff.scale = std::max(reach > 0 ? reach : std::abs(intensity) * stretch, 1.0F);
        }
        const float share = keys.number({"anglescale", "anglesense"}, -1);
        Lamp lamp{origin_of(input_.map(), entity), intensity * unit_ * light.color.cast<float>().array(), falloff,
                  share >= 0 && share <= 1 ? share : angle_share_};
        lamp.is_minimum = delay.is_minimum;
        if (const std::optional<Vec3f> axis = direction_of(entity, keys)) {
            lamp.cone = cone_of(keys, *axis);
        }
        return lamp;
    }

    void read_light(int entity, const LightKeys& keys) {
        Lamp lamp = lamp_of(entity, keys);
        lamp.style = find_style(keys, input_.conventions->lights, sources_.styles);
        const float deviance = keys.number({"deviance"}, 0);
        if (keys.number({"sun"}, 0) != 0 || EntityKeys(input_.map(), entity).is_a("light_environment")) {
            add_sun(sources_.suns,
                    {lamp.cone ? Vec3f(-lamp.cone->axis) : Vec3f::UnitZ(), lamp.color, lamp.angle_share, lamp.style},
                    deviance);
        } else if (keys.number({"sunlight2"}, 0) != 0) {
            add_dome(lamp, 1);
        } else if (keys.number({"sunlight3"}, 0) != 0) {
            add_dome(lamp, -1);
        } else if (const std::string_view texture = keys.text({"surface"}); !texture.empty()) {
            lamp.position = {0, 0, keys.number({"surface_offset"}, 2)};
            if (keys.number({"surface_spotlight"}, 0) != 0) {
                lamp.cone = cone_of(keys, Vec3f::Zero());
            }
            add_to_surfaces(decl::canonical_name(std::string("textures/").append(texture)), lamp);
        } else {
            // ericw-tools does not share a linear lamp's light among the copies that it makes.
            if (deviance > 0 && lamp.falloff.kind == Falloff::Kind::linear) {
                lamp.color *= std::max(keys.number({"samples"}, 16), 1.0F);
            }
            add_lamp(sources_.lamps, lamp, deviance);
        }
    }

    /// `side` is 1 for the sky above the horizon, and -1 for that below.
    void add_dome(const Lamp& lamp, float side) {
        const Color light = kDomeShare * lamp.color.max(0);
        if (lamp.style == kSteady) {
            (side > 0 ? sources_.ambience.sky_above : sources_.ambience.sky_below) += light;
            return;
        }
        // A style has only lamps and suns.
        constexpr int kSuns = 64;
        for (int sun = 0; sun < kSuns; ++sun) {
            const float height = (static_cast<float>(sun) + 0.5F) / kSuns;
            const Vec3f level = std::sqrt(1 - height * height) * heading(static_cast<float>(sun) * kGoldenAngle, 0);
            sources_.suns.push_back({level + side * height * Vec3f::UnitZ(), light * 2 / kSuns, 1, lamp.style});
        }
    }

    void add_to_surfaces(const std::string& material, const Lamp& lamp) {
        const MaterialId id = materials_.id_of(material);
        if (static_cast<std::size_t>(id) < materials_.list.size() && materials_[id].name == material) {
            sources_.glows[id].lamps.push_back(lamp);
        }
    }

    const Input& input_;
    const Materials& materials_;
    LightTargets targets_;
    LightKeys world_;
    bool is_quake2_;
    /// What a `light` of 1 comes to.
    float unit_;
    float angle_share_;
    LightSources sources_;
};

}  // namespace

LightSources read_ericw_lights(const Input& input, const Materials& materials) {
    return EricwReader(input, materials).read();
}

}  // namespace bspc
