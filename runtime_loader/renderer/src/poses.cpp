#include "poses.hpp"

namespace renderer {

void Poses::set_time(double seconds) {
    time_ = seconds;
    bones_.clear();
}

const Poses::Bones& Poses::bones_of(loader::InstanceId instance) {
    const loader::Skeleton skeleton = world_.skeleton_of(instance);
    const loader::AnimationState state = world_.animation_of(instance);
    const auto [entry, is_new] = bones_.try_emplace({skeleton.index(), state});
    if (is_new) {
        pose_.set(skeleton, state, time_);
        entry->second.assign(pose_.bones().begin(), pose_.bones().end());
    }
    return entry->second;
}

}  // namespace renderer
