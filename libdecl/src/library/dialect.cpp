#include "decl/dialect.hpp"

#include <algorithm>
#include <array>

#include "decl/text.hpp"

namespace decl {
namespace {

using namespace std::string_view_literals;

constexpr std::array kNativeImages{".tga"sv, ".png"sv, ".jpg"sv, ".jpeg"sv, ".webp"sv, ".dds"sv, ".hdr"sv};
constexpr std::array kDoom3Images{".tga"sv, ".jpg"sv};
constexpr std::array kBfgImages{".tga"sv, ".png"sv, ".jpg"sv, ".exr"sv, ".hdr"sv};
constexpr std::array kDarkModImages{".tga"sv, ".jpg"sv, ".png"sv, ".bmp"sv};

constexpr Dialect kDoom3Dialect{
    .id = DialectId::doom3,
    .name = "doom3",
    .engine = "Doom 3",
    .syntax = Syntax::id_tech4,
    .grouping = Grouping::doom3,
    .division = Opcode::divide,
    .clamped_table = TableRange::clamp,
    .one_value_table_is_one = true,
    .editor_image_ends_line = true,
    .skin_names_hold_hyphens = false,
    .later_game_loads_first = false,
    .image_extensions = kDoom3Images,
    .program_folder = "glprogs",
    .first_side_counts_for_opacity = false,
    .func_group_is_world = false,
    .undeclared_material_is_opaque = false,
    .coordinate_limit = 131072,
};

constexpr Dialect kXrealDialect{
    .id = DialectId::xreal,
    .name = "xreal",
    .engine = "XreaL",
    .syntax = Syntax::id_tech3,
    .grouping = Grouping::c,
    .division = Opcode::divide_or_keep,
    .clamped_table = TableRange::clamp_early,
    .one_value_table_is_one = false,
    .editor_image_ends_line = true,
    .skin_names_hold_hyphens = true,
    .later_game_loads_first = false,
    .image_extensions = kNativeImages,
    .first_side_counts_for_opacity = true,
    .func_group_is_world = true,
    .undeclared_material_is_opaque = false,
    .coordinate_limit = 131072,
};

constexpr Dialect kNativeDialect{
    .id = DialectId::native,
    .name = "native",
    .engine = "bspc",
    .syntax = Syntax::native,
    .grouping = Grouping::c,
    .division = Opcode::divide,
    .clamped_table = TableRange::clamp,
    .one_value_table_is_one = false,
    .editor_image_ends_line = false,
    .skin_names_hold_hyphens = true,
    .later_game_loads_first = true,
    .image_extensions = kNativeImages,
    .first_side_counts_for_opacity = true,
    .func_group_is_world = true,
    .undeclared_material_is_opaque = true,
    .coordinate_limit = 262144,
};

constexpr Dialect kDarkModDialect{
    .id = DialectId::darkmod,
    .name = "darkmod",
    .engine = "The Dark Mod",
    .syntax = Syntax::id_tech4,
    .grouping = Grouping::c,
    .division = Opcode::divide_or_zero,
    .clamped_table = TableRange::clamp,
    .one_value_table_is_one = true,
    .editor_image_ends_line = false,
    .skin_names_hold_hyphens = true,
    .later_game_loads_first = true,
    .image_extensions = kDarkModImages,
    .first_side_counts_for_opacity = true,
    .func_group_is_world = false,
    .undeclared_material_is_opaque = false,
    .coordinate_limit = 131072,
};

constexpr Dialect kBfgDialect = [] {
    Dialect bfg = kDoom3Dialect;
    bfg.id = DialectId::bfg;
    bfg.name = "bfg";
    bfg.engine = "RBDOOM-3-BFG";
    bfg.image_extensions = kBfgImages;
    bfg.program_folder = {};
    return bfg;
}();

constexpr Dialect kQuake3Dialect = [] {
    Dialect quake3 = kXrealDialect;
    quake3.id = DialectId::quake3;
    quake3.name = "quake3";
    quake3.engine = "Quake 3";
    // Most Quake 3 textures have no shader, and they seal.
    quake3.undeclared_material_is_opaque = true;
    return quake3;
}();

constexpr std::array kDialects{kNativeDialect,  kDoom3Dialect, kBfgDialect,
                               kDarkModDialect, kXrealDialect, kQuake3Dialect};
static_assert(std::ranges::is_sorted(kDialects, {}, &Dialect::id));

}  // namespace

std::span<const Dialect> dialects() {
    return kDialects;
}

const Dialect& dialect(DialectId id) {
    return kDialects[static_cast<std::size_t>(id)];
}

const Dialect* find_dialect(std::string_view name) {
    const auto* found =
        std::ranges::find_if(kDialects, [&](const Dialect& row) { return equals_ignoring_case(row.name, name); });
    return found == kDialects.end() ? nullptr : found;
}

}  // namespace decl
