#include "input/quake/conversions.hpp"

#include <algorithm>

#include "decl/text.hpp"
#include "input/entity_keys.hpp"

namespace bspc {
namespace {

/// What q3map2 takes for an intensity that is missing or 0.
constexpr double kDefaultIntensity = 300;

/// The intensity is taken for a radius in units, which in Quake it is.
PointLight read_quake_light(const EntityKeys& keys) {
    PointLight light{.color = Vec3::Ones()};
    // Half-Life writes a colour from 0 to 255, and then perhaps the intensity.
    if (const std::vector<double> numbers = formats::parse_numbers(keys.text("_light")); numbers.size() >= 3) {
        light.color = Vec3(numbers.data());
        light.radius = numbers.size() > 3 ? numbers[3] : light.color.maxCoeff();
    } else {
        light.color = keys.vector("_color").value_or(light.color);
        light.radius = keys.number("_light").value_or(0);
        light.radius = light.radius != 0 ? light.radius : keys.number("light").value_or(0);
        light.radius = light.radius != 0 ? light.radius : kDefaultIntensity;
    }
    light.color /= std::max(light.color.maxCoeff(), 1.0);
    return light;
}

bool is_quake_light_class(const EntityKeys& keys) {
    // Half-Life's sun shines from the sky, not from where its entity stands.
    return decl::starts_with_ignoring_case(keys.text("classname"), "light_") && !keys.is_a("light_environment");
}

}  // namespace

void find_lights(Input& input) {
    const bool is_quake = input.conventions->has_quake_entities;
    for (int entity = 1; entity < static_cast<int>(input.map().entities.size()); ++entity) {
        const EntityKeys keys(input.map(), entity);
        if (!keys.is_a("light") && !(is_quake && is_quake_light_class(keys))) {
            continue;
        }
        if (is_quake && !keys.has("light_radius") && !keys.has("light_target")) {
            const PointLight light = read_quake_light(keys);
            // A negative light only darkens a lightmap.
            if (light.radius <= 0) {
                continue;
            }
            input.point_lights.emplace(entity, light);
        }
        input.lights.push_back(entity);
    }
}

}  // namespace bspc
