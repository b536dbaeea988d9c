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

/// What a brush is whose sides are all areaportals.
enum class WholeBrush : std::uint8_t {
    is_a_mistake,
    /// As in Quake 3. A face across its thinnest direction stands in for it.
    is_one_portal,
};

/// Where a brush has several areaportal sides, takes the one with the most open space before it.
std::vector<PortalFace> find_portal_faces(const Brushes& brushes, const Materials& materials, Faults& faults,
                                          WholeBrush whole = WholeBrush::is_a_mistake);

}  // namespace bspc
