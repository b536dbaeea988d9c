#pragma once

#include <Eigen/Geometry>

#include <map>

#include "formats/rig.hpp"

namespace formats {

/// In all the clips of one file, before those that never change are cut to one.
inline constexpr std::size_t kMostRigKeys = 8'000'000;

/// One bone's pull on a vertex.
struct Pull {
    std::uint16_t bone = 0;
    double weight = 0;
};

/// A rig, as its reader finds it. The functions throw ModelError for what is beyond a limit or is not finite.
class RigBuilder {
public:
    [[nodiscard]] std::size_t joint_count() const { return rig_.joints.size(); }

    void set_root(const Eigen::Affine3d& root);
    void add_joint(std::string name, std::int32_t parent, const Eigen::Vector3d& translation,
                   const Eigen::Quaterniond& rotation, const Eigen::Vector3d& scale = Eigen::Vector3d::Ones());

    /// Equal bones get one number.
    std::uint16_t bone(std::uint32_t joint, const Eigen::Affine3d& inverse_bind);

    /// An index into Rig::weights. The weights must be more than 0, and may have any sum. There is at least one.
    std::uint32_t weights(std::vector<Pull> pulls);

    /// To be called before so many keys are made.
    void count_keys(std::size_t keys);
    /// Its rotations may have any length. A track that never changes keeps one key.
    void add_clip(RigClip clip);
    void add_loss(std::string loss) { rig_.losses.push_back(std::move(loss)); }

    [[nodiscard]] Rig finish();

private:
    Rig rig_;
    std::map<std::pair<std::uint32_t, bmap::Matrix>, std::uint16_t> bones_;
    std::map<bmap::VertexWeights, std::uint32_t> weights_;
    std::size_t keys_ = 0;
    /// The greatest share of a vertex's weight that its lightest bones took with them.
    double lost_share_ = 0;
};

/// Throws ModelError unless a float can hold it. `what` is as "a joint's position".
float to_rig_float(double value, std::string_view what);

}  // namespace formats
