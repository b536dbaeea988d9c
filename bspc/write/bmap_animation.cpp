#include "write/bmap_animation.hpp"

#include <algorithm>

namespace bspc {

bmap::AnimatedObject SkeletonStore::add_object(std::uint32_t object, const SceneRig& rig, const ClipChoice& choice) {
    bmap::Animation& animation = out_.map.animation;
    const auto [entry, is_new] = skeletons_.try_emplace(&rig, animation.skeletons.size());
    if (is_new) {
        animation.skeletons.push_back(convert(rig));
    }
    const auto clips = animation.skeletons[entry->second].clips.of(animation.clips);
    const auto number_of = [&](std::string_view name) {
        const auto found =
            std::ranges::find(clips, name, [&](const bmap::Clip& clip) { return out_.map.text(clip.name); });
        return found != clips.end() ? static_cast<std::int32_t>(found - clips.begin()) : -1;
    };
    return animation.objects.emplace_back(bmap::AnimatedObject{
        object, entry->second, {number_of(choice.clips[0]), number_of(choice.clips[1])}, choice.blend});
}

bmap::Skeleton SkeletonStore::convert(const SceneRig& rig) {
    bmap::Animation& animation = out_.map.animation;
    bmap::Skeleton skeleton{out_.add_text(rig.name), rig.rig.root};
    skeleton.joints = append(animation.joints, rig.rig.joints, [&](const formats::RigJoint& joint) {
        return bmap::Joint{out_.add_text(joint.name), joint.parent, joint.rest};
    });
    skeleton.bones = append(animation.bones, rig.rig.bones, std::identity{});
    const auto is_baked = [](const SceneClip& clip) { return clip.baked != nullptr; };
    std::vector<SceneClip> baked;
    std::ranges::copy_if(rig.clips, std::back_inserter(baked), is_baked);
    skeleton.clips = append(animation.clips, baked, [&](const SceneClip& clip) {
        Vec3 travel;
        std::ranges::transform(skeleton.root, travel.begin(), [&](const std::array<float, 4>& row) {
            return Vec3(row[0], row[1], row[2]).dot(from_floats(clip.baked->travel));
        });
        return bmap::Clip{out_.add_text(clip.source.name), clip.baked->duration, to_floats(travel),
                          tracks_of(*clip.baked)};
    });
    skeleton.clips_left_out = static_cast<std::uint32_t>(rig.clips.size() - baked.size());
    return skeleton;
}

bmap::Range SkeletonStore::tracks_of(const formats::RigClip& clip) {
    bmap::Animation& animation = out_.map.animation;
    const auto [entry, is_new] = tracks_.try_emplace(&clip);
    if (is_new) {
        entry->second = append(animation.tracks, clip.tracks, [&](const formats::RigTrack& track) {
            const auto [times, are_new] = times_.try_emplace(track.times);
            if (are_new) {
                times->second = append(animation.times, track.times, std::identity{});
            }
            return bmap::Track{track.joint, track.part, track.interpolation, times->second,
                               append(animation.values, track.values, std::identity{})};
        });
    }
    return entry->second;
}

}  // namespace bspc
