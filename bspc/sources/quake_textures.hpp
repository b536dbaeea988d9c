#pragma once

// Texturing that depends on more than the map: on an image's size, or on a shader's words to the compiler.

#include "sources/input.hpp"

namespace bspc {

/// Gives every side and patch its final material, and its texture in repeats. Without `files`, each image is missing.
void resolve_quake_textures(formats::Map& map, const Conventions& conventions, const decl::Library& library,
                            const formats::GameFiles* files, Faults& faults);

}  // namespace bspc
