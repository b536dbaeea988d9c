// An .md5anim: a base pose, and frames that replace some of its numbers.

#include <bit>

#include "model/md5/text.hpp"
#include "model/rig_builder.hpp"

namespace formats::md5 {
namespace {

/// x, y and z of a joint's position, and then of its rotation.
using Components = Eigen::Vector<double, 6>;

struct ClipJoint {
    std::string name;
    int parent = -1;
    /// Bit n is set if the frames give component n.
    unsigned animated = 0;
    /// Where those start in a frame.
    int first = 0;
    Components base;
};

class ClipReader {
public:
    ClipReader(std::string_view bytes, bool is_for_id_tech4) : text_(bytes), is_for_id_tech4_(is_for_id_tech4) {}

    Rig read() {
        frames_ = text_.count("numFrames", 1);
        joints_.resize(text_.count("numJoints", 1, bmap::Skeleton::kMostJoints));
        text_.expect("frameRate");
        constexpr double kLeastRate = 1e-3;
        constexpr double kGreatestRate = 1e4;
        rate_ = text_.number();
        if (rate_ < kLeastRate || rate_ > kGreatestRate) {
            throw ModelError(text_.line(), fmt::format("the frame rate must be from 0.001 to 10000, not {}", rate_));
        }
        width_ = text_.count("numAnimatedComponents", 0, 6 * static_cast<int>(joints_.size()));
        read_block("hierarchy", joints_.size(), [&](std::size_t index) { read_joint(index); });
        read_block("bounds", frames_, [&](std::size_t) { read_components(); });
        read_block("baseframe", joints_.size(), [&](std::size_t index) { joints_[index].base = read_components(); });
        for (const ClipJoint& joint : joints_) {
            rig_.count_keys(joint.animated != 0 ? 2 * frames_ : 2);
        }
        for (std::size_t frame = 0; frame < frames_; ++frame) {
            text_.expect("frame");
            text_.integer("a frame's number", static_cast<int>(frame), static_cast<int>(frame));
            text_.expect("{");
            for (int left = width_; left > 0; --left) {
                numbers_.push_back(static_cast<float>(text_.number()));
            }
            text_.expect("}");
        }

        // The last frame of a cycle repeats the first, and takes no time.
        RigClip clip{.duration = time_of(frames_ - 1)};
        for (const ClipJoint& joint : joints_) {
            add_tracks(joint, clip);
            rig_.add_joint(joint.name, joint.parent, joint.base.head<3>(), rotation_of(joint.base.tail<3>()));
        }
        rig_.add_clip(std::move(clip));
        return rig_.finish();
    }

private:
    template <class Read>
    void read_block(std::string_view keyword, std::size_t count, const Read& read_item) {
        text_.expect(keyword);
        text_.expect("{");
        for (std::size_t index = 0; index < count; ++index) {
            read_item(index);
        }
        text_.expect("}");
    }

    Components read_components() {
        Components components;
        components.head<3>() = text_.vector<3>();
        components.tail<3>() = text_.vector<3>();
        return components;
    }

    void read_joint(std::size_t index) {
        constexpr int kAllComponents = 63;
        ClipJoint& joint = joints_[index];
        joint.name = text_.name();
        joint.parent = text_.integer("a parent", -1, static_cast<int>(index) - 1);
        joint.animated = text_.integer("flags", 0, kAllComponents);
        joint.first = joint.animated != 0
                          ? text_.integer("a first component", 0, width_ - std::popcount(joint.animated))
                          : text_.integer("a first component", -1);
    }

    [[nodiscard]] float time_of(std::size_t frame) const {
        return static_cast<float>(static_cast<double>(frame) / rate_);
    }

    [[nodiscard]] Components components_of(const ClipJoint& joint, std::size_t frame) const {
        Components components = joint.base;
        std::size_t next = frame * width_ + joint.first;
        for (int i = 0; i < components.size(); ++i) {
            components[i] = (joint.animated >> i & 1U) != 0 ? numbers_[next++] : components[i];
        }
        return components;
    }

    void add_tracks(const ClipJoint& joint, RigClip& clip) const {
        const auto index = static_cast<std::uint32_t>(rig_.joint_count());
        RigTrack positions{index, bmap::Track::Part::translation};
        RigTrack rotations{index, bmap::Track::Part::rotation};
        Eigen::Vector3d origin = Eigen::Vector3d::Zero();
        Eigen::Vector3d travel = Eigen::Vector3d::Zero();
        if (joint.parent < 0) {
            // In id Tech 4 the first joint is the entity's origin. Elsewhere it may be the hips, whose height must
            // stay.
            origin = is_for_id_tech4_ && index == 0 ? joint.base.head<3>() : origin;
            travel = (components_of(joints_[0], frames_ - 1) - components_of(joints_[0], 0)).head<3>();
            travel.z() = is_for_id_tech4_ ? travel.z() : 0;
            std::ranges::transform(travel, clip.travel.begin(),
                                   [](double each) { return to_rig_float(each, "a step"); });
        }
        const std::size_t keys = joint.animated != 0 ? frames_ : 1;
        for (std::size_t frame = 0; frame < keys; ++frame) {
            const Components components = components_of(joint, frame);
            const double share = frame > 0 ? static_cast<double>(frame) / static_cast<double>(frames_ - 1) : 0;
            for (const double each : Eigen::Vector3d(components.head<3>() - origin - share * travel)) {
                positions.values.push_back(to_rig_float(each, "a joint's position"));
            }
            for (const double each : Eigen::Vector4d(rotation_of(components.tail<3>()).coeffs())) {
                rotations.values.push_back(to_rig_float(each, "a rotation"));
            }
            positions.times.push_back(time_of(frame));
        }
        rotations.times = positions.times;
        clip.tracks.push_back(std::move(positions));
        clip.tracks.push_back(std::move(rotations));
    }

    Text text_;
    bool is_for_id_tech4_;
    RigBuilder rig_;
    std::size_t frames_ = 0;
    double rate_ = 0;
    /// How many numbers a frame has.
    int width_ = 0;
    std::vector<ClipJoint> joints_;
    /// Of all the frames.
    std::vector<float> numbers_;
};

}  // namespace
}  // namespace formats::md5

namespace formats {

void read_md5_clip(std::string_view bytes, ModelReading& reading) {
    reading.rig = md5::ClipReader(bytes, reading.is_for_id_tech4()).read();
}

}  // namespace formats
