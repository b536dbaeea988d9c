#include "sources/quake_lights.hpp"

#include <algorithm>

#include "decl/text.hpp"

namespace bspc {
namespace {

/// What q3map2 takes for an intensity that is missing or 0.
constexpr double kDefaultIntensity = 300;

}  // namespace

std::optional<QuakeLight> read_quake_light(const formats::Map& map, const EntityKeys& keys) {
    if (!map.quake_family || keys.has("light_radius") || keys.has("light_target")) {
        return std::nullopt;
    }
    QuakeLight light{.color = Vec3::Ones()};
    // Half-Life writes a colour from 0 to 255, and then perhaps the intensity.
    if (const std::vector<double> numbers = formats::parse_numbers(keys.text("_light")); numbers.size() >= 3) {
        light.color = Vec3(numbers.data());
        light.intensity = numbers.size() > 3 ? numbers[3] : light.color.maxCoeff();
    } else {
        light.color = keys.vector("_color").value_or(light.color);
        light.intensity = keys.number("_light").value_or(0);
        light.intensity = light.intensity != 0 ? light.intensity : keys.number("light").value_or(0);
        light.intensity = light.intensity != 0 ? light.intensity : kDefaultIntensity;
    }
    light.color /= std::max(light.color.maxCoeff(), 1.0);
    return light;
}

bool is_light(const formats::Map& map, const EntityKeys& keys) {
    // Half-Life's sun shines from the sky, not from where its entity stands.
    const bool is_quake_class = map.quake_family && decl::starts_with_ignoring_case(keys.text("classname"), "light_") &&
                                !keys.is_a("light_environment");
    if (!is_quake_class && !keys.is_a("light")) {
        return false;
    }
    // A negative light only darkens a lightmap.
    const std::optional<QuakeLight> light = read_quake_light(map, keys);
    return !light || light->intensity > 0;
}

}  // namespace bspc
