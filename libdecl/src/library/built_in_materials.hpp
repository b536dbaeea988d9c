#pragma once

#include <string_view>

#include "library/catalog.hpp"

namespace decl {

/// The materials that editors offer, so that a lone map compiles with no game.
const Catalog& built_in_materials();

inline bool has_built_in_material(std::string_view name) {
    return built_in_materials().find(DeclType::material, name) != nullptr;
}

}  // namespace decl
