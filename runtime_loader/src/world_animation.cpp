// What each instance of a World plays.

#include <stdexcept>

#include "formats/bmap_pose.hpp"
#include "loader/world.hpp"
#include "vectors.hpp"

namespace loader {
namespace {

const bmap::AnimatedObject& animated_object(const World& world, InstanceId instance) {
    const bmap::Map& map = world.map();
    const std::uint32_t object = world.object_of(instance);
    if (const bmap::AnimatedObject* animated = bmap::find_animated(map, object)) {
        return *animated;
    }
    std::string text = "the model '";
    text.append(map.text(map.meshes[map.lods[map.objects[object].lods.first].mesh].name));
    throw std::out_of_range(text.append("' has no skeleton, and so no clips or joints"));
}

}  // namespace

bool World::is_animated(InstanceId instance) const {
    return bmap::find_animated(map_, object_of(instance)) != nullptr;
}

Skeleton World::skeleton_of(InstanceId instance) const {
    return {map_, animated_object(*this, instance).skeleton};
}

AnimationState World::animation_of(InstanceId instance) const {
    const bmap::AnimatedObject& object = animated_object(*this, instance);
    const auto own = animations_.find(instance);
    return own != animations_.end() ? own->second : AnimationState{{object.clips[0]}, {object.clips[1]}, object.blend};
}

void World::set_animation(InstanceId instance, const AnimationState& state) {
    check_state(skeleton_of(instance), state);
    animations_[instance] = state;
}

void World::play(InstanceId instance, std::string_view clip, double time, float fade, bool loops) {
    const Playback next{.clip = skeleton_of(instance).clip(clip), .start = time, .loops = loops};
    set_animation(instance, animation_of(instance).then(next, fade));
}

bmap::Placement World::joint_placement(InstanceId instance, std::string_view joint, double time) const {
    const Skeleton skeleton = skeleton_of(instance);
    const std::int32_t index = skeleton.joint(joint);
    Pose pose;
    pose.set(skeleton, animation_of(instance), time);
    const bmap::Matrix& matrix = pose.joints()[index];
    const bmap::Placement& placement = placement_of(instance);
    bmap::Placement result{placement.origin, {}};
    for (std::size_t row = 0; row < 3; ++row) {
        result.origin = along(result.origin, to_point(placement.axes[row]), matrix[row][3]);
        for (std::size_t cell = 0; cell < 9; ++cell) {
            result.axes[cell / 3][cell % 3] += matrix[row][cell / 3] * placement.axes[row][cell % 3];
        }
    }
    return result;
}

}  // namespace loader
