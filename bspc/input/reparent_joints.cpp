#include "input/reparent_joints.hpp"

#include <Eigen/Geometry>

#include <algorithm>

#include "geometry/vector.hpp"

namespace bspc {
namespace {

struct RigidPose {
    Eigen::Vector3d translation = Eigen::Vector3d::Zero();
    Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();
};

/// In the model's space. A track has a key for every frame, or one for all.
std::vector<RigidPose> poses_in_frame(const formats::RigClip& clip, std::span<const formats::RigJoint> joints,
                                      std::size_t frame) {
    std::vector<RigidPose> poses(joints.size());
    for (const formats::RigTrack& track : clip.tracks) {
        const std::size_t key = std::min(frame, track.times.size() - 1);
        if (track.part == bmap::Track::Part::rotation) {
            poses[track.joint].rotation = Eigen::Quaternionf(&track.values[4 * key]).cast<double>().normalized();
        } else {
            poses[track.joint].translation = Eigen::Vector3f(&track.values[3 * key]).cast<double>();
        }
    }
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        if (joints[joint].parent >= 0) {
            const RigidPose& parent = poses[joints[joint].parent];
            poses[joint] = {parent.translation + parent.rotation * poses[joint].translation,
                            parent.rotation * poses[joint].rotation};
        }
    }
    return poses;
}

void add_relative_key(formats::RigTrack& track, const RigidPose& pose, const RigidPose& parent) {
    const Eigen::Quaterniond undo = parent.rotation.conjugate();
    if (track.part == bmap::Track::Part::rotation) {
        const Eigen::Vector4d rotation = (undo * pose.rotation).normalized().coeffs();
        std::ranges::transform(rotation, std::back_inserter(track.values), to_finite_float);
    } else {
        const Eigen::Vector3d translation = undo * (pose.translation - parent.translation);
        std::ranges::transform(translation, std::back_inserter(track.values), to_finite_float);
    }
}

}  // namespace

std::optional<formats::RigClip> reparent_joints(const formats::RigClip& clip, std::span<const formats::RigJoint> joints,
                                                std::span<const std::int32_t> parents) {
    constexpr std::uint64_t kMostKeys = 8'000'000;
    const std::vector<float>& times =
        std::ranges::max_element(clip.tracks, {}, [](const auto& track) { return track.times.size(); })->times;
    if (std::uint64_t{times.size()} * clip.tracks.size() > kMostKeys) {
        return std::nullopt;
    }
    formats::RigClip result = clip;
    std::vector<formats::RigTrack*> changed;
    for (formats::RigTrack& track : result.tracks) {
        if (parents[track.joint] != joints[track.joint].parent) {
            track.times = times;
            track.values.clear();
            changed.push_back(&track);
        }
    }
    for (std::size_t frame = 0; frame < times.size(); ++frame) {
        const std::vector<RigidPose> poses = poses_in_frame(clip, joints, frame);
        for (formats::RigTrack* track : changed) {
            const std::int32_t parent = parents[track->joint];
            add_relative_key(*track, poses[track->joint], parent >= 0 ? poses[parent] : RigidPose());
        }
    }
    return result;
}

}  // namespace bspc
