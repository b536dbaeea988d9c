#include "input/quake/conversions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "decl/text.hpp"
#include "input/entity_keys.hpp"

namespace bspc {
namespace {

enum class Kind : std::uint8_t {
    /// With any value but 0.
    key,
    /// With any value.
    key_prefix,
    class_prefix,
    texture,
};

struct Ignored {
    Kind kind;
    std::string_view name;
    /// What the other compiler does.
    std::string_view effect;
    std::string_view remedy;
};

constexpr std::string_view kCopyBrushes = "copy the brushes into place";
constexpr std::string_view kRetexture = "give the faces the materials that they should have";

constexpr std::array kIgnored{
    Ignored{Kind::class_prefix, "rotate_", "ericw-tools moves the entity's origin to its target",
            "give it an origin brush"},
    Ignored{Kind::key, "_super_detail", "ericw-tools adds these faces to the world without splitting it",
            "use func_detail"},
    Ignored{Kind::key, "_hulls", "ericw-tools leaves these brushes out of some collision hulls", "use a clip material"},
    Ignored{Kind::texture, "region", "ericw-tools compiles only what is inside this brush", "delete the brush"},
    Ignored{Kind::texture, "antiregion", "ericw-tools leaves out what is inside this brush", "delete the brush"},
    Ignored{Kind::class_prefix, "_decal", "q3map2 projects this patch onto the world",
            "lay a patch with a decal material on the surface"},
    Ignored{Kind::class_prefix, "_skybox", "q3map2 shows this room, enlarged, in the sky", "use a sky material"},
    Ignored{Kind::key, "_clone", "q3map2 gives this entity another's brushes", kCopyBrushes},
    Ignored{Kind::key, "_ins", "q3map2 gives this entity another's brushes", kCopyBrushes},
    Ignored{Kind::key, "_instance", "q3map2 gives this entity another's brushes", kCopyBrushes},
    Ignored{Kind::key, "_offsets", "q3map2 raises each layer of this terrain", "move the brushes in the editor"},
    Ignored{Kind::key, "_celshader", "q3map2 adds an outline to each surface", "remove the key"},
    Ignored{Kind::key, "_foghull", "q3map2 draws a sky box where the fog ends", "use a sky material"},
    Ignored{Kind::key, "_ignoreleaks", "q3map2 compiles the map even if it leaks", "use --allow-leaks"},
    Ignored{Kind::key, "ignoreleaks", "q3map2 compiles the map even if it leaks", "use --allow-leaks"},
    Ignored{Kind::key, "zhlt_usemodel", "ZHLT gives this entity another's brushes", kCopyBrushes},
    Ignored{Kind::key, "zhlt_invisible", "ZHLT draws none of these faces", kRetexture},
    Ignored{Kind::key, "zhlt_noclip", "ZHLT gives these brushes no collision", "use a nonSolid material"},
    Ignored{Kind::key_prefix, "zhlt_hull", "VHLT gives these brushes another shape for collision", "use clip brushes"},
    Ignored{Kind::key, "zhlt_transform", "VHLT scales or moves these brushes", "do so in the editor"},
    Ignored{Kind::class_prefix, "info_hullshape", "VHLT takes these brushes for the shape of a collision hull",
            "delete the entity"},
};

/// The key at which to report the entity, or nothing if the row does not apply to it.
std::optional<std::string_view> key_that_fits(const Ignored& row, const formats::MapEntity& entity) {
    for (const auto& [key, value, span] : entity.properties) {
        if ((row.kind == Kind::key && decl::equals_ignoring_case(key, row.name) && !value.empty() && value != "0") ||
            (row.kind == Kind::key_prefix && decl::starts_with_ignoring_case(key, row.name)) ||
            (row.kind == Kind::class_prefix && decl::equals_ignoring_case(key, "classname") &&
             decl::starts_with_ignoring_case(value, row.name))) {
            return key;
        }
    }
    return std::nullopt;
}

std::string describe(const Ignored& row, std::size_t uses) {
    return fmt::format("'{}' is ignored here{}, but {}; {}", row.name,
                       uses > 1 ? fmt::format(" and in {} more", uses - 1) : "", row.effect, row.remedy);
}

void report_entities(const Ignored& row, const formats::Map& map, Faults& faults) {
    std::vector<std::pair<int, std::string_view>> uses;
    for (int number = 0; number < static_cast<int>(map.entities.size()); ++number) {
        if (const auto key = key_that_fits(row, map.entities[number])) {
            uses.emplace_back(number, *key);
        }
    }
    if (!uses.empty()) {
        faults.report(rules::kIgnoredKey, uses[0].first, uses[0].second, describe(row, uses.size()));
    }
}

void report_brushes(const Ignored& row, const formats::Map& map, Faults& faults) {
    const std::string ending = fmt::format("/{}", row.name);
    std::vector<bool> fits;
    fits.reserve(map.materials.size());
    for (const std::string& material : map.materials) {
        fits.push_back(decl::to_lower(material).ends_with(ending));
    }
    std::vector<const formats::MapBrush*> uses;
    for (const formats::MapBrush& brush : map.entities[0].brushes) {
        if (!brush.sides.empty() && fits[brush.sides[0].material]) {
            uses.push_back(&brush);
        }
    }
    if (!uses.empty()) {
        faults.report(rules::kIgnoredKey, *uses[0], describe(row, uses.size()));
    }
}

}  // namespace

void report_ignored_keys(const formats::Map& map, Faults& faults) {
    for (const Ignored& row : kIgnored) {
        (row.kind == Kind::texture ? report_brushes : report_entities)(row, map, faults);
    }
}

}  // namespace bspc
