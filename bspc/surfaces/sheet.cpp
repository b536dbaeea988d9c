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

AreaId area_of_largest(std::span<const Piece> pieces) {
    return std::ranges::max_element(pieces, {}, [](const Piece& piece) { return area_of(piece.polygon); })->owner;
}

void add_face(const AreaTree& tree, const Polygon& face, const Sheet& prototype, const MaterialTraits& material,
              CarveMargins margins, std::vector<Sheet>& sheets, SheetOfArea& sheet_of_area) {
    std::vector<Piece> pieces = carve(tree, face, prototype.normal, margins);
    if (prototype.surface.quad != 0 && !pieces.empty()) {
        pieces = {{area_of_largest(pieces), face}};
    } else if (material.unfragmented && !pieces.empty() &&
               std::ranges::all_of(pieces, [&](const Piece& piece) { return piece.owner == pieces[0].owner; })) {
        pieces.resize(1);
        pieces[0].polygon = face;
    }
    for (Piece& piece : pieces) {
        const auto [entry, is_new] = sheet_of_area.try_emplace(piece.owner, sheets.size());
        if (is_new) {
            sheets.push_back(prototype);
            sheets.back().surface.area = piece.owner;
        }
        sheets[entry->second].pieces.push_back(std::move(piece.polygon));
    }
}

}  // namespace bspc
