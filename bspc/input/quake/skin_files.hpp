#pragma once

#include "input/scene.hpp"

namespace bspc {

/// Gives each object that has a .skin file or a frame a model of its own, as q3map2 does, and finds the shaders that an
/// MD3 model names without a folder. The scene's models must have been loaded.
void apply_skin_files(Scene& scene, const decl::Library& library, const formats::GameFiles& files, Faults& faults);

}  // namespace bspc
