#pragma once

// The tolerances of the engine's navigation, in units. They follow from the game, which takes two floors for joined if
// their edges are within 0.2.

#include "geometry/polygon.hpp"

namespace bspc::aas {

/// No gap, floor or opening that is narrower than this counts. Parallel faces that are nearer get one plane.
constexpr double kNarrow = 0.1;

/// How far an area's corner may lie beyond a face of the neighbour that it is merged with.
constexpr double kConvex = kNarrow / 2;

/// How far apart, seen from above, the edges of two floors may be for an AI to cross between them.
constexpr double kJoined = 0.2;

/// `area` is the polygon's.
inline bool is_narrow(const Polygon& polygon, double area) {
    if (polygon.empty()) {
        return true;
    }
    double perimeter = (polygon.front() - polygon.back()).norm();
    for (std::size_t i = 1; i < polygon.size(); ++i) {
        perimeter += (polygon[i] - polygon[i - 1]).norm();
    }
    return area < kNarrow * (perimeter / 2);
}

inline bool is_narrow(const Polygon& polygon) {
    return is_narrow(polygon, area_of(polygon));
}

}  // namespace bspc::aas
