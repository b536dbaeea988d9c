#pragma once

#include "decl/library.hpp"
#include "objects/scene.hpp"

namespace formats {
class GameFiles;
}

namespace bspc {

class Cache;

/// Fills in the scene's models, skins and materials. A model that cannot be had is reported once, and becomes a box.
void load_models(Scene& scene, const decl::Library& library, const formats::GameFiles* files, Cache* cache,
                 Faults& faults);

}  // namespace bspc
