#include "tile.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <limits>
#include <new>

#include "formats/bmap_navigation.hpp"
#include "navigation/mesh.hpp"

namespace navigation {
namespace {

/// The arrays of dtNavMeshCreateParams.
struct TileArrays {
    std::vector<unsigned short> corners;
    std::vector<unsigned short> polygons;
    std::vector<unsigned short> flags;
    std::vector<unsigned int> floors;
    std::vector<float> points;
    std::vector<unsigned char> triangles;
    /// Of the points, above the tile's origin.
    float top = 0;

    void add(const bmap::Map& map, const bmap::NavigationPolygon& polygon, const DetourPoint& origin) {
        polygons.insert(polygons.end(), polygon.corners.begin(), polygon.corners.end());
        polygons.insert(polygons.end(), polygon.neighbours.begin(), polygon.neighbours.end());
        flags.push_back(polygon.doors.count > 0 ? kWalkable | kDoorway : kWalkable);
        floors.insert(floors.end(), {static_cast<unsigned>(points.size() / 3), polygon.points.count,
                                     static_cast<unsigned>(triangles.size() / 4), polygon.triangles.count});
        for (const auto& [x, y, z] : polygon.points.of(map.navigation.points)) {
            points.insert(points.end(), {origin[0] + y, origin[1] + z, origin[2] + x});
            top = std::max(top, z);
        }
        for (const auto& [indices, outer] : polygon.triangles.of(map.navigation.triangles)) {
            // Detour has two bits for each edge.
            const auto edges = static_cast<unsigned char>((outer & 1U) | (outer & 2U) << 1U | (outer & 4U) << 2U);
            triangles.insert(triangles.end(), {indices[0], indices[1], indices[2], edges});
        }
    }
};

}  // namespace

TileData make_tile(const bmap::Map& map, const bmap::NavigationMesh& mesh, const bmap::NavigationTile& tile) {
    static_assert(bmap::NavigationPolygon::kMostCorners == DT_VERTS_PER_POLYGON);
    const auto size = static_cast<float>(bmap::tile_size(mesh));
    const DetourPoint origin{static_cast<float>(tile.place[1]) * size, tile.base,
                             static_cast<float>(tile.place[0]) * size};
    TileArrays arrays;
    for (const auto& [x, y, z] : tile.corners.of(map.navigation.corners)) {
        arrays.corners.insert(arrays.corners.end(), {y, z, x});
    }
    for (const bmap::NavigationPolygon& polygon : tile.polygons.of(map.navigation.polygons)) {
        arrays.add(map, polygon, origin);
    }
    const std::vector<unsigned char> areas(tile.polygons.count);
    dtNavMeshCreateParams parameters{
        .verts = arrays.corners.data(),
        .vertCount = static_cast<int>(tile.corners.count),
        .polys = arrays.polygons.data(),
        .polyFlags = arrays.flags.data(),
        .polyAreas = areas.data(),
        .polyCount = static_cast<int>(tile.polygons.count),
        .nvp = DT_VERTS_PER_POLYGON,
        .detailMeshes = arrays.floors.data(),
        .detailVerts = arrays.points.data(),
        .detailVertsCount = static_cast<int>(arrays.points.size() / 3),
        .detailTris = arrays.triangles.data(),
        .detailTriCount = static_cast<int>(arrays.triangles.size() / 4),
        .tileX = static_cast<int>(tile.place[1]),
        .tileY = static_cast<int>(tile.place[0]),
        .bmin = {origin[0], origin[1], origin[2]},
        .bmax = {origin[0] + size, origin[1] + arrays.top, origin[2] + size},
        .walkableHeight = mesh.height,
        .walkableRadius = mesh.radius,
        // Heights are whole cells, so the two sides of a tile's edge may differ by one even on a slope.
        .walkableClimb = std::max(mesh.step, tile.cell_height),
        .cs = mesh.cell_size,
        .ch = tile.cell_height,
        // The tree holds heights in 16 bits.
        .buildBvTree = arrays.top / mesh.cell_size < std::numeric_limits<std::uint16_t>::max() - 2,
    };
    unsigned char* bytes = nullptr;
    TileData data;
    if (!dtCreateNavMeshData(&parameters, &bytes, &data.size)) {
        throw std::bad_alloc();
    }
    data.bytes.reset(bytes);
    return data;
}

std::vector<unsigned char> detour_tile(const bmap::Map& map, const bmap::NavigationMesh& mesh,
                                       const bmap::NavigationTile& tile) {
    const TileData data = make_tile(map, mesh, tile);
    return {data.bytes.get(), data.bytes.get() + data.size};
}

}  // namespace navigation
