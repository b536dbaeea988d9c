#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "decl/dialect.hpp"
#include "decl/flags.hpp"

namespace decl {

class Source;

/// Each type has names of its own. The types after `guide` are only checked for balanced braces.
enum class DeclType : std::uint8_t {
    table,
    material,
    skin,
    sound,
    entity_def,
    map_def,
    object,
    terrain,
    scatter,
    road,
    town,
    sites,
    agent,
    guide,
    fx,
    particle,
    articulated_figure,
    pda,
    email,
    video,
    audio,
    model,
    model_export,
    xdata,
    subtitles,
};

/// Whether the type is one of bspc's own, which no engine reads.
constexpr bool is_own_type(DeclType type) {
    return type >= DeclType::object && type <= DeclType::agent;
}

/// The keyword that declares the type, such as `entityDef`.
std::string_view to_string(DeclType type);

/// A folder of a game that the engine reads declarations from. It does not look into subfolders.
struct DeclFolder {
    std::string_view name;
    std::string_view extension;  ///< With its dot.
    DeclType default_type;       ///< The type of a declaration with no type word.
    Flags<DialectId> dialects;   ///< The dialects that load the folder.
};

/// The declaration folders, in the order in which they are loaded.
std::span<const DeclFolder> declaration_folders();

/// The folder in which a file with this name's extension belongs, or null.
const DeclFolder* folder_for_file(std::string_view name);

/// Whether a file only shares its extension with this folder's files, as a Quake 3 model's `.skin` and a map editor's
/// `.def` do.
bool is_other_format(const Source& file, const DeclFolder& folder);

}  // namespace decl
