#pragma once

// What the Quake games and their compilers make a surface look like, beyond what its material says.

#include "input/faults.hpp"
#include "input/input.hpp"

namespace bspc {

/// Gives each face of a q3map2 terrain the shader of the layers that its entity's image has at the face's corners.
std::vector<LayerMap> lay_terrain_layers(formats::Map& map, const decl::Library& library,
                                         const formats::GameFiles* files, Faults& faults);

/// The brushes whose shader has `q3map_alphaMod volume`.
std::vector<AlphaVolume> find_alpha_volumes(const formats::Map& map, const decl::Library& library);

/// For the textures that the game does not declare: a liquid ripples and takes worldspawn's opacity, a sky shows
/// worldspawn's box, and `+0name` goes through its frames.
void animate_quake_materials(ImpliedMaterials& implied, const formats::Map& map, const Conventions& conventions,
                             const decl::Library& library, const formats::GameFiles* files, Faults& faults);

}  // namespace bspc
