#pragma once

#include <optional>
#include <string_view>

#include "library/catalog.hpp"

namespace decl {

/// The materials that editors offer, so that a lone map compiles with no game.
const Catalog& built_in_materials();

/// The declaration that Quake implies by the start of a name: `*water`, `{fence`, `sky1`.
std::optional<Source> quake_material(std::string_view canonical);

inline bool has_built_in_material(std::string_view name) {
    return built_in_materials().find(DeclType::material, name) != nullptr;
}

}  // namespace decl
