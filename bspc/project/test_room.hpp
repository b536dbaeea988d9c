#pragma once

#include <cstdint>
#include <string>

#include "formats/game_files.hpp"

namespace bspc {

struct PreviewSubject {
    enum class Kind : std::uint8_t { model, material, object };

    Kind kind = Kind::model;
    /// A model's path in the game, or a declaration's name. It holds no quotation mark.
    std::string name;
};

/// Declares the room's own materials.
decl::Source test_room_materials();

/// The text of a map: a sealed room to suit the exhibit's size, with three lights and a player's start that faces it.
/// A model or an object stands on the floor, and a material covers a block.
std::string test_room(const PreviewSubject& subject, const formats::GameFiles& game, const decl::Library& library);

}  // namespace bspc
