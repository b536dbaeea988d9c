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

    /// The object's finest level of detail, which is added only once. Returns -1 if none of it is drawn.
    int index_of(const bmap::Object& object);

private:
    tinygltf::Primitive add_primitive(const bmap::Surface& surface, const Vec3& origin);

    Document& document_;
    const bmap::Map& map_;
    const GltfMaterials& looks_;
    MaterialWriter materials_;
    /// By a surface's first index and what the accessor holds.
    std::map<std::pair<std::uint32_t, std::string>, int> accessors_;
    std::map<std::uint32_t, int> meshes_;
};

}  // namespace bspc::gltf
