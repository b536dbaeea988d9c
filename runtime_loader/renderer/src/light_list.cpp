#include "light_list.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "formats/bmap_baked_light.hpp"

namespace renderer {
namespace {

using decl::MaterialFlag;

/// The engines double a light's sRGB colour, so that it can be brighter than the texture that it falls on.
constexpr float kLightScale = 4;

/// Linear. They stand in for what a Quake 3 sky would have put into its area's lightmaps, and for bounced light.
constexpr Floats4 kSkylight{0.42F, 0.45F, 0.5F, 1};
constexpr float kBouncedLight = 0.12F;

/// In units: further than anything in a map is from anything else.
constexpr float kEndless = 1 << 20;

Light shape_of(const bmap::LightVolume& volume, const bmap::Point& eye) {
    Light light{.to_light = to_matrix({volume.s, volume.t, volume.falloff, volume.q}, eye),
                .source = from_eye(volume.source, eye)};
    const auto& [x, y, z] = volume.bounds.half_axes;
    // A little larger, so that a surface on the volume's very side is not lost to the depth test.
    constexpr double kGrowth = 1.01;
    const std::array columns{to_floats(x, kGrowth), to_floats(y, kGrowth),
                             to_floats(z, std::copysign(kGrowth, dot(cross(x, y), z))),
                             from_eye(volume.bounds.centre, eye)};
    std::ranges::copy(columns | std::views::join, light.box.begin());
    return light;
}

Light endless_light(Rays rays, const Floats4& color) {
    return {.box = {kEndless, 0, 0, 0, kEndless, 0, 0, 0, kEndless, 0, 0, 0},
            .to_light = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.5F, 0.5F, 0.5F, 1},
            .rays = rays,
            .stage = {.color = color},
            .is_hard = {true, true}};
}

/// It is held below and to the right of the eye, from where its shadows show, unless a wall is there.
bmap::LightVolume flashlight(const loader::World& world, const loader::View& view) {
    constexpr double kReach = 1536;
    constexpr double kSpread = 0.42;
    const bmap::Point hand = along(along(view.eye, view.right, 6), view.up, -6);
    bmap::Light light{.kind = bmap::Light::Kind::projected,
                      .placement = {world.locate(hand).area < 0 ? view.eye : hand}};
    light.target = light.end = to_floats(view.forward, kReach);
    light.right = to_floats(view.right, kReach * kSpread);
    light.up = to_floats(view.up, kReach * kSpread);
    // The falloff is brightest in its middle.
    light.start = to_floats(view.forward, -kReach);
    return bmap::volume_of(light);
}

bool may_show(const bmap::PlacedBox& box, const loader::View& view) {
    const auto is_within = [&](const bmap::Point& side, double sign, double half_size) {
        const auto part = [&](std::size_t i) { return half_size * view.forward[i] + sign * side[i]; };
        const bmap::Point inward{part(0), part(1), part(2)};
        return dot(inward, difference(box.centre, view.eye)) + box.reach(inward) >= 0;
    };
    return is_within(view.right, 1, view.half_width) && is_within(view.right, -1, view.half_width) &&
           is_within(view.up, 1, view.half_height) && is_within(view.up, -1, view.half_height);
}

/// Whether worldspawn has settings for a lightmap compiler.
bool is_made_for_lightmaps(const bmap::Map& map) {
    constexpr std::array<std::string_view, 5> kKeys{"_lightmapscale", "_ambient", "ambient", "_minlight",
                                                    "_floodlight"};
    return !map.entities.empty() &&
           std::ranges::any_of(map.entities.front().keys.of(map.key_values), [&](const bmap::KeyValue& pair) {
               return std::ranges::count(kKeys, map.text(pair.key)) > 0;
           });
}

bool has_quake_sky(const bmap::Map& map) {
    return std::ranges::any_of(map.surfaces, [&](const bmap::Surface& surface) {
        return bmap::has_flag(map.materials[surface.material].flags, MaterialFlag::sky);
    });
}

bool is_cube(const bmap::Map& map, std::int32_t texture) {
    return texture >= 0 && map.textures[texture].faces == 6 &&
           (map.textures[texture].flags & bmap::Texture::kPlaceholder) == 0;
}

/// The texture of the cube map of the area's sky, or -1 for a sky that has none. Nothing where there is no sky.
std::optional<std::int32_t> sky_of(const bmap::Map& map, const bmap::Area& area) {
    for (const bmap::Surface& surface : area.surfaces.of(map.surfaces)) {
        const bmap::Material& material = map.materials[surface.material];
        if (const auto stages = material.stages.of(map.stages); bmap::is_sky(material.flags, material.sort, stages)) {
            // The box of a Quake sky says nothing of its light: a black one may have a sun.
            const auto cube = std::ranges::find_if(stages, [&](const bmap::Stage& stage) {
                return is_cube(map, stage.texture) && !bmap::has_flag(stage.flags, decl::StageFlag::implicit);
            });
            return cube != stages.end() ? cube->texture : -1;
        }
    }
    return std::nullopt;
}

/// XreaL names its falloff in a stage.
Image falloff_of(const bmap::Map& map, const bmap::Material& material) {
    const auto stages = material.stages.of(map.stages);
    const auto stage = std::ranges::find(stages, decl::StageKind::attenuation_z, &bmap::Stage::kind);
    return {stage != stages.end() ? stage->texture : material.falloff_texture, decl::Wrap::clamp};
}

/// The placeholder is white, which would light a box with sharp edges.
Image unless_placeholder(const bmap::Map& map, Image image) {
    if (image.texture >= 0 && (map.textures[image.texture].flags & bmap::Texture::kPlaceholder) != 0) {
        image.texture = -1;
    }
    return image;
}

}  // namespace

bool has_light(const bmap::Map& map) {
    const auto shines = [&](const bmap::Light& light) {
        const std::uint64_t flags = map.materials[light.material].flags;
        return !bmap::has_flag(flags, MaterialFlag::fog_light) && !bmap::has_flag(flags, MaterialFlag::blend_light);
    };
    return std::ranges::any_of(map.lights, shines) || is_made_for_lightmaps(map) || has_quake_sky(map) ||
           bmap::bake_of(map) != nullptr;
}

Effects default_effects(const bmap::Map& map) {
    Effects effects{Effect::shadows, Effect::baked_light, Effect::environment, Effect::parallax, Effect::smooth_edges};
    if (has_quake_sky(map)) {
        effects.set(Effect::sky_light);
    }
    if (bmap::bake_of(map) != nullptr) {
        effects.set(Effect::occlusion);
    }
    return effects;
}

bool Light::may_touch(const bmap::Vector& centre, double radius) const {
    const auto is_near = [&](std::size_t i) {
        return std::abs(centre[i] - box[9 + i]) <=
               radius + std::abs(box[i]) + std::abs(box[3 + i]) + std::abs(box[6 + i]);
    };
    return is_near(0) && is_near(1) && is_near(2);
}

LightList::LightList(const loader::World& world)
    : world_(world), map_(world.map()), ambient_(is_made_for_lightmaps(map_) ? kBouncedLight : 0), planner_(world) {
    for (const bmap::Light& light : map_.lights) {
        volumes_.push_back(bmap::volume_of(light));
    }
    for (std::uint32_t area = 0; area < map_.areas.size(); ++area) {
        if (const std::optional<std::int32_t> sky = sky_of(map_, map_.areas[area])) {
            skies_[*sky].push_back({.area = area});
        }
    }
}

void LightList::build(const Frame& frame, Effects effects, const std::vector<bool>& is_area_drawn,
                      Materials& materials) {
    lights.clear();
    blend_lights.clear();
    fogs.clear();
    shadows.clear();
    // A buffer may not be empty.
    beam_texels.assign(1, {});
    count = 0;
    if (frame.shading != Shading::lit) {
        lights.push_back(endless_light(Rays::even, {1, 1, 1, 1}));
        return;
    }
    const Request request{frame, effects, is_area_drawn, materials};
    for (std::uint32_t index = 0; index < map_.lights.size(); ++index) {
        add_from_map(index, request);
    }
    const bool is_baked = effects.has(Effect::baked_light);
    if (effects.has(Effect::sky_light) && !is_baked) {
        add_sky_light(request);
    }
    if (const float ambient = (is_baked ? 0 : ambient_) + frame.ambient; ambient > 0) {
        lights.push_back(endless_light(Rays::ambient, {ambient, ambient, ambient, 1}));
    }
    if (frame.has_flashlight) {
        add_flashlight(request);
    }
    std::ranges::stable_partition(lights, &Light::is_ambient);
    planner_.share_budget(shadows, frame);
}

void LightList::add_from_map(std::uint32_t index, const Request& request) {
    const bmap::Light& source = map_.lights[index];
    const bmap::Material& material = map_.materials[source.material];
    const std::uint32_t not_drawn =
        bmap::Light::kStartsOff | (request.effects.has(Effect::baked_light) ? bmap::Light::kBaked : 0);
    if ((source.flags & not_drawn) != 0 || !may_show(volumes_[index].bounds, request.frame.view)) {
        return;
    }
    Light light = shape_of(volumes_[index], request.frame.view.eye);
    // It has its share of the budget whether or not it is drawn, so that culling changes no shadow.
    if (request.effects.has(Effect::shadows) && !bmap::passes_walls(map_, source)) {
        light.shadow = static_cast<int>(shadows.size());
        shadows.push_back({index, source.kind, volumes_[index]});
    }
    // Fog is in the air, so it also covers what is in the areas beyond it.
    if (!bmap::has_flag(material.flags, MaterialFlag::fog_light)) {
        loader::find_beams(world_, index, beams_);
        light.beam_texels = add_beams(beams_, request);
        if (light.beam_texels[0] == light.beam_texels[1]) {
            return;
        }
    }
    if (bmap::has_flag(material.flags, MaterialFlag::ambient_light)) {
        light.rays = Rays::ambient;
    } else if (source.kind == bmap::Light::Kind::parallel) {
        light.rays = Rays::parallel;
        light.source = to_floats(volumes_[index].source);
    }
    light.falloff = unless_placeholder(map_, falloff_of(map_, material));
    // The soft falloff is brightest half way along, which for a projected light is far from its source.
    light.is_hard[1] = source.kind == bmap::Light::Kind::projected;
    light.spectrum = material.spectrum & 255;
    light.has_highlights = (source.flags & bmap::Light::kNoSpecular) == 0;
    if (add_stages(light, source, request)) {
        ++count;
        if (light.shadow >= 0) {
            shadows.back().is_drawn = true;
        }
    }
}

bool LightList::add_stages(Light light, const bmap::Light& source, const Request& request) {
    const auto has = [&](MaterialFlag flag) { return bmap::has_flag(map_.materials[source.material].flags, flag); };
    std::vector<Light>& list =
        has(MaterialFlag::fog_light) ? fogs : (has(MaterialFlag::blend_light) ? blend_lights : lights);
    const std::size_t size_before = list.size();
    bmap::Parameters parameters{};
    std::ranges::copy(source.parameters, parameters.begin());
    for (const UnlitStage& stage : request.materials.look_of(source.material, parameters).unlit) {
        light.stage = stage.value;
        light.stage.image = unless_placeholder(map_, stage.value.image);
        light.blend = stage.blend;
        const bool is_environment =
            light.is_ambient() && request.effects.has(Effect::environment) && is_cube(map_, stage.value.image.texture);
        light.environment = is_environment ? stage.value.image.texture : -1;
        const std::span color = std::span(light.stage.color).first(3);
        if (&list == &lights) {
            std::ranges::for_each(color, [](float& channel) { channel *= kLightScale; });
        }
        if (&list != &lights || std::ranges::max(color) > 0) {
            list.push_back(light);
        }
    }
    return list.size() > size_before;
}

void LightList::add_sky_light(const Request& request) {
    for (const auto& [cube, beams] : skies_) {
        if (const auto texels = add_beams(beams, request); texels[0] != texels[1]) {
            Light& light =
                lights.emplace_back(endless_light(Rays::ambient, cube < 0 ? kSkylight : Floats4{1, 1, 1, 1}));
            light.beam_texels = texels;
            light.environment = cube;
        }
    }
}

void LightList::add_flashlight(const Request& request) {
    const bmap::LightVolume volume = flashlight(world_, request.frame.view);
    Light& light = lights.emplace_back(shape_of(volume, request.frame.view.eye));
    light.stage.color = {2, 1.9F, 1.7F, 1};
    if (request.effects.has(Effect::shadows)) {
        light.shadow = static_cast<int>(shadows.size());
        shadows.push_back({Shadow::kFlashlight, bmap::Light::Kind::projected, volume, true});
    }
}

std::array<int, 2> LightList::add_beams(std::span<const loader::Beam> beams, const Request& request) {
    const auto first = static_cast<int>(beam_texels.size());
    for (const auto& [area, planes] : beams) {
        if (request.is_area_drawn[area]) {
            beam_texels.push_back({static_cast<float>(area), static_cast<float>(planes.size())});
            for (const bmap::Plane& plane : planes) {
                beam_texels.push_back(from_eye(plane, request.frame.view.eye));
            }
        }
    }
    return {first, static_cast<int>(beam_texels.size())};
}

}  // namespace renderer
