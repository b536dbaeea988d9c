#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/model.hpp"

namespace formats {

inline constexpr std::size_t kMostModelTriangles = 4'000'000;

/// The time to triangulate a polygon grows with the square of this.
inline constexpr std::size_t kMostPolygonCorners = 4096;

struct ModelTriangle {
    /// Counter-clockwise. A normal may have any length, and is zero if the file gives none.
    std::array<ModelVertex, 3> corners;
    std::uint32_t material = 0;   ///< From TriangleList::material().
    std::uint32_t smoothing = 0;  ///< 0 is flat.
};

enum class SmoothingGroups : std::uint8_t {
    numbers,  ///< Triangles are smoothed together if their values are equal,
    bits,     ///< or if they have a bit in common.
};

/// Gives each corner that has no normal the mean of those of the triangles that share its position and smoothing group.
void smooth_missing_normals(std::span<ModelTriangle> triangles, SmoothingGroups groups);

/// From 0 to 1, clamped.
std::uint8_t to_color_byte(float channel);

/// The triangles of a model, as its reader finds them.
class TriangleList {
public:
    /// Names that are the same when canonical get one number.
    std::uint32_t material(std::string_view name);

    void add(std::span<const ModelTriangle> triangles);

    /// Shares equal vertices, drops triangles with two corners in one place, and makes missing normals flat.
    [[nodiscard]] Model to_model() const;

private:
    std::map<std::string, std::uint32_t> numbers_;
    std::vector<std::string> names_;
    std::vector<ModelTriangle> triangles_;
};

}  // namespace formats
