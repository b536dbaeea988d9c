#include "lighting/punctual_lights.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "decl/maths.hpp"
#include "formats/bmap_light.hpp"
#include "input/light_sources.hpp"
#include "textures/image_operations.hpp"

namespace bspc {
namespace {

/// Suns within about 25 degrees of each other are the samples of one soft sun.
constexpr double kSameSunCosine = 0.9;

Vec3 shown(const Vec3& light, const LightModel& model) {
    return light.cwiseMax(0).cwiseMin(model.ceiling).unaryExpr([&](double channel) {
        return maths::pow(channel, model.gamma);
    });
}

/// An id Tech 4 light shows surfaces in about its own colour half way to its edge.
PunctualLight from_volume(const bmap::Light& light) {
    const auto channel = [&](std::size_t i) {
        return textures::srgb_to_linear(std::clamp(light.parameters[i], 0.F, 8.F));
    };
    PunctualLight made{.entity = light.entity,
                       .position = to_vector(bmap::volume_of(light).source),
                       .color = {channel(0), channel(1), channel(2)},
                       .range = from_floats(light.radius).cwiseAbs().mean()};
    if (light.kind == bmap::Light::Kind::parallel) {
        return {PunctualLight::Kind::directional, light.entity, to_vector(light.placement.origin), -made.position,
                made.color};
    }
    if (light.kind == bmap::Light::Kind::projected) {
        const auto& [x, y, z] = light.placement.axes;
        const Vec3 target = from_floats(light.target);
        made.kind = PunctualLight::Kind::spot;
        made.direction = target.x() * from_floats(x) + target.y() * from_floats(y) + target.z() * from_floats(z);
        made.range = from_floats(light.end).norm();
        made.outer_angle =
            maths::atan2(std::max(from_floats(light.up).norm(), from_floats(light.right).norm()), target.norm());
        made.inner_angle = made.outer_angle / 2;
    }
    made.color *= made.range * made.range / 4;
    return made;
}

PunctualLight from_lamp(const Lamp& lamp, std::uint32_t entity, const LightModel& model) {
    // Where a lamp has no end, it is matched where its light is this, and is cut off some way beyond.
    constexpr double kMatchedLight = 0.5;
    constexpr double kRangeInMatches = 4;
    constexpr double kMatchOfConstantLamp = 256;
    const Vec3 color = lamp.color.cast<double>();
    const Falloff& falloff = lamp.falloff;
    const double ratio = std::max(color.maxCoeff() / kMatchedLight, 1e-9);
    // For each Falloff::Kind: a distance, and the share of the lamp's colour there.
    const std::array<std::pair<double, double>, 4> matches{{{falloff.scale / 2, 0.5},
                                                            {falloff.scale * ratio, 1 / ratio},
                                                            {falloff.scale * std::sqrt(ratio), 1 / ratio},
                                                            {kMatchOfConstantLamp, 1}}};
    const auto [distance, share] = matches[static_cast<std::size_t>(falloff.kind)];
    PunctualLight made{.entity = entity,
                       .position = lamp.position,
                       .color = shown(color * share, model) * distance * distance,
                       .range = falloff.kind == Falloff::Kind::linear ? falloff.scale : kRangeInMatches * distance};
    if (lamp.cone) {
        made.kind = PunctualLight::Kind::spot;
        made.direction = lamp.cone->axis.cast<double>();
        made.inner_angle = maths::acos(std::clamp<double>(lamp.cone->inner, -1, 1));
        made.outer_angle = maths::acos(std::clamp<double>(lamp.cone->outer, -1, 1));
    }
    return made;
}

std::vector<PunctualLight> suns_of(const bmap::Map& map, const MapSource& source, const LightSources& sources) {
    std::set<MaterialId> drawn;
    for (const bmap::Surface& surface : map.surfaces) {
        drawn.insert(source.materials.id_of(map.text(map.materials[surface.material].name)));
    }
    std::vector<Sun> samples = sources.suns;
    for (const auto& [material, glow] : sources.glows) {
        if (drawn.contains(material)) {
            samples.insert(samples.end(), glow.suns.begin(), glow.suns.end());
        }
    }
    std::vector<PunctualLight> suns;
    for (const Sun& sample : samples) {
        const Vec3 direction = -sample.toward.cast<double>();
        auto sun = std::ranges::find_if(suns, [&](const PunctualLight& each) {
            return each.direction.normalized().dot(direction) > kSameSunCosine;
        });
        if (sun == suns.end()) {
            sun = suns.insert(sun, {.kind = PunctualLight::Kind::directional, .direction = Vec3::Zero()});
        }
        sun->direction += direction;
        sun->color += sample.color.cast<double>().matrix();
    }
    for (PunctualLight& sun : suns) {
        sun.color = shown(sun.color, sources.model);
    }
    return suns;
}

}  // namespace

std::vector<PunctualLight> punctual_lights_of(const bmap::Map& map, const MapSource& source) {
    // The bake has reported their faults.
    decl::Diagnostics unheard;
    Faults faults(source.map(), unheard);
    const LightSources sources = read_light_sources(*source.input, source.materials, faults);
    std::map<bmap::Point, const Lamp*> lamps;
    for (const Lamp& lamp : sources.lamps) {
        lamps.emplace(to_array(lamp.position), &lamp);
    }
    std::vector<PunctualLight> lights = suns_of(map, source, sources);
    for (const bmap::Light& light : map.lights) {
        using enum decl::MaterialFlag;
        const auto has = [&](decl::MaterialFlag flag) {
            return bmap::has_flag(map.materials[light.material].flags, flag);
        };
        if ((light.flags & bmap::Light::kStartsOff) == 0 && !has(ambient_light) && !has(fog_light) &&
            !has(blend_light)) {
            const auto lamp = lamps.find(light.placement.origin);
            lights.push_back(lamp != lamps.end() ? from_lamp(*lamp->second, light.entity, sources.model)
                                                 : from_volume(light));
        }
    }
    std::erase_if(lights, [](const PunctualLight& light) {
        return !light.color.allFinite() || light.color.maxCoeff() <= 0 || !light.direction.allFinite() ||
               light.direction.isZero();
    });
    return lights;
}

}  // namespace bspc
