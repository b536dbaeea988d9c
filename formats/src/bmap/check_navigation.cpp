// Detour checks nothing that it is given, so all that it relies on is checked here.

#include <cmath>
#include <limits>

#include "bmap/checks.hpp"
#include "formats/bmap_navigation.hpp"

namespace bmap {
namespace {

/// In units. They keep Detour's floats finite, and its conversions to integers defined.
constexpr float kFinestCell = 1.0F / 16;
constexpr float kLargestAgentSize = 8192;
constexpr float kFurthestTile = 1 << 22;
/// A search for the floor covers some radii, so this bounds how many tiles it looks at.
constexpr float kMostCellsInAgentRadius = 64;

class NavigationCheck {
public:
    explicit NavigationCheck(const Map& map) : map_(map) {}

    void check_mesh(const NavigationMesh& mesh) {
        const auto is_size = [](float size) { return size >= 0 && size <= kLargestAgentSize; };
        require(is_size(mesh.radius) && is_size(mesh.height) && is_size(mesh.step) && is_cell(mesh.cell_size) &&
                    mesh.radius <= mesh.cell_size * kMostCellsInAgentRadius && is_near(mesh.origin),
                "a navigation mesh's agent, cell or origin is out of range");
        require(takes_next(mesh.tiles, map_.navigation.tiles, next_tile_), "navigation tiles are out of place");
        const auto tiles = mesh.tiles.of(map_.navigation.tiles);
        require(std::ranges::adjacent_find(tiles, std::greater_equal{}, &NavigationTile::place) == tiles.end(),
                "navigation tiles are out of order");
        for (const NavigationTile& tile : tiles) {
            require(has_few_enough_polygons(mesh.tiles.count, tile.polygons.count),
                    "a navigation mesh has more tiles or polygons than the limit");
            check_tile(tile);
        }
    }

private:
    static bool is_cell(float size) { return size >= kFinestCell && size <= kLargestAgentSize; }

    template <class Number>
    static bool is_near(const std::array<Number, 3>& point) {
        return std::ranges::all_of(point, [](Number each) { return std::abs(each) <= kFurthestTile; });
    }

    void check_tile(const NavigationTile& tile) {
        require(all_below(tile.place, kMostTilesAcross) && std::abs(tile.base) <= kFurthestTile &&
                    is_cell(tile.cell_height),
                "a navigation tile's place or cell is out of range");
        require(takes_next(tile.corners, map_.navigation.corners, next_corner_) &&
                    takes_next(tile.polygons, map_.navigation.polygons, next_polygon_) && tile.polygons.count > 0,
                "a navigation tile's corners or polygons are out of place");
        for (const NavigationCorner& corner : tile.corners.of(map_.navigation.corners)) {
            require(std::max(corner[0], corner[1]) <= NavigationTile::kCells, "a navigation corner is beyond its tile");
        }
        const std::size_t first_point = next_point_;
        for (const NavigationPolygon& polygon : tile.polygons.of(map_.navigation.polygons)) {
            check_outline(polygon, tile);
            check_floor(polygon);
            require(takes_next(polygon.doors, map_.navigation.doors, next_door_),
                    "a navigation polygon's doors are out of place");
        }
        require(tile.corners.count <= kMostPointsInTile && next_point_ - first_point <= kMostPointsInTile,
                "a navigation tile has more points than the limit");
    }

    static void check_outline(const NavigationPolygon& polygon, const NavigationTile& tile) {
        const std::uint32_t count = count_corners(polygon);
        require(count >= 3 && all_below(std::span(polygon.corners).first(count), tile.corners.count),
                "a navigation polygon's corners are out of range");
        for (const std::uint16_t neighbour : polygon.neighbours) {
            require(neighbour < tile.polygons.count || neighbour == NavigationPolygon::kNone ||
                        (neighbour >= NavigationPolygon::kTileSide && neighbour < NavigationPolygon::kTileSide + 4),
                    "a navigation polygon's neighbour does not exist");
        }
    }

    void check_floor(const NavigationPolygon& polygon) {
        constexpr std::uint32_t kMost = std::numeric_limits<std::uint8_t>::max();
        require(takes_next(polygon.points, map_.navigation.points, next_point_) &&
                    polygon.points.count >= count_corners(polygon) && polygon.points.count <= kMost &&
                    std::ranges::all_of(polygon.points.of(map_.navigation.points), is_near<float>),
                "a navigation polygon's points are out of range");
        require(takes_next(polygon.triangles, map_.navigation.triangles, next_triangle_) &&
                    polygon.triangles.count <= kMost,
                "a navigation polygon's triangles are out of place");
        bool has_outline = false;
        for (const NavigationTriangle& triangle : polygon.triangles.of(map_.navigation.triangles)) {
            require(all_below(triangle.points, polygon.points.count) && triangle.outer_edges < 8,
                    "a navigation triangle's points or edges are out of range");
            has_outline = has_outline || triangle.outer_edges != 0;
        }
        require(has_outline, "a navigation polygon has no triangle on its outline");
    }

    const Map& map_;
    std::size_t next_tile_ = 0;
    std::size_t next_corner_ = 0;
    std::size_t next_polygon_ = 0;
    std::size_t next_door_ = 0;
    std::size_t next_point_ = 0;
    std::size_t next_triangle_ = 0;
};

}  // namespace

void check_navigation(const Map& map) {
    require(map.navigation.meshes.size() <= kMostNavigationMeshes, "it has more navigation meshes than the limit");
    NavigationCheck check(map);
    for (const NavigationMesh& mesh : map.navigation.meshes) {
        check.check_mesh(mesh);
    }
}

}  // namespace bmap
