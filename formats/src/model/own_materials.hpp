#pragma once

// The materials that a model's own files describe, for a game that declares none of their names.

#include <string>
#include <string_view>
#include <vector>

#include "model/readers.hpp"

namespace formats {

bool game_has_material(std::string_view written, const ModelReading& reading);

/// Names the material, and returns its number from TriangleList::material(). A name that is a path is left to the game
/// unless the model has a picture for it, so that a missing game folder is reported.
std::uint32_t add_own_material(std::string_view written, ModelMaterial material, ModelReading& reading);

/// Those that the model uses. It notes that an engine would lack them.
std::vector<ModelMaterial> take_own_materials(const Model& model, ModelReading& reading);

/// The game's names for a file that the model names by a path on the artist's disk, the likeliest first. There is at
/// least one, and none leads out of the game.
std::vector<std::string> linked_paths(std::string_view model, std::string_view path);

}  // namespace formats
