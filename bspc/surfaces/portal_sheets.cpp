#include "surfaces/carve.hpp"

namespace bspc {

std::vector<Sheet> portal_sheets(std::span<const AreaPortal> portals, MaterialId material) {
    std::vector<Sheet> sheets;
    for (const AreaPortal& portal : portals) {
        Sheet front = flat_sheet({portal.front_area, material}, portal.plane.normal, portal.polygon[0], {});
        Sheet back = flat_sheet({portal.back_area, material}, -portal.plane.normal, portal.polygon[0], {});
        front.pieces = portal.opening;
        for (const Polygon& piece : portal.opening) {
            back.pieces.emplace_back(piece.rbegin(), piece.rend());
        }
        sheets.push_back(std::move(front));
        sheets.push_back(std::move(back));
    }
    return sheets;
}

}  // namespace bspc
