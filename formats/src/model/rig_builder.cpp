#include "model/rig_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "model/readers.hpp"

namespace formats {
namespace {

/// As a share of a key's length. An exporter's rounding makes a still track waver by about this much.
constexpr double kStillTrack = 2e-6;

/// A vertex that loses less of its weight than this does not visibly move.
constexpr double kLeastLostShare = 0.01;

bmap::Matrix to_rig_matrix(const Eigen::Affine3d& transform, std::string_view what) {
    bmap::Matrix matrix{};
    for (int cell = 0; cell < 12; ++cell) {
        matrix[cell / 4][cell % 4] = to_rig_float(transform(cell / 4, cell % 4), what);
    }
    return matrix;
}

template <int N>
std::array<float, N> to_rig_floats(const Eigen::Vector<double, N>& vector, std::string_view what) {
    std::array<float, N> floats{};
    for (int i = 0; i < N; ++i) {
        floats[i] = to_rig_float(vector[i], what);
    }
    return floats;
}

bmap::Quaternion to_unit_rotation(const Eigen::Vector4d& rotation) {
    return rotation.isZero(0) ? bmap::JointPose().rotation : to_rig_floats<4>(rotation.normalized(), "a rotation");
}

void tidy_track(RigTrack& track) {
    const std::size_t width = track.values.size() / track.times.size();
    for (std::size_t first = 0; width == 4 && first < track.values.size(); first += width) {
        const Eigen::Vector4f rotation(&track.values[first]);
        std::ranges::copy(to_unit_rotation(rotation.cast<double>()), &track.values[first]);
    }
    double largest = 0;
    double change = 0;
    for (std::size_t i = 0; i < track.values.size(); ++i) {
        largest = std::max<double>(largest, std::abs(track.values[i]));
        change = std::max(change, std::abs(static_cast<double>(track.values[i]) - track.values[i % width]));
    }
    if (change <= kStillTrack * largest) {
        track.times = {0};
        track.values = std::vector(track.values.begin(), track.values.begin() + static_cast<std::ptrdiff_t>(width));
        track.interpolation = bmap::Track::Interpolation::linear;
    }
}

}  // namespace

float to_rig_float(double value, std::string_view what) {
    if (std::isnan(value) || std::abs(value) > std::numeric_limits<float>::max()) {
        throw ModelError(fmt::format("{} is not a finite number", what));
    }
    return static_cast<float>(value) + 0.0F;
}

void RigBuilder::set_root(const Eigen::Affine3d& root) {
    rig_.root = to_rig_matrix(root, "the model's size");
}

void RigBuilder::add_joint(std::string name, std::int32_t parent, const Eigen::Vector3d& translation,
                           const Eigen::Quaterniond& rotation, const Eigen::Vector3d& scale) {
    if (rig_.joints.size() == bmap::Skeleton::kMostJoints) {
        throw ModelError(fmt::format("it has more than the limit of {} joints", bmap::Skeleton::kMostJoints));
    }
    rig_.joints.push_back({std::move(name),
                           parent,
                           {to_rig_floats(translation, "a joint's position"), to_unit_rotation(rotation.coeffs()),
                            to_rig_floats(scale, "a joint's scale")}});
}

std::uint16_t RigBuilder::bone(std::uint32_t joint, const Eigen::Affine3d& inverse_bind) {
    const bmap::Matrix matrix = to_rig_matrix(inverse_bind, "a part of a bind matrix");
    const auto [entry, is_new] = bones_.try_emplace({joint, matrix}, static_cast<std::uint16_t>(rig_.bones.size()));
    if (is_new && rig_.bones.size() == bmap::Skeleton::kMostBones) {
        throw ModelError(fmt::format("its meshes have more than the limit of {} bones", bmap::Skeleton::kMostBones));
    }
    if (is_new) {
        rig_.bones.push_back({joint, matrix});
    }
    return entry->second;
}

std::uint32_t RigBuilder::weights(std::vector<Pull> pulls) {
    std::map<std::uint16_t, double> of_bone;
    double whole = 0;
    for (const auto& [bone, weight] : pulls) {
        of_bone[bone] += weight;
        whole += weight;
    }
    pulls.clear();
    std::ranges::transform(of_bone, std::back_inserter(pulls),
                           [](const auto& each) { return Pull{each.first, each.second}; });
    std::ranges::stable_sort(pulls, std::greater(), &Pull::weight);
    pulls.resize(std::min(pulls.size(), bmap::VertexWeights::kMostBones));
    double kept = 0;
    for (const Pull& pull : pulls) {
        kept += pull.weight;
    }
    lost_share_ = std::max(lost_share_, 1 - kept / whole);

    // Rounding down and then topping up the heaviest keeps both the order and the sum.
    bmap::VertexWeights made;
    std::uint32_t left = bmap::VertexWeights::kWhole;
    for (std::size_t i = 0; i < pulls.size(); ++i) {
        made.weights[i] = static_cast<std::uint16_t>(pulls[i].weight / kept * bmap::VertexWeights::kWhole);
        left -= made.weights[i];
    }
    for (std::size_t i = 0; left > 0; i = (i + 1) % pulls.size(), --left) {
        ++made.weights[i];
    }
    for (std::size_t i = 0; i < pulls.size(); ++i) {
        made.bones[i] = made.weights[i] > 0 ? pulls[i].bone : 0;
    }
    const auto [entry, is_new] = weights_.try_emplace(made, static_cast<std::uint32_t>(rig_.weights.size()));
    if (is_new) {
        rig_.weights.push_back(made);
    }
    return entry->second;
}

void RigBuilder::count_keys(std::size_t keys) {
    keys_ += std::min(keys, kMostRigKeys + 1);
    if (keys_ > kMostRigKeys) {
        throw ModelError(fmt::format("its clips have more than the limit of {} keys", kMostRigKeys));
    }
}

void RigBuilder::add_clip(RigClip clip) {
    std::ranges::for_each(clip.tracks, tidy_track);
    rig_.clips.push_back(std::move(clip));
}

Rig RigBuilder::finish() {
    if (lost_share_ >= kLeastLostShare) {
        add_loss(fmt::format("a vertex keeps its {} heaviest joints, and one loses {:.0f}% of its weight",
                             bmap::VertexWeights::kMostBones, 100 * lost_share_));
    }
    return std::move(rig_);
}

}  // namespace formats
