#pragma once

// The parts of an ASCII Scene Export that a static model needs, as they are written.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats::ase {

using Floats = std::array<float, 3>;

struct Material {
    std::uint32_t number = 0;  ///< As written.
    std::string name;
    std::string bitmap;  ///< Of the diffuse map, as are the numbers below.
    std::array<float, 2> offset{};
    std::array<float, 2> tiling{1, 1};
    float angle = 0;
    std::vector<Material> submaterials;
};

/// Three indices, which have not been checked, into one of an object's lists.
struct Corners {
    std::array<std::uint32_t, 3> indices{};
    int line = 0;
};

struct Face : Corners {
    std::optional<std::uint32_t> smoothing;  ///< A bit for each group.
    std::uint32_t submaterial = 0;
    std::array<Floats, 3> normals{};  ///< In the object's own axes; zero if there is none.
};

struct Object {
    std::array<Floats, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    std::optional<std::uint32_t> material;
    int material_line = 0;
    std::vector<Floats> positions;
    std::vector<Floats> textures;
    std::vector<Floats> colors;
    std::vector<Face> faces;
    std::vector<Corners> texture_faces;
    std::vector<Corners> color_faces;
};

struct Scene {
    std::vector<Material> materials;
    std::vector<Object> objects;
    bool has_decimal_commas = false;
};

/// Where id Tech 4's loader and those of the Quake 3 tools read one file differently.
enum class Rules : std::uint8_t {
    id_tech4,  ///< Items count in the order written, whatever their numbers. The last mapping channel is the one used.
    max,       ///< Items count by their numbers, and the first mapping channel is the one used.
};

/// Throws ModelError.
Scene parse_scene(std::string_view text, Rules rules);

}  // namespace formats::ase
