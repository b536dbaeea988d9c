#include "input/clip_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "decl/rules.hpp"
#include "decl/spelling.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "input/model_materials.hpp"
#include "input/reparent_joints.hpp"

namespace bspc {
namespace {

using SharedClip = std::shared_ptr<const formats::RigClip>;

formats::ClipsResult read_clips_cached(const std::string& path, std::string_view bytes,
                                       const formats::ModelOptions& options, Cache* cache) {
    const auto read = [&] { return formats::read_clips(path, bytes, options); };
    // A glTF file may link to others, which the key would not cover.
    return cache != nullptr && formats::is_md5_clip_file(path)
               ? encoding::cached_result(cache, "clip", read, hash_of(bytes), options.dialect)
               : read();
}

/// The part that is named, or else the clip of the animation's own name, or else the only one.
SharedClip pick_clip(const ClipFile& file, std::string_view part, std::string_view name) {
    const auto found = std::ranges::find_if(file.clips, [&](const SharedClip& clip) {
        return decl::equals_ignoring_case(clip->name, part.empty() ? name : part);
    });
    if (found != file.clips.end()) {
        return *found;
    }
    return part.empty() && file.clips.size() == 1 ? file.clips[0] : nullptr;
}

/// Gives an .md5anim's joints the parents that they have in the mesh, where the clip has those too.
void take_mesh_parents(SharedClip& clip, std::vector<formats::RigJoint>& own, std::span<const formats::RigJoint> mesh,
                       std::span<const std::int32_t> matches) {
    const std::vector<std::int32_t> in_clip = match_joints(mesh, own);
    std::vector<std::int32_t> parents(own.size());
    for (std::size_t joint = 0; joint < own.size(); ++joint) {
        const std::int32_t parent = matches[joint] >= 0 ? mesh[matches[joint]].parent : -1;
        if (matches[joint] < 0 || (parent >= 0 && in_clip[parent] < 0)) {
            return;
        }
        parents[joint] = parent >= 0 ? in_clip[parent] : -1;
    }
    if (std::ranges::equal(own, parents, {}, &formats::RigJoint::parent)) {
        return;
    }
    if (std::optional<formats::RigClip> reparented = reparent_joints(*clip, own, parents)) {
        clip = std::make_shared<const formats::RigClip>(std::move(*reparented));
        for (std::size_t joint = 0; joint < own.size(); ++joint) {
            own[joint].parent = parents[joint];
        }
    }
}

/// Why the clip cannot move the mesh, or an empty text. The engines want the very same joints.
std::string find_misfit(const formats::RigClip& clip, std::span<const formats::RigJoint> own,
                        std::span<const formats::RigJoint> mesh, std::span<const std::int32_t> matches, bool is_md5,
                        bool is_for_engine) {
    for (const formats::RigTrack& track : clip.tracks) {
        const formats::RigJoint& joint = own[track.joint];
        if (matches[track.joint] < 0) {
            return fmt::format("it moves the joint '{}', which the mesh does not have", joint.name);
        }
        if (is_md5 && mesh[matches[track.joint]].parent != (joint.parent < 0 ? -1 : matches[joint.parent])) {
            return fmt::format("the joint '{}' has another parent in the mesh", joint.name);
        }
    }
    for (std::size_t joint = 0; is_md5 && is_for_engine && joint < mesh.size(); ++joint) {
        if (joint >= own.size() || own[joint].name != mesh[joint].name) {
            return fmt::format("it does not have the mesh's joint '{}' as its joint {}", mesh[joint].name, joint);
        }
    }
    return "";
}

}  // namespace

ClipFile read_clip_file(const std::string& path, const decl::Library& library, const formats::GameFiles* files,
                        Cache* cache) {
    const formats::ModelOptions options = model_options(path, library, files);
    try {
        const std::optional<std::string> bytes = options.read_file(path);
        if (!bytes) {
            return {.is_missing = true};
        }
        formats::ClipsResult result = read_clips_cached(path, *bytes, options, cache);
        ClipFile file{.error = std::move(result.error)};
        if (result.rig) {
            file.joints = std::move(result.rig->joints);
            std::ranges::transform(result.rig->clips, std::back_inserter(file.clips), [](formats::RigClip& clip) {
                return std::make_shared<const formats::RigClip>(std::move(clip));
            });
        }
        return file;
    } catch (const formats::FileError& error) {
        return {.error = error.what()};
    }
}

FittedClip fit_clip(const decl::ModelAnimation& animation, const ClipFile& file, std::string_view part,
                    const SceneRig& rig, const decl::Dialect& dialect) {
    const auto fault = [&](const decl::Rule& rule, std::string_view why) {
        return FittedClip{nullptr, &rule,
                          fmt::format("the model '{}' cannot play its clip '{}' from '{}': {}", rig.name,
                                      animation.name, animation.file, why)};
    };
    if (file.is_missing) {
        return fault(decl::rules::kMissingModel, "that file is not in the game folders");
    }
    if (!file.error.empty()) {
        return fault(rules::kBadClip, file.error);
    }
    SharedClip clip = pick_clip(file, part, animation.name);
    if (!clip) {
        const std::string_view wanted = part.empty() ? animation.name : part;
        std::vector<std::string_view> names(file.clips.size());
        std::ranges::transform(file.clips, names.begin(),
                               [](const SharedClip& each) { return std::string_view(each->name); });
        return fault(rules::kUnknownClip,
                     fmt::format("that file has no animation '{}'{}", wanted, suggest_name(wanted, names)));
    }
    const bool is_md5 = formats::is_md5_clip_file(animation.file);
    const bool is_for_engine = dialect.syntax == decl::Syntax::id_tech4;
    // The engines play an inherited clip on a new mesh by the joints' numbers, and check nothing.
    const bool is_unchecked = is_for_engine && !decl::equals_ignoring_case(animation.mesh, rig.mesh);
    if (is_unchecked && is_md5 && file.joints.size() == rig.rig.joints.size()) {
        return {clip};
    }
    const std::vector<std::int32_t> matches = match_joints(file.joints, rig.rig.joints);
    std::vector<formats::RigJoint> joints = file.joints;
    if (is_md5 && !is_for_engine) {
        take_mesh_parents(clip, joints, rig.rig.joints, matches);
    }
    if (const std::string why =
            find_misfit(*clip, joints, rig.rig.joints, matches, is_md5, is_for_engine && !is_unchecked);
        !why.empty()) {
        return fault(is_unchecked ? rules::kBadClip : rules::kUnknownJoint, why);
    }
    if (std::ranges::all_of(clip->tracks,
                            [&](const auto& track) { return std::cmp_equal(matches[track.joint], track.joint); })) {
        return {clip};
    }
    formats::RigClip renumbered = *clip;
    for (formats::RigTrack& track : renumbered.tracks) {
        track.joint = matches[track.joint];
    }
    return {std::make_shared<const formats::RigClip>(std::move(renumbered))};
}

std::string suggest_name(std::string_view wanted, std::span<const std::string_view> names) {
    constexpr std::size_t kMostListed = 12;
    decl::NearestName nearest(wanted);
    for (const std::string_view name : names) {
        nearest.consider(name);
    }
    if (nearest.best() || names.empty()) {
        return names.empty() ? "; it has none" : decl::did_you_mean(nearest.best());
    }
    return fmt::format("; it has {}{}", fmt::join(names.first(std::min(names.size(), kMostListed)), ", "),
                       names.size() > kMostListed ? fmt::format(" and {} more", names.size() - kMostListed) : "");
}

}  // namespace bspc
