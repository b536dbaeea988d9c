#include "input/quake/looks.hpp"

#include <algorithm>

#include "decl/text.hpp"
#include "input/positions.hpp"

namespace bspc {
namespace {

bool marks_a_volume(const decl::Property& property) {
    const auto* line = property.arguments.empty() ? nullptr : std::get_if<std::string>(property.arguments.data());
    return (property.keyword == "q3map_alphamod" || property.keyword == "q3map_colormod") && line != nullptr &&
           decl::starts_with_ignoring_case(*line, "volume");
}

}  // namespace

std::vector<AlphaVolume> find_alpha_volumes(const formats::Map& map, const decl::Library& library) {
    std::vector<std::vector<AlphaMod>> mods;
    for (const std::string& name : map.materials) {
        const decl::Material shader = library.material(name).value;
        mods.push_back(std::ranges::any_of(shader.properties, marks_a_volume) ? alpha_mods_of(shader)
                                                                              : std::vector<AlphaMod>());
    }
    std::vector<AlphaVolume> volumes;
    for (const formats::MapEntity& entity : map.entities) {
        for (const formats::MapBrush& brush : entity.brushes) {
            if (brush.sides.empty() || mods[brush.sides[0].material].empty() || !bounds_of(brush)) {
                continue;
            }
            const Vec3 origin = origin_of(map, brush.entity);
            AlphaVolume& volume = volumes.emplace_back(AlphaVolume{.mods = mods[brush.sides[0].material]});
            for (const formats::MapSide& side : brush.sides) {
                const Vec3 normal(side.plane.data());
                volume.sides.push_back({normal.normalized(), (side.plane[3] - normal.dot(origin)) / normal.norm()});
            }
        }
    }
    return volumes;
}

}  // namespace bspc
