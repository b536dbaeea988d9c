#pragma once

#include <vector>

#include "brushes/brushes.hpp"

namespace bspc {

/// The one face of an areaportal brush that divides space. It blocks exactly its own outline.
struct PortalFace {
    formats::MapPrimitive source;
    PlaneId plane{};
    Polygon polygon;
};

/// Where a brush has several areaportal sides, takes the one with the most open space before it. For a volume,
/// takes a face across its thinnest direction.
std::vector<PortalFace> find_portal_faces(const Brushes& brushes, const Materials& materials, Faults& faults);

}  // namespace bspc
