#include "input/light_sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "decl/text.hpp"
#include "input/quake/light_keys.hpp"

namespace bspc {
namespace {

std::optional<Baking> baking_asked_for(const EntityKeys& world, Faults& faults) {
    const std::string name = decl::to_lower(world.text("baked_light"));
    if (const auto* found = std::ranges::find(kBakingNames, name); found != kBakingNames.end()) {
        return static_cast<Baking>(found - kBakingNames.begin());
    }
    if (!name.empty()) {
        faults.report(rules::kInvalidKey, 0, "baked_light",
                      "'baked_light' must be none, fast or full, so it is ignored");
    }
    return std::nullopt;
}

std::optional<float> texel_size_asked_for(const EntityKeys& world, Faults& faults) {
    const std::vector<float> numbers = LightKeys::light_numbers(world.text("lightmap_texel"));
    const std::optional<float> size = numbers.empty() ? std::nullopt : std::optional(numbers[0]);
    if (size && (*size < kLeastTexelSize || *size > kGreatestTexelSize)) {
        faults.report(rules::kInvalidKey, 0, "lightmap_texel",
                      fmt::format("'lightmap_texel' must be from {} to {} units, so it is ignored", kLeastTexelSize,
                                  kGreatestTexelSize));
        return std::nullopt;
    }
    return size;
}

}  // namespace

bool LightSources::empty() const {
    const Color rest = ambience.sky_above + ambience.sky_below + ambience.ambient + ambience.minimum + ambience.flood;
    return lamps.empty() && suns.empty() && glows.empty() && rest.isZero(0);
}

LightSources read_light_sources(const Input& input, const Materials& materials, Faults& faults) {
    const LightsOf lights = input.conventions->lights;
    LightSources sources =
        lights == LightsOf::quake3 ? read_q3map_lights(input, materials) : read_ericw_lights(input, materials);
    const EntityKeys world(input.map(), 0);
    if (const std::optional<Baking> asked = baking_asked_for(world, faults)) {
        sources.asked = asked;
    }
    if (const std::optional<float> size = texel_size_asked_for(world, faults)) {
        sources.texel_size = size;
    }
    return sources;
}

bool casts_baked_shadow(const EntityKeys& keys, LightsOf lights, bool has_brushes, bool is_mobile) {
    if (lights == LightsOf::id_tech4) {
        // A door does, so that no light bounces into a room that it shuts.
        return !keys.flag("noshadows") && (has_brushes || !is_mobile);
    }
    for (const char* key : {"_shadow", "_castShadows", "_cs"}) {
        if (const std::optional<double> value = keys.number(key)) {
            return *value > 0;
        }
    }
    return !has_brushes && !is_mobile;
}

}  // namespace bspc
