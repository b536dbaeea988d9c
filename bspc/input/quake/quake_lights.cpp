#include "input/quake/conversions.hpp"

#include <algorithm>

#include "decl/text.hpp"
#include "input/entity_keys.hpp"
#include "input/quake/light_styles.hpp"

namespace bspc {
namespace {

/// What q3map2 takes for an intensity that is missing or 0.
constexpr double kDefaultIntensity = 300;

bool is_quake_light_class(const EntityKeys& keys) {
    // Half-Life's sun shines from the sky, not from where its entity stands.
    return decl::starts_with_ignoring_case(keys.text("classname"), "light_") && !keys.is_a("light_environment");
}

/// The intensity is taken for a radius in units, which in Quake it is.
PointLight point_light_of(const Input& input, int entity) {
    const auto [intensity, color] = read_quake_intensity(EntityKeys(input.map(), entity));
    return {intensity, color, starts_off(LightKeys(input.map(), entity), input.conventions->lights)};
}

}  // namespace

QuakeLight read_quake_intensity(const EntityKeys& keys) {
    const std::string_view text =
        keys.text(keys.number("_light").value_or(0) != 0 || !keys.has("light") ? "_light" : "light");
    const std::vector<float> numbers = LightKeys::light_numbers(text);
    QuakeLight light;
    // Half-Life writes a colour from 0 to 255, and then perhaps the intensity.
    if (const std::vector<float> four = LightKeys::light_numbers(keys.text("_light")); four.size() >= 3) {
        light.color = Vec3(four[0], four[1], four[2]);
        light.intensity = four.size() > 3 ? four[3] : light.color.maxCoeff();
    } else {
        light.color = keys.vector("_color").value_or(keys.vector("color").value_or(Vec3::Ones()));
        light.intensity = !numbers.empty() && numbers[0] != 0 ? numbers[0] : kDefaultIntensity;
    }
    light.color /= std::max(light.color.maxCoeff(), 1.0);
    return light;
}

bool has_light_volume(const EntityKeys& keys) {
    return keys.has("light_radius") || keys.has("light_target");
}

void find_lights(Input& input) {
    const bool is_quake = input.conventions->has_quake_entities;
    for (int entity = 1; entity < static_cast<int>(input.map().entities.size()); ++entity) {
        const EntityKeys keys(input.map(), entity);
        if (!keys.is_a("light") && !(is_quake && is_quake_light_class(keys))) {
            continue;
        }
        if (is_quake && !has_light_volume(keys)) {
            const PointLight light = point_light_of(input, entity);
            // A negative light only darkens a lightmap.
            if (light.radius <= 0 || shines_from_elsewhere(LightKeys(input.map(), entity))) {
                continue;
            }
            input.point_lights.emplace(entity, light);
        }
        input.lights.push_back(entity);
    }
}

}  // namespace bspc
