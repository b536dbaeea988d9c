#pragma once

// The open space as convex regions that can be cut and joined until each is fit to be an area.

#include "base/lists.hpp"
#include "navigation/aas/shapes.hpp"
#include "space/area_tree.hpp"

namespace bspc::aas {

using RegionIndex = std::uint32_t;

/// A convex piece of the boundary between two regions.
struct Opening {
    /// Behind the plane, and in front of it.
    std::array<RegionIndex, 2> regions{};
    PlaneId plane{};
    Polygon polygon;
    double area = 0;
    bool is_narrow = false;

    [[nodiscard]] RegionIndex beyond(RegionIndex region) const { return regions[regions[0] == region ? 1 : 0]; }
    /// The plane as a face of that region.
    [[nodiscard]] PlaneId out_of(RegionIndex region) const { return regions[0] == region ? plane : flipped(plane); }
};

struct Region {
    /// Empty once the region has been cut or merged into another.
    Cell cell;
    std::vector<PlaneId> faces;
    std::vector<std::uint32_t> openings;
    /// Those of formats::Aas::Area.
    int contents = 0;
    bool has_floor = false;
    /// On some of its floor, the middle of the box is over a drop.
    bool is_ledge = false;

    /// What took its place: the region that it was merged into, or its parts behind `cut` and in front.
    std::array<RegionIndex, 2> heirs = {kNoIndex, kNoIndex};
    PlaneId cut{};
};

struct Floor {
    /// It points down, out of the region.
    PlaneId plane{};
    /// Clockwise from above.
    Polygon polygon;
};

class Regions {
public:
    /// One region for each leaf that the flood has given to an area.
    Regions(GrownWorld world, double least_floor_cosine);

    const Region& operator[](RegionIndex index) const { return regions_[index]; }
    [[nodiscard]] const Opening& opening(std::uint32_t index) const { return openings_[index]; }
    [[nodiscard]] const PlaneTable& planes() const { return planes_; }
    /// One more than the largest index.
    [[nodiscard]] std::size_t size() const { return regions_.size(); }
    /// Those that have not been cut or merged into another, in order.
    [[nodiscard]] std::vector<RegionIndex> living() const;

    /// Whether an AI could stand on a region's face of this plane, were there solid behind it.
    [[nodiscard]] bool is_underfoot(PlaneId face) const {
        return planes_[face].normal.z() < -least_floor_cosine_ && face != bounds_[4];
    }
    /// Whether an AI in the region would fall through the opening.
    [[nodiscard]] bool is_gap(const Opening& opening, RegionIndex region) const {
        return !opening.is_narrow && is_underfoot(opening.out_of(region));
    }
    /// The region's faces that are underfoot, whatever is behind them.
    [[nodiscard]] std::vector<Floor> undersides_of(RegionIndex region) const;
    /// The same, or none if it has no floor.
    [[nodiscard]] std::vector<Floor> floors_of(RegionIndex region) const {
        return regions_[region].has_floor ? undersides_of(region) : std::vector<Floor>();
    }

    void set_floor(RegionIndex region, bool has_floor) { regions_[region].has_floor = has_floor; }
    void set_ledge(RegionIndex region) { regions_[region].is_ledge = true; }

    /// Whether the region reaches further than kNarrow to each side of the plane.
    [[nodiscard]] bool is_crossed(RegionIndex region, const Plane& plane) const;
    /// Returns the parts behind the plane and in front of it, which must cross the region.
    std::array<RegionIndex, 2> cut(RegionIndex region, const Plane& plane);

    /// Joins neighbours that are alike, for as long as that leaves a convex region with no gap in its floor.
    void merge();
    /// The same for two of them. Returns whether they are now one.
    bool merge_pair(RegionIndex a, RegionIndex b);

    /// A tree whose leaves are the living regions, each with its index as its id.
    CompactTree<AreaId> locate();

private:
    void add_opening(Opening opening);
    [[nodiscard]] bool may_merge(const Opening& between) const;
    bool try_merge(const Opening& between);

    double least_floor_cosine_;
    PlaneTable planes_;
    BoxPlanes bounds_;
    /// The contents of an open leaf are the index of a region that it was once wholly in.
    Tree tree_;
    std::vector<Region> regions_;
    std::vector<Opening> openings_;
};

/// Cuts the regions upright until none has both floor and a gap under it, and says which have floor.
void part_floors_from_gaps(Regions& regions);

/// Joins each region of floor that is very low with the part of the air that is above it.
void raise_low_floors(Regions& regions);

/// Cuts off and marks the strips of floor along each drop that is deeper than a step.
void mark_ledges(Regions& regions, const formats::AasSettings& settings);

/// The upright plane through an edge of a floor, which faces away from the floor.
inline Plane upright_plane(const Vec3& from, const Vec3& to) {
    return Plane::through(from, Vec3(from.y() - to.y(), to.x() - from.x(), 0).normalized());
}

}  // namespace bspc::aas
