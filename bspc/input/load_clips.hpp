#pragma once

#include "input/context.hpp"
#include "input/rigs.hpp"

namespace bspc {

/// Reads the clips that the map is to have, and checks the clips and joints that its entities name. Afterwards each
/// animated object's ClipChoice::clips holds exact names. One that is empty, or is not baked, stands for the rest pose.
void load_clips(Scene& scene, Context& context);

/// The clip of that name in any letter case, or else the first whose name is that and a number.
const SceneClip* find_clip(const SceneRig& rig, std::string_view name);

/// The clip that a model stands in, or null if it has none.
const SceneClip* find_idle_clip(const SceneRig& rig);

}  // namespace bspc
