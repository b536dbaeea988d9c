#pragma once

// LightWave objects, in LightWave's own space: left-handed, Y up, polygons clockwise from the front.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace lwo2 {

using Point = std::array<float, 3>;

struct Surface {
    std::string name;
    std::array<float, 3> color{200 / 255.0F, 200 / 255.0F, 200 / 255.0F};
    float smoothing_angle = 0;  ///< Radians. At 0 or below, the surface is flat.
    bool double_sided = false;
};

enum class PolygonType : std::uint8_t {
    face,
    patch,  ///< A face of a subdivision surface's cage.
    other,  ///< A curve, bone or metaball.
};

struct Polygon {
    std::uint32_t first_corner = 0;  ///< An index into Layer::corners.
    std::uint32_t corner_count = 0;
    std::uint32_t surface = 0;          ///< An index into Object::surfaces.
    std::optional<std::uint32_t> part;  ///< An index into Object::tags.
    std::uint16_t smoothing_group = 0;
    PolygonType type = PolygonType::face;

    /// Whether the polygon has a front and a back. Points, lines and curves do not.
    [[nodiscard]] bool is_face() const { return type != PolygonType::other && corner_count >= 3; }
};

/// One VMAP or VMAD chunk.
struct VertexMap {
    std::string type;  ///< Four characters: `TXUV`, `RGBA`, `RGB `, `WGHT`, ...
    std::string name;
    std::size_t dimension = 0;
    std::vector<std::uint32_t> points;    ///< For each entry, an index into Layer::points.
    std::vector<std::uint32_t> polygons;  ///< For each entry of a VMAD, its polygon. Empty in a VMAP.
    std::vector<float> values;            ///< `dimension` values for each entry.
};

struct Layer {
    std::uint16_t number = 0;
    std::optional<std::uint16_t> parent;  ///< Another layer's number.
    std::string name;
    bool hidden = false;
    Point pivot{};  ///< The centre of its rotation. The points are not relative to it.
    std::vector<Point> points;
    std::vector<std::uint32_t> corners;  ///< Indices into `points`, polygon after polygon.
    std::vector<Polygon> polygons;
    std::vector<VertexMap> maps;
};

struct Object {
    std::vector<std::string> tags;
    std::vector<Layer> layers;
    /// A surface that is used but not described has default values. As in the engines, a polygon with no surface
    /// takes the surface of the first tag. If there are no tags, that surface has no name.
    std::vector<Surface> surfaces;
};

class Error : public std::runtime_error {
public:
    Error(std::size_t offset, const std::string& message) : std::runtime_error(message), offset_(offset) {}

    /// Bytes from the start of the file to the fault.
    [[nodiscard]] std::size_t offset() const { return offset_; }

private:
    std::size_t offset_;
};

/// Reads an LWO2, LWOB or LWLO file, or throws Error. Every index in the result is in range and every number is finite.
/// Chunks may come in any order. No count in the file is trusted, so memory is in proportion to the file's size.
Object read(std::string_view bytes);

}  // namespace lwo2
