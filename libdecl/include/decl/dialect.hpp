#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "decl/expression.hpp"

namespace decl {

enum class DialectId : std::uint8_t { native, doom3, bfg, darkmod, xreal, quake3 };

/// The family of parser that the dialect's engine has. libdecl parses all of them alike; the syntax decides which of
/// the engine's misreadings are reported.
enum class Syntax : std::uint8_t {
    native,    ///< bspc's own parser, which has no misreadings to report.
    id_tech4,  ///< C-like tokens in a stream. Most faults discard the declaration.
    id_tech3,  ///< Arguments run to the end of the line. Most faults in them are passed over.
};

enum class Grouping : std::uint8_t {
    c,      ///< C's precedence, left to right.
    doom3,  ///< Comparisons share a level, and so do `&&` and `||`; right to left.
};

/// All the ways in which one engine reads content differently from another, apart from keywords.
struct Dialect {
    DialectId id;
    std::string_view name;    ///< As in `--dialect`.
    std::string_view engine;  ///< As in a message: "Doom 3".

    // Declarations
    Syntax syntax;
    Grouping grouping;
    Opcode division;
    TableRange clamped_table;
    bool one_value_table_is_one;
    bool editor_image_ends_line;                         ///< The rest of a `qer_editorImage` line is skipped.
    bool skin_names_hold_hyphens;                        ///< Inside a skin, a bare name may also start with a digit.
    bool later_game_loads_first;                         ///< A later game folder's declarations win.
    std::span<const std::string_view> image_extensions;  ///< Tried in this order, after the one that is written.
    std::string_view program_folder;  ///< Where GPU programs are, if the engine loads them by their own names.

    // Maps
    bool first_side_counts_for_opacity;
    bool func_group_is_world;
    bool undeclared_material_is_opaque;
    double coordinate_limit;  ///< Coordinates reach this far either side of 0.
};

std::span<const Dialect> dialects();

const Dialect& dialect(DialectId id);

/// Returns null if no dialect has that name.
const Dialect* find_dialect(std::string_view name);

}  // namespace decl
