#pragma once

// The bones of animated instances. There is no GL in here.

#include <map>
#include <vector>

#include "loader/world.hpp"

namespace renderer {

/// Works out each pose once in a frame, however many instances and shadow maps have it.
class Poses {
public:
    using Bones = std::vector<bmap::Matrix>;

    explicit Poses(const loader::World& world) : world_(world) {}

    /// Ends the life of all Bones.
    void set_time(double seconds);

    /// The instance must be animated. Instances that play alike get the same object.
    const Bones& bones_of(loader::InstanceId instance);

private:
    const loader::World& world_;
    double time_ = 0;
    loader::Pose pose_;
    /// By skeleton and state.
    std::map<std::pair<std::uint32_t, loader::AnimationState>, Bones> bones_;
};

}  // namespace renderer
