// Recast's steps, from columns of solid spans to convex polygons: https://recastnav.com

#include "navigation/tile.hpp"

#include <algorithm>
#include <memory>

#include "base/limits.hpp"
#include "formats/bmap_navigation.hpp"
#include "navigation/voxels.hpp"

namespace bspc {
namespace {

// In cells.
/// How far an outline may stray from the cells. Under 1, it would follow their steps along a slanted wall.
constexpr float kOutlineError = 1.1F;
/// Longer edges make slivers, through which Detour finds crooked paths.
constexpr int kLongestEdge = 48;
constexpr int kSmallestIsland = 4;
/// A region with less area joins a neighbour.
constexpr int kSmallestRegion = 400;
constexpr float kHeightSampleSpacing = 6;

/// Recast goes on after most faults, and only logs them.
class RecastLog final : public rcContext {
public:
    bool has_fault = false;

private:
    void doLog(rcLogCategory category, const char* /*message*/, int /*length*/) override {
        has_fault = has_fault || category != RC_LOG_PROGRESS;
    }
};

void require_success(bool succeeded) {
    if (!succeeded) {
        throw BeyondLimit("the floor is too intricate for a navigation mesh; give the agent a smaller 'cell'");
    }
}

/// Watersheds give the roundest regions, but may fold one over itself on a winding stair. Monotone ones never do.
std::unique_ptr<rcPolyMesh> make_polygons(rcCompactHeightfield& floors, const WalkGrid& grid) {
    for (const auto partition : {rcBuildRegions, rcBuildRegionsMonotone}) {
        RecastLog log;
        rcContourSet outlines;
        auto mesh = std::make_unique<rcPolyMesh>();
        const bool succeeded = partition(&log, floors, grid.border(), kSmallestIsland, kSmallestRegion) &&
                               rcBuildContours(&log, floors, kOutlineError, kLongestEdge, outlines) &&
                               rcBuildPolyMesh(&log, outlines, bmap::NavigationPolygon::kMostCorners, *mesh);
        if (succeeded && (!log.has_fault || partition == rcBuildRegionsMonotone)) {
            return mesh;
        }
    }
    return nullptr;
}

/// The triangles that follow the floor within a polygon.
void read_floor(const rcPolyMeshDetail& detail, std::size_t index, float cell_height, WalkPolygon& polygon) {
    const unsigned* ranges = &detail.meshes[4 * index];
    for (std::size_t point = ranges[0]; point < ranges[0] + ranges[1]; ++point) {
        const float* place = &detail.verts[3 * point];
        // Recast lifts these by one cell.
        polygon.points.push_back({place[2], place[0], place[1] - cell_height});
    }
    bool has_outline = false;
    for (std::size_t triangle = ranges[2]; triangle < ranges[2] + ranges[3]; ++triangle) {
        const unsigned char* at = &detail.tris[4 * triangle];
        const auto outer = static_cast<std::uint8_t>((at[3] & 1U) | (at[3] >> 1U & 2U) | (at[3] >> 2U & 4U));
        polygon.triangles.push_back({{at[0], at[1], at[2]}, outer});
        has_outline = has_outline || outer != 0;
    }
    if (!has_outline) {
        // Recast could not triangulate it, so it becomes a fan of its own corners.
        const auto corners = static_cast<std::uint8_t>(bmap::count_corners({polygon.corners}));
        polygon.points.resize(corners);
        polygon.triangles.clear();
        for (std::uint8_t last = 2; last < corners; ++last) {
            const auto outer = static_cast<std::uint8_t>((last == 2 ? 3 : 2) | (last + 1 == corners ? 4 : 0));
            polygon.triangles.push_back({{0, static_cast<std::uint8_t>(last - 1), last}, outer});
        }
    }
}

TilePolygons read_polygons(const rcPolyMesh& mesh, const rcPolyMeshDetail& detail,
                           std::span<const std::vector<std::uint32_t>> doors_of_area) {
    constexpr std::size_t kMost = bmap::NavigationPolygon::kMostCorners;
    TilePolygons tile;
    for (std::size_t corner = 0; corner < static_cast<std::size_t>(mesh.nverts); ++corner) {
        const unsigned short* at = &mesh.verts[3 * corner];
        tile.corners.push_back({at[2], at[0], at[1]});
    }
    std::size_t points = 0;
    for (std::size_t index = 0; index < static_cast<std::size_t>(mesh.npolys); ++index) {
        WalkPolygon& polygon = tile.polygons.emplace_back();
        std::copy_n(&mesh.polys[2 * kMost * index], kMost, polygon.corners.begin());
        std::copy_n(&mesh.polys[2 * kMost * index + kMost], kMost, polygon.neighbours.begin());
        polygon.doors = doors_of_area[mesh.areas[index]];
        read_floor(detail, index, mesh.ch, polygon);
        points += polygon.points.size();
    }
    require_success(tile.polygons.size() <= bmap::kMostPolygonsInTile && points <= bmap::kMostPointsInTile);
    return tile;
}

}  // namespace

TilePolygons build_tile(const TileShapes& shapes, const WalkGrid& grid) {
    rcContext context(false);

    // 1. Columns of solid spans, whose tops are floors unless they are steep, at a drop or under a low ceiling.
    rcHeightfield field;
    rasterize(context, shapes, grid, field);
    rcFilterLowHangingWalkableObstacles(&context, grid.step, field);
    rcFilterLedgeSpans(&context, grid.height, grid.step, field);
    rcFilterWalkableLowHeightSpans(&context, grid.height, field);

    // 2. The floors, joined where the agent can step between them, and drawn in from their edges by its radius.
    rcCompactHeightfield floors;
    require_success(rcBuildCompactHeightfield(&context, grid.height, grid.step, field, floors));
    if (floors.spanCount == 0) {
        return {};
    }
    remove_floors_in_hazards(shapes, grid, floors);
    require_success(rcErodeWalkableArea(&context, grid.radius, floors));
    // Doors come after that, so that an open one takes no room.
    const std::vector<std::vector<std::uint32_t>> doors_of_area = mark_doors(shapes, grid, floors);

    // 3. Regions, their outlines, and convex polygons.
    require_success(rcBuildDistanceField(&context, floors));
    const std::unique_ptr<rcPolyMesh> mesh = make_polygons(floors, grid);
    require_success(mesh != nullptr);

    // 4. The heights within each polygon, to a quarter of a step.
    const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail(rcAllocPolyMeshDetail(),
                                                                                    &rcFreePolyMeshDetail);
    const float error = std::max(static_cast<float>(grid.step) / 4, 1.0F) * grid.cell_height;
    require_success(
        rcBuildPolyMeshDetail(&context, *mesh, floors, kHeightSampleSpacing * grid.cell_size, error, *detail));
    return read_polygons(*mesh, *detail, doors_of_area);
}

}  // namespace bspc
