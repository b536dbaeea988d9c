#pragma once

#include <map>

#include "write/gltf/materials.hpp"

namespace bspc::gltf {

/// Adds what is drawn. The skins of a model share its vertices.
class MeshWriter {
public:
    MeshWriter(Document& document, const bmap::Map& map, const GltfMaterials& looks)
        : document_(document), map_(map), looks_(looks), materials_(document, map, looks) {}

    /// Returns -1 if none of the surfaces is drawn.
    int add(std::string name, bmap::Range surfaces, const Vec3& origin);

    /// The object's finest level of detail, which is added only once. An animated object stands in the pose that its
    /// instances start in. Returns -1 if none of it is drawn.
    int index_of(const bmap::Object& object);

private:
    /// An animated object's skeleton, clips and blend.
    using PoseKey = std::optional<std::tuple<std::uint32_t, std::array<std::int32_t, 2>, float>>;

    struct Pose {
        PoseKey key;
        std::vector<bmap::Matrix> bones;
    };

    int add(std::string name, bmap::Range surfaces, const Vec3& origin, const Pose& pose);
    tinygltf::Primitive add_primitive(std::uint32_t index, const Vec3& origin, const Pose& pose);

    Document& document_;
    const bmap::Map& map_;
    const GltfMaterials& looks_;
    MaterialWriter materials_;
    /// By a surface's first index, its pose, and what the accessor holds.
    std::map<std::tuple<std::uint32_t, PoseKey, std::string>, int> accessors_;
    std::map<std::pair<std::uint32_t, PoseKey>, int> meshes_;
};

}  // namespace bspc::gltf
