#include "surfaces/quake3_looks.hpp"

#include <algorithm>

namespace bspc {
namespace {

/// Without its bounds.
std::optional<bmap::Fog> fog_of(const decl::Material& material) {
    const auto found = std::ranges::find(material.properties, "fogParms", &decl::Property::keyword);
    if (found == material.properties.end()) {
        return std::nullopt;
    }
    const auto number = [&](std::size_t index) { return to_finite_float(std::get<float>(found->arguments[index])); };
    return bmap::Fog{.color = {number(0), number(1), number(2)}, .distance = std::max(number(3), 1.0F)};
}

}  // namespace

std::vector<bmap::Fog> find_fogs(const Level& level) {
    std::vector<std::optional<bmap::Fog>> of_material;
    of_material.reserve(level.source.materials.list.size());
    for (const MaterialTraits& material : level.source.materials.list) {
        of_material.push_back(fog_of(*material.declaration));
    }
    std::vector<bmap::Fog> fogs;
    for (const Brush& brush : level.world.brushes.list) {
        for (const BrushSide& side : brush.sides) {
            if (const std::optional<bmap::Fog>& fog = of_material[static_cast<std::size_t>(side.material)]) {
                const Box box = bounds_of(brush.cell);
                fogs.emplace_back(*fog).bounds = {to_array(box.min()), to_array(box.max())};
                break;
            }
        }
    }
    return fogs;
}

}  // namespace bspc
