#pragma once

// Skeletons, clips and poses. Times are in seconds, on whatever clock the game also gives to its renderer.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/bmap.hpp"

namespace loader {

/// A small handle to a skeleton and its clips. It lasts as long as the map stays where it is.
/// Joints and clips are numbered from 0 within it, and their names ignore letter case.
class Skeleton {
public:
    /// An index into the map's skeletons.
    Skeleton(const bmap::Map& map, std::uint32_t index) : map_(&map), index_(index) {}

    [[nodiscard]] std::uint32_t index() const { return index_; }
    [[nodiscard]] const bmap::Map& map() const { return *map_; }
    [[nodiscard]] const bmap::Skeleton& record() const { return map_->animation.skeletons.at(index_); }
    [[nodiscard]] std::span<const bmap::Joint> joints() const { return record().joints.of(map_->animation.joints); }
    [[nodiscard]] std::span<const bmap::Clip> clips() const { return record().clips.of(map_->animation.clips); }

    [[nodiscard]] std::optional<std::int32_t> find_clip(std::string_view name) const;
    [[nodiscard]] std::optional<std::int32_t> find_joint(std::string_view name) const;

    /// These throw std::out_of_range, with a message that names the model, what it lacks, and what it has.
    [[nodiscard]] std::int32_t clip(std::string_view name) const;
    [[nodiscard]] std::int32_t joint(std::string_view name) const;

private:
    const bmap::Map* map_;
    std::uint32_t index_;
};

/// One clip as it plays. At the time t, it is `position + (t - start) * rate` seconds into the clip.
struct Playback {
    /// From Skeleton::clip(). -1 is the rest pose.
    std::int32_t clip = -1;
    double start = 0;
    double position = 0;
    float rate = 1;
    /// Otherwise it stops at either end.
    bool loops = true;

    auto operator<=>(const Playback&) const = default;
};

/// What an instance plays. It gives a pose for any time, so nothing need be done to it from frame to frame.
/// Two instances of one skeleton with equal states have equal poses.
struct AnimationState {
    Playback first;
    Playback second;
    /// The second clip's share of the pose, from 0 to 1.
    float blend = 0;
    /// The share rises from 0 to `blend` over so many seconds, from the second clip's start.
    float fade = 0;

    [[nodiscard]] float blend_at(double time) const;

    /// The state that fades from whichever clip has the greater share at `next.start` to that playback.
    [[nodiscard]] AnimationState then(const Playback& next, float fade_seconds) const;

    auto operator<=>(const AnimationState&) const = default;
};

/// Throws std::out_of_range if the skeleton lacks one of the clips, and std::invalid_argument for a number that is not
/// finite, or a blend that is not from 0 to 1.
void check_state(const Skeleton& skeleton, const AnimationState& state);

/// Where a skeleton's joints and bones are at one time. Keep one and reuse it: it allocates only to grow.
class Pose {
public:
    /// Throws as check_state() does.
    void set(const Skeleton& skeleton, const AnimationState& state, double time);

    /// For each joint, from its own space to the object's.
    [[nodiscard]] std::span<const bmap::Matrix> joints() const { return joints_; }
    /// For each bone, from the stored vertices to the object's space. These are what a renderer skins with:
    /// see bmap::weights_of() and bmap::skinned() in formats/bmap_pose.hpp.
    [[nodiscard]] std::span<const bmap::Matrix> bones() const { return bones_; }

private:
    std::vector<bmap::JointPose> first_;
    std::vector<bmap::JointPose> second_;
    std::vector<bmap::Matrix> joints_;
    std::vector<bmap::Matrix> bones_;
};

}  // namespace loader
