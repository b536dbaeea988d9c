#pragma once

#include <cstdint>
#include <vector>

#include "geometry/triangulate.hpp"
#include "surfaces/sheet.hpp"

namespace bspc {

/// Triangles over shared points. No edge has a point in its middle, except on discrete surfaces.
struct SheetMesh {
    std::vector<Vec3> points;
    /// For each sheet.
    std::vector<std::vector<Triangle>> triangles;
};

/// Merges each sheet's pieces, welds the sheets together, closes the T-junctions between them and triangulates each
/// once. Takes the pieces out of the sheets.
SheetMesh mesh_sheets(std::vector<Sheet>& sheets);

/// Triangles of one material in one area, counter-clockwise from the front. Normals have unit length.
struct Surface {
    AreaId area{};
    MaterialId material{};
    std::vector<SurfaceVertex> vertices;
    std::vector<Triangle> triangles;

    struct Level {
        /// The greatest error in height, in units.
        double error = 0;
        std::vector<Triangle> triangles;
    };
    /// A terrain tile in an outdoor area. It is drawn whole, so that one of its coarser levels can take its place.
    bool is_tile = false;
    std::vector<Level> coarser;

    /// Each two triangles in turn are a quad, made of the next four vertices. They must stay so.
    bool is_quads = false;
    /// In baked light, where its material lets it.
    bool casts_shadow = true;
    /// For a part of a terrain, the number of its tile among those of all the terrains. Otherwise -1.
    int tile = -1;

    [[nodiscard]] Box bounds() const { return bounds_of_all(vertices, &SurfaceVertex::position); }
};

/// Some engines, and many GPUs by preference, use 16-bit indices.
constexpr std::size_t kMostSurfaceVertices = 65'535;

/// A surface is split until it is no wider than this or is one triangle, so that floats measured from its middle keep
/// a thousandth of a unit.
constexpr double kWidestSurface = 30'000;

/// Triangulates the sheets without cracks between them. The result is in order of area, then material.
std::vector<Surface> to_surfaces(std::vector<Sheet> sheets);

}  // namespace bspc
