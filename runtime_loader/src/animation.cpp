#include "loader/animation.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "formats/bmap_pose.hpp"

namespace loader {
namespace {

template <class Record>
std::optional<std::int32_t> find_by_name(const bmap::Map& map, std::span<const Record> records, std::string_view name) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    // Of `Walk` and `walk`, each can be had by its own spelling.
    auto found = std::ranges::find(records, name, [&](const Record& each) { return map.text(each.name); });
    if (found == records.end()) {
        found = std::ranges::find_if(records, [&](const Record& each) {
            return std::ranges::equal(map.text(each.name), name, {}, lower, lower);
        });
    }
    return found != records.end() ? std::optional(static_cast<std::int32_t>(found - records.begin())) : std::nullopt;
}

/// As "the model 'imp' has no clip 'wlak'; it has idle, walk".
template <class Record>
std::string describe_lack(const Skeleton& skeleton, std::string_view kind, std::string_view name,
                          std::span<const Record> records) {
    constexpr std::size_t kMostListed = 12;
    std::string text = "the model '";
    text.append(skeleton.map().text(skeleton.record().name)).append("' has no ").append(kind);
    text.append(" '").append(name).append("'; it has ").append(records.empty() ? "none" : "");
    for (std::size_t i = 0; i < std::min(records.size(), kMostListed); ++i) {
        text.append(i > 0 ? ", " : "").append(skeleton.map().text(records[i].name));
    }
    if (records.size() > kMostListed) {
        text.append(" and ").append(std::to_string(records.size() - kMostListed)).append(" more");
    }
    return text;
}

void sample_playback(const Skeleton& skeleton, const Playback& playback, double time,
                     std::vector<bmap::JointPose>& pose) {
    const double duration = playback.clip >= 0 ? skeleton.clips()[playback.clip].duration : 0;
    double seconds = playback.position + (time - playback.start) * playback.rate;
    if (playback.loops && duration > 0) {
        seconds -= std::floor(seconds / duration) * duration;
    }
    pose.resize(skeleton.record().joints.count);
    bmap::sample_clip(skeleton.map().animation, skeleton.record(), playback.clip,
                      seconds > 0 ? static_cast<float>(std::min(seconds, duration)) : 0, pose);
}

}  // namespace

std::optional<std::int32_t> Skeleton::find_clip(std::string_view name) const {
    return find_by_name(*map_, clips(), name);
}

std::optional<std::int32_t> Skeleton::find_joint(std::string_view name) const {
    return find_by_name(*map_, joints(), name);
}

std::int32_t Skeleton::clip(std::string_view name) const {
    if (const auto found = find_clip(name)) {
        return *found;
    }
    std::string text = describe_lack(*this, "clip", name, clips());
    if (record().clips_left_out > 0) {
        text.append(", and the map was compiled without another ").append(std::to_string(record().clips_left_out));
        text.append(", which the key 'bake_clips' adds");
    }
    throw std::out_of_range(text);
}

std::int32_t Skeleton::joint(std::string_view name) const {
    if (const auto found = find_joint(name)) {
        return *found;
    }
    throw std::out_of_range(describe_lack(*this, "joint", name, joints()));
}

float AnimationState::blend_at(double time) const {
    if (fade <= 0) {
        return blend;
    }
    const double done = (time - second.start) / fade;
    return done > 0 ? blend * static_cast<float>(std::min(done, 1.0)) : 0;
}

AnimationState AnimationState::then(const Playback& next, float fade_seconds) const {
    return {blend_at(next.start) < 0.5F ? first : second, next, 1, fade_seconds};
}

void check_state(const Skeleton& skeleton, const AnimationState& state) {
    bool is_sound = state.blend >= 0 && state.blend <= 1 && std::isfinite(state.fade);
    for (const Playback& playback : {state.first, state.second}) {
        if (playback.clip < -1 || playback.clip >= std::ssize(skeleton.clips())) {
            throw std::out_of_range(
                describe_lack(skeleton, "clip numbered", std::to_string(playback.clip), skeleton.clips()));
        }
        is_sound = is_sound && std::isfinite(playback.start + playback.position + playback.rate);
    }
    if (!is_sound) {
        throw std::invalid_argument("an animation's times and rates must be finite, and its blend from 0 to 1");
    }
}

void Pose::set(const Skeleton& skeleton, const AnimationState& state, double time) {
    check_state(skeleton, state);
    const float blend = state.blend_at(time);
    sample_playback(skeleton, blend < 1 ? state.first : state.second, time, first_);
    if (blend > 0 && blend < 1) {
        sample_playback(skeleton, state.second, time, second_);
        bmap::blend_poses(first_, second_, blend);
    }
    const bmap::Skeleton& record = skeleton.record();
    joints_.resize(record.joints.count);
    bones_.resize(record.bones.count);
    bmap::place_joints(skeleton.map().animation, record, first_, joints_);
    bmap::place_bones(skeleton.map().animation, record, joints_, bones_);
}

}  // namespace loader
