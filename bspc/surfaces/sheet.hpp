#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/tolerances.hpp"
#include "input/face_style.hpp"
#include "input/materials.hpp"
#include "space/area_tree.hpp"
#include "surfaces/patch.hpp"

namespace bspc {

inline bool shade_alike(const SurfaceVertex& a, const SurfaceVertex& b) {
    return (a.texture - b.texture).cwiseAbs().maxCoeff() <= kSameTexture &&
           (a.normal - b.normal).cwiseAbs().maxCoeff() <= kSameNormal;
}

/// Texture coordinates and normals as affine functions of position, so that any point of a flat region has them.
struct Shading {
    /// A point of the region.
    Vec3 origin;
    /// The texture coordinates and the normal there.
    Eigen::Matrix<double, 5, 1> value;
    Eigen::Matrix<double, 5, 3> gradient;

    /// The normal is not of unit length where it varies.
    [[nodiscard]] SurfaceVertex at(const Vec3& point) const {
        const Eigen::Matrix<double, 5, 1> result = value + gradient * (point - origin);
        return {point, result.head<2>(), result.tail<3>()};
    }
};

/// Which output surface a triangle belongs to.
struct SurfaceKey {
    AreaId area{};
    MaterialId material{};
    /// 0, or a number of its own for each side or patch of a discrete material.
    std::uint32_t discrete = 0;
    /// In baked light.
    bool casts_shadow = true;
    /// 0, or which quad of that side, patch or model it is, where the material needs quads.
    std::uint32_t quad = 0;

    auto operator<=>(const SurfaceKey&) const = default;
};

/// Whether a material's deform needs quads of four vertices each, and whether several may share a surface.
enum class QuadUse : std::uint8_t { none, together, singly };

/// Visible pieces that lie in one plane and one area and are shaded alike, so that they can be triangulated as one.
struct Sheet {
    SurfaceKey surface;
    Vec3 normal;
    Shading shading;
    std::vector<Polygon> pieces;
    /// The pieces come from several faces, or from a patch that may fold over itself.
    bool may_overlap = false;
    QuadUse quad_use = QuadUse::none;
    Smoothing smoothing;
};

/// A sheet with no pieces yet, whose normal is the same everywhere. `point` is any point of it.
Sheet flat_sheet(SurfaceKey surface, const Vec3& normal, const Vec3& point, const TextureProjection& texture);

/// The area of the largest piece. A quad is never cut, so all of it goes there. There must be a piece.
AreaId area_of_largest(std::span<const Piece> pieces);

/// Carves the faces of one material into sheets.
class SheetCarver {
public:
    SheetCarver(const AreaTree& tree, const MaterialTraits& material) : tree_(tree), material_(material) {}

    /// The next faces get sheets of their own. The prototype has no pieces, and must outlast those faces.
    void begin(const Sheet& prototype);
    /// Adds each piece to the sheet of its area. An area that has none yet gets a copy of the prototype.
    void add(std::span<const Vec3> face, CarveMargins margins);

    /// All the sheets so far, in the order in which they were begun.
    [[nodiscard]] std::vector<Sheet>& sheets() { return sheets_; }

private:
    const AreaTree& tree_;
    const MaterialTraits& material_;
    const Sheet* prototype_ = nullptr;
    std::vector<Sheet> sheets_;
    /// The prototype's sheets, sorted by area.
    std::vector<std::pair<AreaId, std::size_t>> sheet_of_area_;
    std::vector<Piece> pieces_;
};

}  // namespace bspc
