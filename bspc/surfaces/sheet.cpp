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

void SheetCarver::begin(const Sheet& prototype) {
    prototype_ = &prototype;
    sheet_of_area_.clear();
}

void SheetCarver::add(std::span<const Vec3> face, CarveMargins margins) {
    pieces_.clear();
    carve(tree_, face, prototype_->normal, margins, pieces_);
    const auto shares_an_area = [&](const Piece& piece) { return piece.owner == pieces_[0].owner; };
    if (!pieces_.empty() &&
        (prototype_->surface.quad != 0 || (material_.unfragmented && std::ranges::all_of(pieces_, shares_an_area)))) {
        pieces_ = {{area_of_largest(pieces_), Polygon(face.begin(), face.end())}};
    }
    for (Piece& piece : pieces_) {
        auto entry = std::ranges::lower_bound(sheet_of_area_, std::pair(piece.owner, std::size_t{0}));
        if (entry == sheet_of_area_.end() || entry->first != piece.owner) {
            entry = sheet_of_area_.emplace(entry, piece.owner, sheets_.size());
            sheets_.emplace_back(*prototype_).surface.area = piece.owner;
        }
        sheets_[entry->second].pieces.push_back(std::move(piece.polygon));
    }
}

}  // namespace bspc
