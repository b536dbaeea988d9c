#pragma once

#include <cstdint>
#include <vector>

#include "geometry/vector.hpp"

namespace bspc {

/// A line that explains a diagnostic, for a pointfile and the overview.
struct Trail {
    /// In the order of kPointfileKinds.
    enum class Kind : std::uint8_t { leak, portal_gap, portal_route, portal_overlap, portal_buried };

    Kind kind = Kind::leak;
    std::vector<Vec3> points;
    /// The place of the fault.
    Vec3 position;
    /// The diagnostic's index.
    std::size_t diagnostic = 0;
};

}  // namespace bspc
