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

Contents area_of_largest(std::span<const Piece> pieces) {
    return std::ranges::max_element(pieces, {}, [](const Piece& piece) { return total_area({&piece.polygon, 1}); })
        ->area;
}

void add_face(const AreaTree& tree, const Polygon& face, const Sheet& prototype, const MaterialTraits& material,
              CarveMargins margins, std::vector<Sheet>& sheets, std::size_t first) {
    std::vector<Piece> pieces = carve(tree, face, prototype.normal, margins);
    if (prototype.surface.quad != 0 && !pieces.empty()) {
        pieces = {{area_of_largest(pieces), face}};
    } else if (material.unfragmented && !pieces.empty() &&
               std::ranges::all_of(pieces, [&](const Piece& piece) { return piece.area == pieces[0].area; })) {
        pieces.resize(1);
        pieces[0].polygon = face;
    }
    // One floor may run through thousands of areas. An index that is left from other sheets fails the test below.
    thread_local std::vector<std::size_t> index_of_area;
    index_of_area.resize(std::max<std::size_t>(index_of_area.size(), tree.area_count));
    for (Piece& piece : pieces) {
        std::size_t& index = index_of_area[piece.area];
        if (index < first || index >= sheets.size() || sheets[index].surface.area != piece.area) {
            index = sheets.size();
            sheets.push_back(prototype);
            sheets.back().surface.area = piece.area;
        }
        sheets[index].pieces.push_back(std::move(piece.polygon));
    }
}

}  // namespace bspc
