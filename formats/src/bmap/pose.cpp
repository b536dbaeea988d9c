#include "formats/bmap_pose.hpp"

#include <algorithm>
#include <cmath>

namespace bmap {
namespace {

template <std::size_t N>
std::array<float, N> unit_or(std::array<float, N> vector, const std::array<float, N>& otherwise) {
    double square = 0;
    for (const double each : vector) {
        square += each * each;
    }
    if (square <= 0 || !std::isfinite(square)) {
        return otherwise;
    }
    const double scale = 1 / std::sqrt(square);
    for (float& each : vector) {
        each = static_cast<float>(each * scale);
    }
    return vector;
}

Vector between(const Vector& from, const Vector& to, float share) {
    return {std::lerp(from[0], to[0], share), std::lerp(from[1], to[1], share), std::lerp(from[2], to[2], share)};
}

/// sin(share * angle) / sin(angle), for an angle of up to 90 degrees, as a series in its cosine. See Eberly, "A Fast
/// and Accurate Algorithm for Computing SLERP". It needs no maths library, so it is the same on every system.
double arc_weight(double share, double cosine) {
    constexpr int kMostTerms = 24;
    constexpr double kNegligible = 1e-8;
    double term = share;
    double sum = term;
    for (int i = 1; i < kMostTerms && std::abs(term) > kNegligible; ++i) {
        term *= (share * share - i * i) / (i * (2 * i + 1)) * (cosine - 1);
        sum += term;
    }
    return sum;
}

template <class Value>
Value key_of(const Animation& animation, const Track& track, std::size_t key) {
    Value value;
    std::ranges::copy(track.values.of(animation.values).subspan(key * value.size(), value.size()), value.begin());
    return value;
}

void sample_track(const Animation& animation, const Track& track, float seconds, JointPose& pose) {
    const auto times = track.times.of(animation.times);
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
    const std::size_t from = std::max<std::size_t>(after, 1) - 1;
    const std::size_t to = track.interpolation == Track::Interpolation::step ? from : std::min(after, times.size() - 1);
    const double span = static_cast<double>(times[to]) - times[from];
    const float share = span > 0 ? static_cast<float>((static_cast<double>(seconds) - times[from]) / span) : 0;
    if (track.part == Track::Part::rotation) {
        pose.rotation =
            slerp(key_of<Quaternion>(animation, track, from), key_of<Quaternion>(animation, track, to), share);
    } else {
        (track.part == Track::Part::scale ? pose.scale : pose.translation) =
            between(key_of<Vector>(animation, track, from), key_of<Vector>(animation, track, to), share);
    }
}

}  // namespace

const AnimatedObject* find_animated(const Map& map, std::uint32_t object) {
    const auto found = std::ranges::lower_bound(map.animation.objects, object, {}, &AnimatedObject::object);
    return found != map.animation.objects.end() && found->object == object ? &*found : nullptr;
}

std::span<const VertexWeights> weights_of(const Map& map, std::uint32_t surface) {
    const auto found = std::ranges::lower_bound(map.animation.surfaces, surface, {}, &SkinnedSurface::surface);
    const bool is_skinned = found != map.animation.surfaces.end() && found->surface == surface;
    return (is_skinned ? found->weights : Range()).of(map.animation.weights);
}

Matrix product(const Matrix& first, const Matrix& second) {
    Matrix result;
    for (std::size_t row = 0; row < 3; ++row) {
        const auto& [x, y, z, offset] = first[row];
        for (std::size_t column = 0; column < 4; ++column) {
            result[row][column] = x * second[0][column] + y * second[1][column] + z * second[2][column];
        }
        result[row][3] += offset;
    }
    return result;
}

Matrix to_matrix(const JointPose& pose) {
    const auto& [x, y, z, w] = pose.rotation;
    const auto& [sx, sy, sz] = pose.scale;
    const auto& [tx, ty, tz] = pose.translation;
    return {{{sx * (1 - 2 * (y * y + z * z)), sy * 2 * (x * y - z * w), sz * 2 * (x * z + y * w), tx},
             {sx * 2 * (x * y + z * w), sy * (1 - 2 * (x * x + z * z)), sz * 2 * (y * z - x * w), ty},
             {sx * 2 * (x * z - y * w), sy * 2 * (y * z + x * w), sz * (1 - 2 * (x * x + y * y)), tz}}};
}

Vector transformed(const Matrix& matrix, const Vector& position) {
    Vector result;
    std::ranges::transform(matrix, result.begin(), [&](const std::array<float, 4>& row) {
        return row[0] * position[0] + row[1] * position[1] + row[2] * position[2] + row[3];
    });
    return result;
}

Quaternion slerp(const Quaternion& from, const Quaternion& to, float share) {
    double cosine = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        cosine += static_cast<double>(from[i]) * to[i];
    }
    const double nearer = std::min(std::abs(cosine), 1.0);
    const auto of_from = static_cast<float>(arc_weight(1.0 - share, nearer));
    const auto of_to = static_cast<float>(arc_weight(share, nearer) * (cosine < 0 ? -1 : 1));
    Quaternion result;
    for (std::size_t i = 0; i < 4; ++i) {
        result[i] = of_from * from[i] + of_to * to[i];
    }
    return unit_or(result, JointPose().rotation);
}

void sample_clip(const Animation& animation, const Skeleton& skeleton, std::int32_t clip, float seconds,
                 std::span<JointPose> pose) {
    std::ranges::transform(skeleton.joints.of(animation.joints), pose.begin(), &Joint::rest);
    if (clip >= 0) {
        for (const Track& track : skeleton.clips.of(animation.clips)[clip].tracks.of(animation.tracks)) {
            sample_track(animation, track, seconds, pose[track.joint]);
        }
    }
}

void blend_poses(std::span<JointPose> pose, std::span<const JointPose> other, float share) {
    for (std::size_t i = 0; i < pose.size(); ++i) {
        pose[i] = {between(pose[i].translation, other[i].translation, share),
                   slerp(pose[i].rotation, other[i].rotation, share), between(pose[i].scale, other[i].scale, share)};
    }
}

void place_joints(const Animation& animation, const Skeleton& skeleton, std::span<const JointPose> pose,
                  std::span<Matrix> joints) {
    for (std::size_t i = 0; i < pose.size(); ++i) {
        const std::int32_t parent = animation.joints[skeleton.joints.first + i].parent;
        joints[i] = product(parent < 0 ? skeleton.root : joints[parent], to_matrix(pose[i]));
    }
}

void place_bones(const Animation& animation, const Skeleton& skeleton, std::span<const Matrix> joints,
                 std::span<Matrix> bones) {
    std::ranges::transform(skeleton.bones.of(animation.bones), bones.begin(),
                           [&](const Bone& bone) { return product(joints[bone.joint], bone.inverse_bind); });
}

Vertex skinned(const Vertex& vertex, const VertexWeights& weights, std::span<const Matrix> bones) {
    Matrix sum{};
    for (std::size_t i = 0; i < VertexWeights::kMostBones && weights.weights[i] > 0; ++i) {
        const float weight = static_cast<float>(weights.weights[i]) / VertexWeights::kWhole;
        for (std::size_t cell = 0; cell < 12; ++cell) {
            sum[cell / 4][cell % 4] += weight * bones[weights.bones[i]][cell / 4][cell % 4];
        }
    }
    Vector normal{};
    for (std::size_t row = 0; row < 3; ++row) {
        const auto& a = sum[(row + 1) % 3];
        const auto& b = sum[(row + 2) % 3];
        normal[row] = (a[1] * b[2] - a[2] * b[1]) * vertex.normal[0] + (a[2] * b[0] - a[0] * b[2]) * vertex.normal[1] +
                      (a[0] * b[1] - a[1] * b[0]) * vertex.normal[2];
    }
    return {transformed(sum, vertex.position), vertex.texture, unit_or(normal, vertex.normal), vertex.color};
}

}  // namespace bmap
