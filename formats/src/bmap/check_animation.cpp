#include <numeric>

#include "bmap/checks.hpp"
#include "formats/bmap_pose.hpp"

namespace bmap {
namespace {

/// Clips share tracks, and objects share meshes, so a small file could ask for any amount of checking.
class CheckBudget {
public:
    void spend(std::uint64_t records) {
        constexpr std::uint64_t kMostUses = std::uint64_t{1} << 26;
        spent_ += records;
        require(spent_ <= kMostUses, "its tracks and weights are used more than the limit of 67108864 times");
    }

private:
    std::uint64_t spent_ = 0;
};

void check_tracks(const Animation& animation) {
    // Tracks share their times, so the places where time does not go forward are counted once.
    std::vector<std::uint32_t> setbacks(animation.times.size());
    for (std::size_t i = 1; i < setbacks.size(); ++i) {
        setbacks[i] = setbacks[i - 1] + (animation.times[i] <= animation.times[i - 1] ? 1 : 0);
    }
    for (const Track& track : animation.tracks) {
        require(track.times.count > 0 && within(track.times, animation.times) &&
                    within(track.values, animation.values) &&
                    track.values.count == std::uint64_t{track.times.count} * track.width(),
                "a track's keys are out of range");
        require(setbacks[track.times.first] == setbacks[track.times.end() - 1], "a track's times do not ascend");
    }
}

void check_skeletons(const Animation& animation, CheckBudget& budget) {
    std::size_t next_joint = 0;
    std::size_t next_bone = 0;
    std::size_t next_clip = 0;
    for (const Skeleton& skeleton : animation.skeletons) {
        require(takes_next(skeleton.joints, animation.joints, next_joint) &&
                    takes_next(skeleton.bones, animation.bones, next_bone) &&
                    takes_next(skeleton.clips, animation.clips, next_clip) && skeleton.bones.count > 0,
                "a skeleton's joints, bones or clips are out of place");
        require(skeleton.joints.count <= Skeleton::kMostJoints && skeleton.bones.count <= Skeleton::kMostBones,
                "a skeleton has more than the limit of 4096 joints or bones");
        std::int32_t index = 0;
        for (const Joint& joint : skeleton.joints.of(animation.joints)) {
            require(joint.parent >= -1 && joint.parent < index, "a joint's parent does not come before it");
            ++index;
        }
        const auto has_joint = [&](const auto& each) { return each.joint < skeleton.joints.count; };
        require(std::ranges::all_of(skeleton.bones.of(animation.bones), has_joint),
                "a bone names a joint that does not exist");
        for (const Clip& clip : skeleton.clips.of(animation.clips)) {
            require(clip.duration >= 0 && within(clip.tracks, animation.tracks) &&
                        clip.tracks.count <= 3 * skeleton.joints.count,
                    "a clip's duration or tracks are out of range");
            budget.spend(clip.tracks.count);
            require(std::ranges::all_of(clip.tracks.of(animation.tracks), has_joint),
                    "a track names a joint that does not exist");
        }
    }
}

void check_weights(const Map& map) {
    std::size_t next_surface = map.areas.empty() ? 0 : map.areas.back().surfaces.end();
    for (const auto& [surface, weights] : map.animation.surfaces) {
        require(surface >= next_surface && surface < map.surfaces.size(), "the skinned surfaces are out of order");
        next_surface = std::size_t{surface} + 1;
        require(within(weights, map.animation.weights) && weights.count == map.surfaces[surface].vertices.count,
                "a skinned surface does not have weights for each vertex");
    }
    for (const VertexWeights& vertex : map.animation.weights) {
        require(std::ranges::is_sorted(vertex.weights, std::greater()) &&
                    std::accumulate(vertex.weights.begin(), vertex.weights.end(), 0U) == VertexWeights::kWhole,
                "a vertex's weights are out of order, or do not add up");
    }
}

void check_animated_objects(const Map& map, CheckBudget& budget) {
    const Animation& animation = map.animation;
    std::size_t next_object = 0;
    for (const AnimatedObject& each : animation.objects) {
        require(each.object >= next_object && each.object < map.objects.size() &&
                    each.skeleton < animation.skeletons.size(),
                "an animated object is out of order, or names a skeleton that does not exist");
        next_object = std::size_t{each.object} + 1;
        const auto clips = animation.skeletons[each.skeleton].clips.of(animation.clips);
        require(within_or_none(each.clips[0], clips) && within_or_none(each.clips[1], clips) && each.blend >= 0 &&
                    each.blend <= 1,
                "an animated object's clips or blend are out of range");
    }
    // How many bones each mesh needs.
    std::vector<std::uint32_t> needs(map.meshes.size());
    for (std::size_t mesh = 0; mesh < needs.size(); ++mesh) {
        for (const std::uint32_t surface : map.meshes[mesh].surfaces.indices()) {
            const auto weights = weights_of(map, surface);
            budget.spend(weights.size());
            for (const VertexWeights& vertex : weights) {
                needs[mesh] = std::max(needs[mesh], std::ranges::max(vertex.bones) + 1U);
            }
        }
    }
    for (std::uint32_t object = 0; object < map.objects.size(); ++object) {
        const AnimatedObject* animated = find_animated(map, object);
        const std::uint32_t bones = animated != nullptr ? animation.skeletons[animated->skeleton].bones.count : 0;
        for (const Lod& lod : map.objects[object].lods.of(map.lods)) {
            require(needs[lod.mesh] <= bones, "a vertex names a bone that its object does not have");
        }
    }
}

}  // namespace

void check_animation(const Map& map) {
    CheckBudget budget;
    check_tracks(map.animation);
    check_skeletons(map.animation, budget);
    check_weights(map);
    check_animated_objects(map, budget);
}

}  // namespace bmap
