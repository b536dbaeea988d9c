#pragma once

#include <map>

#include "input/rigs.hpp"
#include "write/bmap_builder.hpp"

namespace bspc {

/// Copies skeletons into a map as they are first used. Each clip's keys are stored once, however many models have it.
class SkeletonStore {
public:
    explicit SkeletonStore(BmapBuilder& out) : out_(out) {}

    /// Objects must come in order. Returns the record that it adds.
    bmap::AnimatedObject add_object(std::uint32_t object, const SceneRig& rig, const ClipChoice& choice);

private:
    bmap::Skeleton convert(const SceneRig& rig);
    bmap::Range tracks_of(const formats::RigClip& clip);

    BmapBuilder& out_;
    std::map<const SceneRig*, std::uint32_t> skeletons_;
    std::map<const formats::RigClip*, bmap::Range> tracks_;
    std::map<std::vector<float>, bmap::Range> times_;
};

}  // namespace bspc
