#pragma once

// Unvanquished's engine poses a model by each clip's own hierarchy, which need not be the mesh's.

#include <span>

#include "formats/rig.hpp"

namespace bspc {

/// Gives new keys to each joint whose parent in `parents` is not that in `joints`, so that it is in the same place in
/// every frame. The clip is an .md5anim's. Returns nothing if it would take more keys than a file may have.
std::optional<formats::RigClip> reparent_joints(const formats::RigClip& clip, std::span<const formats::RigJoint> joints,
                                                std::span<const std::int32_t> parents);

}  // namespace bspc
