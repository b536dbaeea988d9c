#pragma once

#include "navigation/aas/regions.hpp"

namespace bspc::aas {

/// A way from one region into another.
struct Link {
    RegionIndex from = 0;
    RegionIndex to = 0;
    int kind = formats::Aas::Link::kWalk;
    Vec3 start;
    Vec3 end;
    int time = 0;
    /// For one that leaves a floor: the ends of the stretch of that floor's edge along which it may be taken.
    std::optional<std::array<Vec3, 2>> stretch;
};

/// The regions when they are final, with what several steps need of them.
struct Layout {
    CompactTree<AreaId> tree;
    /// By region.
    std::vector<std::vector<Floor>> floors;
};

/// All that the openings between two regions come to.
struct Border {
    RegionIndex beyond = 0;
    /// It points out of the region.
    PlaneId plane{};
    Vec3 middle = Vec3::Zero();
    double area = 0;
};

/// One for each neighbour that has a wide opening, in their order.
std::vector<Border> borders_of(const Regions& regions, RegionIndex region);

/// In order of the region that each leaves.
std::vector<Link> find_links(const Regions& regions, const Layout& layout, const formats::AasSettings& settings);

}  // namespace bspc::aas
