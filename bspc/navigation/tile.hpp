#pragma once

// One tile of a navigation mesh, from the shapes in and round it. All is in the map's axes, from the tile's origin.

#include <array>
#include <cstdint>
#include <vector>

#include "formats/bmap.hpp"
#include "navigation/grid.hpp"

namespace bspc {

/// The points behind all its planes.
struct ConvexShape {
    std::vector<bmap::Plane> planes;
    std::array<bmap::Point, 2> bounds{};
};

struct DoorShape {
    /// In the .map.
    std::uint32_t entity = 0;
    ConvexShape shape;
};

struct TileShapes {
    /// There is no floor above this height.
    double top = 0;
    std::vector<ConvexShape> solids;
    std::vector<std::array<bmap::Vector, 3>> triangles;
    /// Lava and slime, in which no floor is walked on.
    std::vector<ConvexShape> hazards;
    /// In order of entity.
    std::vector<DoorShape> doors;
};

/// A bmap::NavigationPolygon that holds its own lists.
struct WalkPolygon {
    std::array<std::uint16_t, bmap::NavigationPolygon::kMostCorners> corners{};
    std::array<std::uint16_t, bmap::NavigationPolygon::kMostCorners> neighbours{};
    std::vector<std::uint32_t> doors;
    std::vector<bmap::Vector> points;
    std::vector<bmap::NavigationTriangle> triangles;
};

struct TilePolygons {
    std::vector<bmap::NavigationCorner> corners;
    std::vector<WalkPolygon> polygons;
};

/// Throws BeyondLimit if the tile is too intricate for Recast.
TilePolygons build_tile(const TileShapes& shapes, const WalkGrid& grid);

}  // namespace bspc
