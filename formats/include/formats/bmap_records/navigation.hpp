#pragma once

// A compiled map's navigation meshes.

#include <vector>

#include "formats/bmap_records/basics.hpp"

namespace bmap {

/// Where one agent can stand: convex polygons, in square tiles of cells. formats/bmap_navigation.hpp has its geometry.
struct NavigationMesh {
    /// These are the fields of its decl::Agent.
    Text agent;
    float radius = 0;
    float height = 0;
    float step = 0;
    float slope = 0;
    /// The least corner of tile (0, 0).
    Point origin{};
    float cell_size = 1;
    /// In order of place. There are none if the agent fits nowhere.
    Range tiles;
};

struct NavigationTile {
    /// Along each side.
    static constexpr std::uint32_t kCells = 128;

    /// In tiles from its mesh's origin, along x and y.
    std::array<std::uint32_t, 2> place{};
    /// The height of its own origin above its mesh's.
    float base = 0;
    float cell_height = 1;
    /// Of Navigation::corners and Navigation::polygons.
    Range corners;
    Range polygons;
};

/// In cells from its tile's origin.
using NavigationCorner = std::array<std::uint16_t, 3>;

struct NavigationPolygon {
    static constexpr std::size_t kMostCorners = 6;
    static constexpr std::uint16_t kNone = 0xffff;
    /// Plus 0 to 3, for an edge on its tile's side toward -y, +x, +y or -x.
    static constexpr std::uint16_t kTileSide = 0x8000;

    /// Three or more, counter-clockwise from above, and then kNone. They count from its tile's first corner.
    std::array<std::uint16_t, kMostCorners> corners{};
    /// Across the edge from each corner to the next: a polygon, counting from its tile's first; a side; or kNone.
    std::array<std::uint16_t, kMostCorners> neighbours{};
    /// Of Navigation::doors. It can be walked on while all of them are open.
    Range doors;
    /// Of Navigation::points and Navigation::triangles, which follow the floor within it. The first points are
    /// its corners.
    Range points;
    Range triangles;
};

struct NavigationTriangle {
    /// Counting from its polygon's first point.
    std::array<std::uint8_t, 3> points{};
    /// Bit n is set if the edge from point n to the next is on its polygon's outline.
    std::uint8_t outer_edges = 0;
};

struct Navigation {
    /// One for each agent that the map asked for.
    std::vector<NavigationMesh> meshes;
    std::vector<NavigationTile> tiles;
    std::vector<NavigationCorner> corners;
    std::vector<NavigationPolygon> polygons;
    /// The numbers of entities in the .map.
    std::vector<std::uint32_t> doors;
    /// From their tile's origin.
    std::vector<Vector> points;
    std::vector<NavigationTriangle> triangles;
};

}  // namespace bmap
