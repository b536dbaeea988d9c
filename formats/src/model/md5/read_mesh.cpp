// An .md5mesh: joints in the bind pose, and vertices that are weighted sums of points in the joints' spaces.

#include <algorithm>

#include "model/md5/text.hpp"
#include "model/rig_builder.hpp"

namespace formats::md5 {
namespace {

/// In units. Where a vertex's weights put it further apart than this, the difference from the engines may show.
constexpr double kLeastSpread = 0.25;

struct Weight {
    std::uint32_t joint = 0;
    double share = 0;
    Eigen::Vector3d position;
};

struct WeightedVertex {
    Eigen::Vector2d texture;
    int first_weight = 0;
    int weight_count = 0;
    int line = 0;
};

class MeshReader {
public:
    MeshReader(std::string_view bytes, ModelReading& reading, RigBuilder& rig)
        : text_(bytes), reading_(reading), rig_(rig) {}

    void read() {
        const int joints = text_.count("numJoints", 1, bmap::Skeleton::kMostJoints);
        const int meshes = text_.count("numMeshes");
        text_.expect("joints");
        text_.expect("{");
        for (int joint = 0; joint < joints; ++joint) {
            read_joint(joint);
        }
        text_.expect("}");
        for (int mesh = 0; mesh < meshes; ++mesh) {
            read_mesh();
        }
        if (spread_ >= kLeastSpread) {
            rig_.add_loss(fmt::format(
                "a vertex has one position for all its joints, and one's weights give positions {:.1f} units from that",
                spread_));
        }
    }

private:
    void read_joint(int index) {
        std::string name = text_.name();
        const int parent = text_.integer("a parent", -1, index - 1);
        const Eigen::Vector3d position = text_.vector<3>();
        const Eigen::Quaterniond rotation = rotation_of(text_.vector<3>());
        const Eigen::Quaterniond undo = parent < 0 ? Eigen::Quaterniond::Identity() : rotations_[parent].conjugate();
        const Eigen::Vector3d from = parent < 0 ? Eigen::Vector3d::Zero() : positions_[parent];
        rig_.add_joint(std::move(name), parent, undo * (position - from), undo * rotation);
        rotations_.push_back(rotation);
        positions_.push_back(position);
        bones_.emplace_back();
    }

    /// The engines take the items in the order written, whatever their numbers.
    template <class Read>
    void read_list(std::string_view count_word, std::string_view item_word, const Read& read_item) {
        for (int left = text_.count(count_word); left > 0; --left) {
            text_.expect(item_word);
            text_.integer("a whole number", std::numeric_limits<int>::min());
            read_item();
        }
    }

    void read_mesh() {
        constexpr int kMostWeights = 64;
        text_.expect("mesh");
        text_.expect("{");
        if (text_.accept("name")) {
            text_.name();
        }
        text_.expect("shader");
        const std::uint32_t material = reading_.triangles.material(text_.name());
        std::vector<WeightedVertex> vertices;
        read_list("numverts", "vert", [&] {
            vertices.push_back({text_.vector<2>(), text_.integer("a first weight", 0),
                                text_.integer("a count of weights", 1, kMostWeights), text_.line()});
        });
        std::vector<int> corners;
        read_list("numtris", "tri", [&] {
            if (const auto excess = reading_.count_triangles(1)) {
                throw ModelError(text_.line(), *excess);
            }
            for (int corner = 0; corner < 3; ++corner) {
                corners.push_back(text_.integer("a vertex", 0, static_cast<int>(vertices.size()) - 1));
            }
        });
        std::vector<Weight> weights;
        read_list("numweights", "weight", [&] {
            const int joint = text_.integer("a joint", 0, static_cast<int>(positions_.size()) - 1);
            weights.push_back({static_cast<std::uint32_t>(joint), text_.number(), text_.vector<3>()});
        });
        text_.expect("}");

        std::vector<ModelVertex> bound(vertices.size());
        std::ranges::transform(vertices, bound.begin(), [&](const auto& each) { return bind(each, weights); });
        std::vector<ModelTriangle> triangles;
        triangles.reserve(corners.size() / 3);
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            // The file's are clockwise.
            triangles.push_back({{bound[corners[i]], bound[corners[i + 2]], bound[corners[i + 1]]}, material, 1});
        }
        smooth_missing_normals(triangles, SmoothingGroups::numbers);
        reading_.triangles.add(triangles);
    }

    [[nodiscard]] Eigen::Vector3d point_of(const Weight& weight) const {
        return positions_[weight.joint] + rotations_[weight.joint] * weight.position;
    }

    std::uint16_t bone_of(std::uint32_t joint) {
        std::optional<std::uint16_t>& bone = bones_[joint];
        if (!bone) {
            bone = rig_.bone(joint, rotations_[joint].conjugate() * Eigen::Translation3d(-positions_[joint]));
        }
        return *bone;
    }

    ModelVertex bind(const WeightedVertex& vertex, std::span<const Weight> weights) {
        if (vertex.weight_count > std::ssize(weights) - vertex.first_weight) {
            throw ModelError(vertex.line,
                             fmt::format("this vertex needs more than its mesh's {} weights", weights.size()));
        }
        weights = weights.subspan(vertex.first_weight, vertex.weight_count);
        Eigen::Vector3d position = Eigen::Vector3d::Zero();
        std::vector<Pull> pulls;
        for (const Weight& weight : weights) {
            position += weight.share * point_of(weight);
            if (weight.share > 0) {
                pulls.push_back({bone_of(weight.joint), weight.share});
            }
        }
        double spread = 0;
        for (const Weight& weight : weights) {
            spread += std::abs(weight.share) * (point_of(weight) - position).norm();
        }
        spread_ = std::max(spread_, spread);
        if (pulls.empty()) {
            pulls.push_back({bone_of(0), 1});
        }
        ModelVertex made{.texture = {static_cast<float>(vertex.texture.x()), static_cast<float>(vertex.texture.y())},
                         .weights = rig_.weights(std::move(pulls))};
        for (int axis = 0; axis < 3; ++axis) {
            made.position[axis] = to_rig_float(position[axis], "a vertex's position");
        }
        return made;
    }

    Text text_;
    ModelReading& reading_;
    RigBuilder& rig_;
    // For each joint, in the model's space.
    std::vector<Eigen::Vector3d> positions_;
    std::vector<Eigen::Quaterniond> rotations_;
    std::vector<std::optional<std::uint16_t>> bones_;
    double spread_ = 0;
};

}  // namespace
}  // namespace formats::md5

namespace formats {

void read_md5_mesh(std::string_view bytes, ModelReading& reading) {
    RigBuilder rig;
    md5::MeshReader(bytes, reading, rig).read();
    if (reading.rigging != Rigging::never) {
        reading.rig = rig.finish();
    }
}

}  // namespace formats
