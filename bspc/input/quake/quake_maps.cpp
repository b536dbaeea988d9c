#include "input/quake/conversions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "decl/text.hpp"
#include "input/brush_contents.hpp"
#include "input/entity_keys.hpp"
#include "input/positions.hpp"

namespace bspc {
namespace {

/// What each of the map's materials makes of a brush.
using Fills = std::vector<Fill>;

bool is_origin_brush(const formats::MapBrush& brush, const Fills& fills, const Conventions& conventions) {
    const auto fill_at = [&](std::size_t side) { return fills[brush.sides[side].material]; };
    if (conventions.contents_from == ContentsFrom::first_face) {
        const std::optional<std::size_t> side = deciding_side(brush.sides.size(), fill_at);
        return side && fill_at(*side) == Fill::origin;
    }
    return std::ranges::any_of(brush.sides, [&](const auto& side) { return fills[side.material] == Fill::origin; });
}

void use_origin_brush(formats::Map& map, int number, const Fills& fills, const Conventions& conventions,
                      Faults& faults) {
    formats::MapEntity& entity = map.entities[number];
    const bool is_world = number == 0 || role_of(EntityKeys(map, number), conventions) != EntityRole::own;
    const Vec3 written = origin_of(map, number);
    std::optional<Vec3> pivot;
    decl::Span span;
    std::erase_if(entity.brushes, [&](const formats::MapBrush& brush) {
        // One that is no solid stays, to be reported like any other.
        const std::optional<Vec3> middle = is_origin_brush(brush, fills, conventions) ? middle_of(brush) : std::nullopt;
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

void dress(formats::MapBrush& brush, std::uint32_t material) {
    for (formats::MapSide& side : brush.sides) {
        side.material = material;
    }
}

/// No face of a clip or a hint is drawn, whatever its texture.
void hide_faces(formats::MapBrush& brush, const Fills& fills) {
    const auto fill_at = [&](std::size_t side) { return fills[brush.sides[side].material]; };
    const std::optional<std::size_t> side = deciding_side(brush.sides.size(), fill_at);
    if (side && (fill_at(*side) == Fill::clip || fill_at(*side) == Fill::hint)) {
        dress(brush, brush.sides[*side].material);
    }
}

void apply_entity_keys(formats::Map& map, const Conventions& conventions) {
    MaterialIndex index(map);
    for (int number = 0; number < static_cast<int>(map.entities.size()); ++number) {
        const EntityKeys keys(map, number);
        std::vector<formats::MapBrush>& brushes = map.entities[number].brushes;
        if (keys.flag("_omitbrushes")) {
            brushes.clear();
        }
        if (role_of(keys, conventions) == EntityRole::areaportal) {
            for (formats::MapBrush& brush : brushes) {
                dress(brush, index.of(kAreaportalMaterial));
                brush.flags.clear();
            }
        }
    }
}

}  // namespace

MaterialIndex::MaterialIndex(formats::Map& map) : names_(map.materials) {
    for (std::uint32_t index = 0; index < names_.size(); ++index) {
        indices_.try_emplace(names_[index], index);
    }
}

std::uint32_t MaterialIndex::of(std::string_view name) {
    const auto [entry, is_new] = indices_.try_emplace(std::string(name), static_cast<std::uint32_t>(names_.size()));
    if (is_new) {
        names_.emplace_back(name);
    }
    return entry->second;
}

void convert_special_brushes(formats::Map& map, const Conventions& conventions, const decl::Library& library,
                             Faults& faults) {
    if (conventions.has_quake_entities) {
        apply_entity_keys(map, conventions);
    }
    Fills fills;
    for (std::string& name : map.materials) {
        if (conventions.skip_is_empty && decl::equals_ignoring_case(name, "textures/skip")) {
            name = "textures/common/skip";
        }
        const decl::Lookup<decl::Material> lookup = library.material(name);
        fills.push_back(fill_of(lookup.value, is_implied(lookup)));
    }
    for (int number = 0; number < static_cast<int>(map.entities.size()); ++number) {
        if (conventions.has_origin_brushes) {
            use_origin_brush(map, number, fills, conventions, faults);
        }
        if (conventions.contents_from == ContentsFrom::first_face) {
            for (formats::MapBrush& brush : map.entities[number].brushes) {
                hide_faces(brush, fills);
            }
        }
    }
}

}  // namespace bspc
