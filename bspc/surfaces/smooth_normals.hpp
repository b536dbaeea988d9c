#pragma once

#include <span>
#include <vector>

#include "surfaces/surfaces.hpp"

namespace bspc {

/// The vertices of triangulated sheets. Where smooth sheets meet, the normal is the mean of theirs, weighted by each
/// one's angle at that point (Thürmer and Wüthrich, "Computing Vertex Normals from Polygonal Facets", 1998).
class SheetVertices {
public:
    /// Both must outlive this.
    SheetVertices(std::span<const Sheet> sheets, const SheetMesh& mesh);

    /// The point must be a corner of one of the sheet's triangles.
    [[nodiscard]] SurfaceVertex at(std::uint32_t sheet, std::uint32_t point) const;

private:
    struct Corner {
        /// Its point and its sheet.
        std::pair<std::uint32_t, std::uint32_t> key;
        /// In radians.
        double angle = 0;
        /// From the point into the sheet.
        Vec3 inward;
        Vec3 normal;
        Vec3 blended;
    };

    [[nodiscard]] SurfaceVertex unblended(std::uint32_t sheet, std::uint32_t point) const;
    [[nodiscard]] Vec3 blend(const Corner& corner, std::span<const Corner> meeting) const;

    std::span<const Sheet> sheets_;
    const SheetMesh& mesh_;
    /// Of the smooth sheets, in order of key.
    std::vector<Corner> corners_;
};

}  // namespace bspc
