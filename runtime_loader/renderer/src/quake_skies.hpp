#pragma once

// What the skies of Quake and Quake 3 mean for a material's stages. There is no GL in here.

#include "materials.hpp"

namespace renderer {

bool is_quake_sky(const bmap::Map& map, const bmap::Material& material);

/// Whether it is the box of `skyParms` or of worldspawn, and has only a placeholder to show.
bool is_missing_sky_box(const bmap::Map& map, const bmap::Stage& stage);

/// Gives a flat stage of a sky its place there. Those of a shader with `skyParms` are clouds, and Quake's sky is one
/// image of two squares.
void map_as_sky(UnlitStage& stage, const bmap::Map& map, const bmap::Material& material);

}  // namespace renderer
