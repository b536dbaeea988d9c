#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/bmap.hpp"
#include "formats/game_files.hpp"
#include "input/materials.hpp"

namespace bspc {

/// As much of a material as glTF can say: one colour stage, one that glows, and one normal map.
struct GltfMaterial {
    bool is_drawn = false;
    bool is_two_sided = false;
    bool is_translucent = false;
    bool uses_vertex_color = false;
    bool is_clamped = false;
    std::optional<float> alpha_test;
    /// Linear, as glTF wants it.
    std::array<float, 4> color{1, 1, 1, 1};
    std::array<float, 3> emission{};
    /// Indices of GltfMaterials::pictures.
    std::optional<std::size_t> color_map;
    std::optional<std::size_t> normal_map;
    std::optional<std::size_t> emission_map;
};

struct Picture {
    std::string name;
    std::string png;
};

/// The linear factor for a surface's colour that white in the lightmap's picture stands for.
inline constexpr float kGltfLightmapScale = 4;

struct GltfMaterials {
    /// For each of the map's materials.
    std::vector<GltfMaterial> list;
    std::vector<Picture> pictures;
    /// An index of `pictures`: all the steady light, in sRGB. Nothing if the map has no baked light.
    std::optional<std::size_t> lightmap;
};

/// An image that cannot be had is left out, as all are without `files`.
GltfMaterials gltf_materials_of(const bmap::Map& map, const Materials& materials, const formats::GameFiles* files,
                                const decl::Dialect& dialect);

}  // namespace bspc
