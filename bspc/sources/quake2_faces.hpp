#pragma once

// Quake 2 says by flags what other games say by a texture's name or its declaration.

#include "sources/input.hpp"

namespace bspc {

/// The header of the material's .wal file, if there is one.
std::optional<formats::WalHeader> find_wal(std::string_view material, const formats::GameFiles* files);

/// Gives every side its flags, with its texture's defaults, and gives those that are not drawn an editor's material.
void apply_quake2_flags(formats::Map& map, const decl::Library& library, const formats::GameFiles* files);

/// Makes the materials of skies, liquids and translucent faces whose textures the game does not declare. A texture
/// that is used in several ways gets a name for each, such as `textures/e1u1/wndow0_3#trans33`.
ImpliedMaterials imply_quake2_materials(formats::Map& map, const decl::Library& library);

}  // namespace bspc
