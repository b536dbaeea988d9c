#include "input/static_lights.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "formats/bmap_light.hpp"
#include "input/positions.hpp"

namespace bspc {
namespace {

/// In units. To the engines a parallel light is a point light whose source is this far away.
constexpr double kParallelDistance = 100'000;

bool light_casts_shadows(const decl::Material& material) {
    using enum decl::MaterialFlag;
    const auto has = [&](decl::MaterialFlag flag) { return material.flags.has(flag); };
    return has(force_shadows) || !(has(no_shadows) || has(ambient_light) || has(fog_light) || has(blend_light));
}

/// Whether each of a pyramid's four edges runs into its far face. The engines differ over one that is open.
bool is_closed_pyramid(const std::array<Plane, 6>& faces) {
    const auto is_cut_off = [&](std::size_t across, std::size_t down) {
        const Vec3 edge = faces[across].normal.cross(faces[down].normal);
        return edge.dot(faces[across ^ 1U].normal) * edge.dot(faces[5].normal) < 0;
    };
    return is_cut_off(0, 2) && is_cut_off(0, 3) && is_cut_off(1, 2) && is_cut_off(1, 3);
}

/// A rotation whose axes lie in one plane, or nearly, makes a box that has no end.
bool is_closed_box(const std::array<Plane, 6>& faces) {
    constexpr double kLeastVolume = 0.001;
    return std::abs(faces[0].normal.cross(faces[2].normal).dot(faces[4].normal)) > kLeastVolume;
}

/// Nothing where the keys make no proper volume. The engine then casts the shadows itself, from what it makes of them.
std::optional<StaticLight> read_static_light(const MapSource& source, int entity) {
    // What is wrong with the keys is reported with the game's entities.
    decl::Diagnostics unheard;
    Faults faults(source.map(), unheard);
    const EntityKeys keys(source.map(), entity);
    const bmap::Light light =
        read_light(keys, entity, {to_array(origin_of(source.map(), entity)), axes_of(keys, "rotation")}, faults);
    const bool is_projected = light.kind == bmap::Light::Kind::projected;
    const bool is_parallel =
        keys.flag("parallel") || (source.input->conventions->has_parallel_sky && keys.flag("parallelSky"));
    if (is_projected ? is_parallel : keys.has("light_target") || keys.has("light_up") || keys.has("light_right")) {
        return std::nullopt;
    }

    const bmap::LightVolume volume = bmap::volume_of(light);
    StaticLight result{entity, std::string(keys.text("name")), to_vector(light.placement.origin),
                       to_vector(volume.source)};
    if (is_parallel) {
        // The engines do not turn this direction with the light.
        const Vec3 toward = from_floats(light.center);
        result.source = result.origin + kParallelDistance * (toward.isZero(0) ? Vec3::UnitZ() : toward.normalized());
    }
    std::ranges::transform(volume.sides(), result.faces.begin(), [](const bmap::Plane& side) {
        const Vec3 normal(side.data());
        return Plane{normal / normal.norm(), side[3] / normal.norm()};
    });
    const auto is_finite = [](const Plane& face) { return face.normal.allFinite() && std::isfinite(face.d); };
    if (!std::ranges::all_of(result.faces, is_finite) || !result.source.allFinite() ||
        !(is_projected ? is_closed_pyramid(result.faces) : is_closed_box(result.faces))) {
        return std::nullopt;
    }
    return result;
}

}  // namespace

std::vector<StaticLight> read_static_lights(const MapSource& source) {
    std::vector<StaticLight> lights;
    if (!source.input->conventions->uses_shadow_volumes) {
        return lights;
    }
    for (const auto& [entity, material] : source.materials.of_light) {
        const EntityKeys keys(source.map(), entity);
        if (keys.text("name").empty() || keys.flag("noPrelight") || keys.flag("noshadows") ||
            !light_casts_shadows(*source.materials[material].declaration) ||
            !std::ranges::binary_search(source.models.entities, entity)) {
            continue;
        }
        if (std::optional<StaticLight> light = read_static_light(source, entity)) {
            lights.push_back(std::move(*light));
        }
    }
    return lights;
}

}  // namespace bspc
