#include "sources/quake_maps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "decl/text.hpp"
#include "sources/entity_keys.hpp"
#include "sources/positions.hpp"
#include "sources/quake_textures.hpp"

namespace bspc {
namespace {

bool is_detail(const formats::Map& map, int entity) {
    return map.quake_family &&
           decl::starts_with_ignoring_case(EntityKeys(map, entity).text("classname"), "func_detail");
}

void use_origin_brush(formats::Map& map, int number, std::span<const decl::Material> materials, Faults& faults) {
    formats::MapEntity& entity = map.entities[number];
    const bool is_world = number == 0 || is_part_of_world(map, number);
    const Vec3 written = origin_of(map, number);
    std::optional<Vec3> pivot;
    decl::Span span;
    std::erase_if(entity.brushes, [&](const formats::MapBrush& brush) {
        const bool marks_origin = std::ranges::any_of(brush.sides, [&](const formats::MapSide& side) {
            return materials[side.material].contents.has(decl::Content::origin);
        });
        // One that is no solid stays, to be reported like any other.
        const std::optional<Vec3> middle = marks_origin ? middle_of(brush) : std::nullopt;
        if (middle && (is_world || pivot)) {
            faults.report(rules::kOriginBrushIgnored, brush,
                          is_world ? "this origin brush is in the world, so it is left out; add it to the entity "
                                     "that turns about it"
                                   : "this entity already has an origin brush, so this one is left out; delete one",
                          Vec3(*middle + written));
        } else if (middle) {
            pivot = middle;
            span = brush.span;
        }
        return middle.has_value();
    });
    if (pivot) {
        formats::move_origin(entity, to_array(*pivot));
        const Vec3 origin = *pivot + written;
        std::erase_if(entity.properties,
                      [](const auto& each) { return decl::equals_ignoring_case(each.key, "origin"); });
        entity.properties.push_back({"origin", fmt::format("{} {} {}", origin.x(), origin.y(), origin.z()), span});
    }
}

}  // namespace

bool is_part_of_world(const formats::Map& map, int entity) {
    const EntityKeys keys(map, entity);
    return is_detail(map, entity) || (keys.is_a("func_group") && (map.quake_family || keys.has("_tb_type")));
}

std::optional<formats::Map> in_doom3_terms(const formats::Map& map, const decl::Library& library,
                                           const formats::GameFiles* files, Faults& faults) {
    const auto has_texels = [](const formats::MapEntity& entity) {
        return std::ranges::any_of(entity.brushes, [](const auto& brush) { return !brush.texel_axes.empty(); });
    };
    if (!map.quake_family && std::ranges::none_of(map.entities, has_texels)) {
        return std::nullopt;
    }
    formats::Map result = map;
    resolve_quake_textures(result, library, files, faults);
    std::vector<decl::Material> materials(result.materials.size());
    std::ranges::transform(result.materials, materials.begin(),
                           [&](const std::string& name) { return library.material(name).value; });
    for (int entity = 0; map.quake_family && entity < static_cast<int>(map.entities.size()); ++entity) {
        use_origin_brush(result, entity, materials, faults);
        if (is_detail(map, entity)) {
            for (formats::MapBrush& brush : result.entities[entity].brushes) {
                brush.detail = true;
            }
        }
    }
    return result;
}

}  // namespace bspc
