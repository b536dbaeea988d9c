#pragma once

#include <map>

#include "textures/gltf_materials.hpp"
#include "write/gltf/document.hpp"

namespace bspc::gltf {

/// Adds each material and picture to the document when it is first used.
class MaterialWriter {
public:
    MaterialWriter(Document& document, const bmap::Map& map, const GltfMaterials& looks)
        : document_(document), map_(map), looks_(looks) {}

    /// A material that is used both with the lightmap and without it becomes two.
    int index_of(std::uint32_t material, bool has_lightmap);

private:
    /// -1 for no picture.
    int texture_of(std::optional<std::size_t> picture, bool is_clamped);

    Document& document_;
    const bmap::Map& map_;
    const GltfMaterials& looks_;
    std::map<std::pair<std::uint32_t, bool>, int> materials_;
    std::map<std::pair<std::size_t, bool>, int> textures_;
    std::map<std::size_t, int> images_;
};

}  // namespace bspc::gltf
