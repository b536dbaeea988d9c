#include "surfaces/sheet.hpp"

#include <algorithm>

namespace bspc {

Sheet flat_sheet(SurfaceKey surface, const Vec3& normal, const Vec3& point, const TextureProjection& texture) {
    Sheet sheet{.surface = surface, .normal = normal};
    sheet.shading.origin = point;
    sheet.shading.value << texture.at(point), normal;
    sheet.shading.gradient << texture.gradient, Eigen::Matrix3d::Zero();
    return sheet;
}

void add_face(const AreaTree& tree, const Polygon& face, const Sheet& prototype, const MaterialTraits& material,
              CarveMargins margins, std::vector<Sheet>& sheets, std::size_t first) {
    std::vector<Piece> pieces = carve(tree, face, prototype.normal, margins);
    if (material.unfragmented && !pieces.empty() &&
        std::ranges::all_of(pieces, [&](const Piece& piece) { return piece.area == pieces[0].area; })) {
        pieces.resize(1);
        pieces[0].polygon = face;
    }
    for (Piece& piece : pieces) {
        // The latest sheet is the likeliest.
        std::size_t index = sheets.size();
        while (index > first && sheets[index - 1].surface.area != piece.area) {
            --index;
        }
        if (index == first) {
            sheets.push_back(prototype);
            sheets.back().surface.area = piece.area;
            index = sheets.size();
        }
        sheets[index - 1].pieces.push_back(std::move(piece.polygon));
    }
}

}  // namespace bspc
