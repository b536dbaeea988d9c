#pragma once

// Questions about a finished file, answered as the game would.

#include <optional>

#include "formats/aas.hpp"
#include "geometry/polygon.hpp"
#include "space/area_tree.hpp"

namespace bspc::aas {

/// Each is counter-clockwise from above.
std::vector<Polygon> floors_of(const formats::Aas& aas, int area);

/// A point of an area.
struct Spot {
    int area = 0;
    Vec3 point;
};

class FloorFinder {
public:
    explicit FloorFinder(const formats::Aas& aas);

    /// 0 in solid.
    [[nodiscard]] int area_at(const Vec3& point) const;
    /// Where one who is let go at the point lands, if that is on a floor.
    [[nodiscard]] std::optional<Spot> landing_from(const Vec3& point) const;
    /// The nearest point of the floors of the areas that pass the test, which must not be further than `reach` along
    /// each axis.
    [[nodiscard]] std::optional<Spot> nearest(const Vec3& point, const Vec3& reach,
                                              const std::function<bool(int area)>& test = {}) const;

private:
    const formats::Aas& aas_;
    CompactTree<AreaId> tree_;
    std::vector<std::vector<Polygon>> floors_;
    std::vector<Box> bounds_;
};

/// The deepest that a point's search goes in the tree.
int depth_of_tree(const formats::Aas& aas);

}  // namespace bspc::aas
