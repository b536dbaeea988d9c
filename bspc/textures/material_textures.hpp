#pragma once

#include <set>

#include "input/map_source.hpp"
#include "textures/texture.hpp"

namespace bspc {

struct MaterialTextures {
    struct Use {
        /// An index into the map's materials.
        std::size_t material = 0;
        /// One of its stages, or nothing for a light's falloff.
        std::optional<std::size_t> stage;
        bool is_for_light = false;
        std::size_t texture = 0;
    };

    std::vector<BakedTexture> list;
    std::vector<Use> uses;
    /// For each texture, the names of the files that it was made from.
    std::vector<std::set<std::string>> sources;
};

/// A check wants only the faults, and must not hold every texture at once.
enum class Texels : std::uint8_t { kept, dropped };

/// Bakes the images of the map's materials, and reports those that are missing or damaged. `map` has its lights.
MaterialTextures bake_material_textures(const bmap::Map& map, const Materials& materials, Context& context,
                                        Texels texels = Texels::kept);

}  // namespace bspc
