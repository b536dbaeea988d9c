#pragma once

#include "decl/library.hpp"
#include "objects/scene.hpp"

namespace formats {
class GameFiles;
}

namespace bspc {

class Cache;

/// Whether a box may stand in for an inlined model. In a .proc it may not: the engine hides the entity, and has no
/// material for the box.
enum class InlinedBox : std::uint8_t { allowed, refused };

/// Fills in the scene's models, skins and materials. A model that cannot be had is reported once, and becomes a box.
void load_models(Scene& scene, const decl::Library& library, const formats::GameFiles* files, Cache* cache,
                 InlinedBox inlined_box, Faults& faults);

}  // namespace bspc
