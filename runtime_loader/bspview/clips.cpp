#include "bspview/clips.hpp"

#include <fmt/ranges.h>

#include <set>

#include "decl/text.hpp"

namespace bspview {
namespace {

std::vector<loader::InstanceId> animated_instances(const loader::World& world) {
    std::vector<loader::InstanceId> found;
    for (std::uint32_t index = 0; index < world.map().instances.size(); ++index) {
        try {
            if (world.is_animated({index})) {
                found.push_back({index});
            }
        } catch (const std::out_of_range&) {
            // A module has removed it.
            continue;
        }
    }
    return found;
}

}  // namespace

std::vector<std::string> clip_names(const loader::World& world) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const loader::InstanceId instance : animated_instances(world)) {
        for (const bmap::Clip& clip : world.skeleton_of(instance).clips()) {
            if (const std::string_view name = world.map().text(clip.name); seen.insert(decl::to_lower(name)).second) {
                names.emplace_back(name);
            }
        }
    }
    return names;
}

ClipChoice playing_clips(const loader::World& world) {
    const std::vector<loader::InstanceId> instances = animated_instances(world);
    if (instances.empty()) {
        return {};
    }
    const loader::AnimationState state = world.animation_of(instances.front());
    const auto name_of = [&](std::int32_t clip) {
        return std::string(clip < 0 ? "" : world.map().text(world.skeleton_of(instances.front()).clips()[clip].name));
    };
    return state.blend > 0 ? ClipChoice{name_of(state.first.clip), name_of(state.second.clip), state.blend}
                           : ClipChoice{name_of(state.first.clip)};
}

void play_clips(loader::World& world, const ClipChoice& choice) {
    if (choice.first.empty()) {
        return;
    }
    const bool blends = !choice.second.empty();
    bool is_played = false;
    for (const loader::InstanceId instance : animated_instances(world)) {
        const loader::Skeleton skeleton = world.skeleton_of(instance);
        const std::optional<std::int32_t> first = skeleton.find_clip(choice.first);
        const std::optional<std::int32_t> second = blends ? skeleton.find_clip(choice.second) : first;
        if (first && second) {
            world.set_animation(instance, {{*first}, {*second}, blends ? choice.blend : 0});
            is_played = true;
        }
    }
    if (!is_played) {
        const std::vector<std::string> names = clip_names(world);
        throw std::runtime_error(decl::to_utf8(
            fmt::format("no model in the map has {}; {}",
                        blends ? fmt::format("the clips '{}' and '{}'", choice.first, choice.second)
                               : fmt::format("the clip '{}'", choice.first),
                        names.empty() ? "none is animated" : fmt::format("the clips are {}", fmt::join(names, ", ")))));
    }
}

}  // namespace bspview
