#include "light_list.hpp"

#include <algorithm>
#include <cmath>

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
    Light light;
    const auto& [x, y, z] = volume.bounds.half_axes;
    const bmap::Point normal{x[1] * y[2] - x[2] * y[1], x[2] * y[0] - x[0] * y[2], x[0] * y[1] - x[1] * y[0]};
    // A little larger, so that a surface on the volume's very side is not lost to the depth test.
    constexpr double kGrowth = 1.01;
    const std::array columns{to_floats(x, kGrowth), to_floats(y, kGrowth),
                             to_floats(z, std::copysign(kGrowth, dot(normal, z))), from_eye(volume.bounds.centre, eye)};
    const std::array rows{from_eye(volume.s, eye), from_eye(volume.t, eye), from_eye(volume.falloff, eye),
                          from_eye(volume.q, eye)};
    for (std::size_t column = 0; column < 4; ++column) {
        std::ranges::copy(columns[column], light.box.begin() + 3 * column);
        std::ranges::transform(rows, light.to_light.begin() + 4 * column,
                               [&](const Floats4& row) { return row[column]; });
    }
    light.source = from_eye(volume.source, eye);
    return light;
}

Light endless_light(Rays rays, const Floats4& color) {
    return {.box = {kEndless, 0, 0, 0, kEndless, 0, 0, 0, kEndless, 0, 0, 0},
            .to_light = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.5F, 0.5F, 0.5F, 1},
            .rays = rays,
            .stage = {.color = color},
            .is_hard = {true, true}};
}

/// It shines from the eye, so that whatever is seen is within its reach and no wall need stop it.
Light flashlight(const loader::View& view) {
    constexpr double kReach = 1536;
    constexpr double kSpread = 0.42;
    bmap::Light light{.kind = bmap::Light::Kind::projected, .placement = {view.eye}};
    light.target = light.end = to_floats(view.forward, kReach);
    light.right = to_floats(view.right, kReach * kSpread);
    light.up = to_floats(view.up, kReach * kSpread);
    // The falloff is brightest in its middle.
    light.start = to_floats(view.forward, -kReach);
    Light result = shape_of(bmap::volume_of(light), view.eye);
    result.stage.color = {2, 1.9F, 1.7F, 1};
    return result;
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

bool has_sky(const bmap::Map& map, const bmap::Area& area) {
    return std::ranges::any_of(area.surfaces.of(map.surfaces), [&](const bmap::Surface& surface) {
        return bmap::has_flag(map.materials[surface.material].flags, MaterialFlag::sky);
    });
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
    return std::ranges::any_of(map.lights, shines) || is_made_for_lightmaps(map) ||
           std::ranges::any_of(map.areas, [&](const bmap::Area& area) { return has_sky(map, area); });
}

bool Light::may_touch(const bmap::Vector& centre, double radius) const {
    const auto is_near = [&](std::size_t i) {
        return std::abs(centre[i] - box[9 + i]) <=
               radius + std::abs(box[i]) + std::abs(box[3 + i]) + std::abs(box[6 + i]);
    };
    return is_near(0) && is_near(1) && is_near(2);
}

LightList::LightList(const loader::World& world)
    : world_(world), map_(world.map()), ambient_(is_made_for_lightmaps(map_) ? kBouncedLight : 0) {
    for (const bmap::Light& light : map_.lights) {
        volumes_.push_back(bmap::volume_of(light));
    }
    for (std::uint32_t area = 0; area < map_.areas.size(); ++area) {
        if (has_sky(map_, map_.areas[area])) {
            sky_beams_.push_back({.area = area});
        }
    }
}

void LightList::build(const Frame& frame, const std::vector<bool>& is_area_drawn, Materials& materials) {
    lights.clear();
    blend_lights.clear();
    fogs.clear();
    // A buffer may not be empty.
    beam_texels.assign(1, {});
    count = 0;
    if (frame.shading != Shading::lit) {
        lights.push_back(endless_light(Rays::even, {1, 1, 1, 1}));
        return;
    }
    for (std::uint32_t index = 0; index < map_.lights.size(); ++index) {
        add_from_map(index, frame, is_area_drawn, materials);
    }
    if (const auto texels = add_beams(sky_beams_, frame.view.eye, is_area_drawn); texels[0] != texels[1]) {
        lights.emplace_back(endless_light(Rays::ambient, kSkylight)).beam_texels = texels;
    }
    if (const float ambient = ambient_ + frame.ambient; ambient > 0) {
        lights.push_back(endless_light(Rays::ambient, {ambient, ambient, ambient, 1}));
    }
    if (frame.has_flashlight) {
        lights.push_back(flashlight(frame.view));
    }
}

void LightList::add_from_map(std::uint32_t index, const Frame& frame, const std::vector<bool>& is_area_drawn,
                             Materials& materials) {
    const bmap::Light& source = map_.lights[index];
    const bmap::Material& material = map_.materials[source.material];
    if ((source.flags & bmap::Light::kStartsOff) != 0 || !may_show(volumes_[index].bounds, frame.view)) {
        return;
    }
    Light light = shape_of(volumes_[index], frame.view.eye);
    // Fog is in the air, so it also covers what is in the areas beyond it.
    const bool is_fog = bmap::has_flag(material.flags, MaterialFlag::fog_light);
    if (!is_fog) {
        loader::find_beams(world_, index, beams_);
        light.beam_texels = add_beams(beams_, frame.view.eye, is_area_drawn);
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

    bmap::Parameters parameters{};
    std::ranges::copy(source.parameters, parameters.begin());
    std::vector<Light>& list =
        is_fog ? fogs : (bmap::has_flag(material.flags, MaterialFlag::blend_light) ? blend_lights : lights);
    const std::size_t size_before = list.size();
    for (const UnlitStage& stage : materials.look_of(source.material, parameters).unlit) {
        light.stage = stage.value;
        light.stage.image = unless_placeholder(map_, stage.value.image);
        light.blend = stage.blend;
        const std::span color = std::span(light.stage.color).first(3);
        if (&list == &lights) {
            std::ranges::for_each(color, [](float& channel) { channel *= kLightScale; });
        }
        if (&list != &lights || std::ranges::max(color) > 0) {
            list.push_back(light);
        }
    }
    count += list.size() > size_before ? 1 : 0;
}

std::array<int, 2> LightList::add_beams(std::span<const loader::Beam> beams, const bmap::Point& eye,
                                        const std::vector<bool>& is_area_drawn) {
    const auto first = static_cast<int>(beam_texels.size());
    for (const auto& [area, planes] : beams) {
        if (is_area_drawn[area]) {
            beam_texels.push_back({static_cast<float>(area), static_cast<float>(planes.size())});
            for (const bmap::Plane& plane : planes) {
                beam_texels.push_back(from_eye(plane, eye));
            }
        }
    }
    return {first, static_cast<int>(beam_texels.size())};
}

}  // namespace renderer
