#pragma once

// From an animation's file to a clip that moves one model's joints.

#include "input/rigs.hpp"

namespace bspc {

struct ClipFile {
    std::vector<formats::RigJoint> joints;
    std::vector<std::shared_ptr<const formats::RigClip>> clips;
    bool is_missing = false;
    /// Why a file that is there cannot be read.
    std::string error;
};

/// The path is one from find_file_part(). It may be called on several threads.
ClipFile read_clip_file(const std::string& path, const decl::Library& library, const formats::GameFiles* files,
                        Cache* cache);

struct FittedClip {
    /// Null if there is a fault.
    std::shared_ptr<const formats::RigClip> clip;
    const decl::Rule* rule = nullptr;
    /// It names the model, the clip and the file.
    std::string message;
};

/// `part` is from find_file_part().
FittedClip fit_clip(const decl::ModelAnimation& animation, const ClipFile& file, std::string_view part,
                    const SceneRig& rig, const decl::Dialect& dialect);

/// As "; did you mean 'walk'?", or else as "; it has idle, run".
std::string suggest_name(std::string_view wanted, std::span<const std::string_view> names);

}  // namespace bspc
