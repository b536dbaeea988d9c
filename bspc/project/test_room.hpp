#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "formats/game_files.hpp"

namespace bspc {

struct PreviewSubject {
    enum class Kind : std::uint8_t { model, material, object };

    Kind kind = Kind::model;
    /// A model's path in the game, or a declaration's name. It holds no quotation mark.
    std::string name;
    /// For an animated model: the clip to play, if one is chosen, and one to blend it with. Neither holds such a mark.
    std::array<std::string, 2> clips;
    double blend = 0.5;
};

/// Declares the room's own materials.
decl::Source test_room_materials();

/// Declares a model for an .md5mesh, under the mesh's own name, with each clip in its folder that fits its joints.
decl::Source test_room_model(const std::string& mesh, const formats::GameFiles& game, const decl::Library& library);

/// The text of a map: a sealed room to suit the exhibit's size, with three lights and a player's start that faces it.
/// A model or an object stands on the floor, and a material covers a block. Throws UsageError if a clip is chosen for
/// what is not animated.
std::string test_room(const PreviewSubject& subject, const formats::GameFiles& game, const decl::Library& library);

}  // namespace bspc
