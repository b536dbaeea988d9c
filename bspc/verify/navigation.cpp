#include <fmt/format.h>

#include <algorithm>

#include "formats/bmap_navigation.hpp"
#include "verify/checks.hpp"

namespace bspc {
namespace {

class TileCheck {
public:
    TileCheck(const bmap::Map& map, const bmap::NavigationMesh& mesh, const bmap::NavigationTile& tile)
        : map_(map),
          mesh_(mesh),
          tile_(tile),
          corners_(tile.corners.of(map.navigation.corners)),
          polygons_(tile.polygons.of(map.navigation.polygons)) {}

    [[nodiscard]] Vec3 first_point_of(const bmap::NavigationPolygon& polygon) const {
        return to_vector(bmap::origin_of(mesh_, tile_)) + from_floats(map_.navigation.points[polygon.points.first]);
    }

    /// Empty if it has none.
    [[nodiscard]] std::string_view fault_of(std::uint32_t index) const {
        const bmap::NavigationPolygon& polygon = polygons_[index];
        const std::uint32_t count = bmap::count_corners(polygon);
        for (std::uint32_t corner = 0; corner < count; ++corner) {
            const std::uint16_t from = polygon.corners[corner];
            const std::uint16_t to = polygon.corners[(corner + 1) % count];
            if (turn(from, to, polygon.corners[(corner + 2) % count]) < 0) {
                return "is not convex and counter-clockwise";
            }
            if (!meets(polygon.neighbours[corner], index, from, to)) {
                return "does not share an edge with its neighbour";
            }
            if (!is_at(map_.navigation.points[polygon.points.first + corner], corners_[from])) {
                return "has a corner that its triangles do not";
            }
        }
        return {};
    }

private:
    [[nodiscard]] int turn(std::uint16_t first, std::uint16_t second, std::uint16_t third) const {
        const auto along = [&](std::uint16_t to, int axis) { return corners_[to][axis] - corners_[first][axis]; };
        return along(second, 0) * along(third, 1) - along(second, 1) * along(third, 0);
    }

    [[nodiscard]] bool meets(std::uint16_t neighbour, std::uint32_t own, std::uint16_t from, std::uint16_t to) const {
        if (neighbour == bmap::NavigationPolygon::kNone) {
            return true;
        }
        if (neighbour >= bmap::NavigationPolygon::kTileSide) {
            const int side = neighbour - bmap::NavigationPolygon::kTileSide;
            const int axis = 1 - side % 2;
            const std::uint32_t line = side == 1 || side == 2 ? bmap::NavigationTile::kCells : 0;
            return corners_[from][axis] == line && corners_[to][axis] == line;
        }
        const bmap::NavigationPolygon& other = polygons_[neighbour];
        const std::uint32_t count = bmap::count_corners(other);
        return std::ranges::any_of(std::views::iota(0U, count), [&](std::uint32_t corner) {
            return other.neighbours[corner] == own && other.corners[corner] == to &&
                   other.corners[(corner + 1) % count] == from;
        });
    }

    [[nodiscard]] bool is_at(const bmap::Vector& point, const bmap::NavigationCorner& corner) const {
        const Vec3 cell(mesh_.cell_size, mesh_.cell_size, tile_.cell_height);
        return (from_floats(point).cwiseQuotient(cell) - Vec3(corner[0], corner[1], corner[2])).norm() < 0.5;
    }

    const bmap::Map& map_;
    const bmap::NavigationMesh& mesh_;
    const bmap::NavigationTile& tile_;
    std::span<const bmap::NavigationCorner> corners_;
    std::span<const bmap::NavigationPolygon> polygons_;
};

}  // namespace

void verify_navigation(const bmap::Map& map, Findings& findings) {
    std::vector<std::uint32_t> numbers;
    std::ranges::transform(map.instances, std::back_inserter(numbers), &bmap::Instance::entity_number);
    std::ranges::sort(numbers);
    const auto is_placed = [&](std::uint32_t door) { return std::ranges::binary_search(numbers, door); };
    for (const bmap::NavigationMesh& mesh : map.navigation.meshes) {
        for (const bmap::NavigationTile& tile : mesh.tiles.of(map.navigation.tiles)) {
            const TileCheck check(map, mesh, tile);
            for (const std::uint32_t index : tile.polygons.indices()) {
                const bmap::NavigationPolygon& polygon = map.navigation.polygons[index];
                const std::string_view fault = std::ranges::all_of(polygon.doors.of(map.navigation.doors), is_placed)
                                                   ? check.fault_of(index - tile.polygons.first)
                                                   : "has a door that is not in the map";
                if (!fault.empty()) {
                    findings.add(kBmapStructure, fmt::format("navigation polygon {} {}", index, fault),
                                 check.first_point_of(polygon));
                }
            }
        }
    }
}

}  // namespace bspc
