#include "geometry/cell.hpp"

#include <gtest/gtest.h>

#include <random>

#include "space/tree.hpp"

namespace bspc {
namespace {

double volume_of(const PlaneTable& planes, const Cell& cell) {
    double volume = 0;
    for (const PlaneId face : faces_of(cell)) {
        volume -= area_of(to_polygon(face_of(cell, face))) * planes[face].distance(centre_of(cell)) / 3;
    }
    return volume;
}

/// Through a point of a coarse grid and with a small whole normal, so that planes often meet in lines and points.
PlaneId degenerate_plane(PlaneTable& planes, std::mt19937& random) {
    const auto small = [&] { return static_cast<double>(random() % 3) - 1; };
    Vec3 normal = Vec3::Zero();
    while (normal.isZero()) {
        normal = Vec3{small(), small(), small()};
    }
    // Rounded first, so that the plane passes through the point exactly.
    normal = (normal.normalized() * kLattice).array().round() / kLattice;
    return planes.add(Plane::through(Vec3{small(), small(), small()} * 4, normal));
}

TEST(PlaneTable, GivesOppositePlanesNeighbouringIds) {
    PlaneTable planes;
    const Plane plane = Plane::through({10, 20, 30}, Vec3(1, -3, 2).normalized());
    const PlaneId id = planes.add(plane);

    EXPECT_EQ(planes.add(plane.flipped()), flipped(id));
    EXPECT_EQ(planes.add(planes[id].moved(0.05).moved(-0.05)), id);
    EXPECT_EQ(planes.add({{-0.0, 0, 1}, -0.0}), planes.add({{0, 0, 1}, 0}));
}

TEST(SideOf, IsExactFarFromTheOrigin) {
    PlaneTable planes;
    std::mt19937 random(1);
    const auto unit = [&] { return static_cast<double>(random()) / std::mt19937::max() * 2 - 1; };
    for (int trial = 0; trial < 200; ++trial) {
        // A lattice normal times a whole point is exact, so all four planes pass exactly through it.
        const Vec3 point = (Vec3{unit(), unit(), unit()} * 250'000).array().round();
        const Vec3 near = Vec3{unit(), unit(), unit()}.normalized();
        const auto through_point = [&] {
            const Vec3 normal = (near + Vec3{unit(), unit(), unit()} * (trial % 2 == 0 ? 1 : 1e-4)).normalized();
            return planes.add(Plane::through(point, (normal * kLattice).array().round() / kLattice));
        };
        const std::array<PlaneId, 4> ids = {through_point(), through_point(), through_point(), through_point()};
        const Vertex vertex = make_vertex(planes, ids[0], ids[1], ids[2]);

        EXPECT_LT((vertex.position - point).norm(), 1e-7);
        EXPECT_EQ(side_of(planes, vertex, ids[3]), Side::on);
        EXPECT_EQ(side_of(planes, vertex, planes.add(planes[ids[3]].moved(1 / kLattice))), Side::back);
        EXPECT_EQ(side_of(planes, vertex, planes.add(planes[ids[3]].moved(-1 / kLattice))), Side::front);
    }
}

TEST(Cell, FacesAreCounterClockwiseFromOutside) {
    PlaneTable planes;
    const std::array<PlaneId, 1> corner = {planes.add(Plane::through({1, 1, 1}, Vec3::Ones().normalized()))};
    const Cell cell = make_cell(planes, add_box(planes, {Vec3::Zero(), Vec3::Constant(2)}), corner);

    ASSERT_EQ(faces_of(cell).size(), 7);
    for (const PlaneId face : faces_of(cell)) {
        const Polygon polygon = to_polygon(face_of(cell, face));
        EXPECT_GT((polygon[1] - polygon[0]).cross(polygon[2] - polygon[0]).dot(planes[face].normal), 0);
    }
    EXPECT_NEAR(volume_of(planes, cell), 4, 1e-6);
}

TEST(Cell, SplittingConservesVolumeAndLeavesNoFaceWithoutArea) {
    std::mt19937 random(2);
    for (int trial = 0; trial < 100; ++trial) {
        PlaneTable planes;
        Cell cell = make_cell(planes, add_box(planes, {Vec3::Constant(-8), Vec3::Constant(8)}));
        for (int cut = 0; cut < 12; ++cut) {
            const PlaneId plane = degenerate_plane(planes, random);
            if (place(planes, cell, plane) != Placement::across) {
                continue;
            }
            const Cell back = part_behind_crossing(planes, cell, plane);
            const Cell front = part_behind_crossing(planes, cell, flipped(plane));
            ASSERT_NEAR(volume_of(planes, back) + volume_of(planes, front), volume_of(planes, cell), 1e-4);
            const Cell split_off = split_off_front(planes, cell, plane);
            ASSERT_EQ(faces_of(split_off), faces_of(front));
            ASSERT_EQ(faces_of(cell), faces_of(back));
            ASSERT_NEAR(volume_of(planes, split_off), volume_of(planes, front), 1e-6);
            ASSERT_NEAR(volume_of(planes, cell), volume_of(planes, back), 1e-6);
            for (const PlaneId face : faces_of(cell)) {
                ASSERT_GT(area_of(to_polygon(face_of(cell, face))), 1e-3);
            }
        }
    }
}

TEST(Tree, IsSolidExactlyInsideItsVolumesAndItsPortalsJoinTheRest) {
    std::mt19937 random(3);
    const auto coordinate = [&] { return static_cast<double>(random()) / std::mt19937::max() * 16 - 8; };
    for (int trial = 0; trial < 10; ++trial) {
        PlaneTable planes;
        const BoxPlanes inner = add_box(planes, {Vec3::Constant(-8), Vec3::Constant(8)});
        std::vector<Volume> volumes;
        while (volumes.size() < 6) {
            std::array<PlaneId, 5> sides{};
            std::ranges::generate(sides, [&] { return degenerate_plane(planes, random); });
            if (const Cell cell = make_cell(planes, inner, sides); !cell.empty()) {
                volumes.push_back({cell, faces_of(cell)});
            }
        }
        const Tree tree =
            build_tree(planes, make_cell(planes, add_box(planes, {Vec3::Constant(-9), Vec3::Constant(9)})), volumes);

        for (int sample = 0; sample < 300; ++sample) {
            const Vec3 point{coordinate(), coordinate(), coordinate()};
            const bool inside = std::ranges::any_of(volumes, [&](const Volume& volume) {
                return std::ranges::all_of(volume.faces,
                                           [&](PlaneId face) { return planes[face].distance(point) < 0; });
            });
            ASSERT_EQ(tree.nodes[tree.leaf_at(planes, point)].contents, inside ? kSolid : kOpen);
        }
        for (const LeafPortal& portal : find_leaf_portals(planes, tree)) {
            const Vec3 step = planes[portal.winding[0].planes[0]].normal * 1e-4;
            ASSERT_EQ(tree.leaf_at(planes, centre_of(portal.winding) - step), portal.from);
            ASSERT_EQ(tree.leaf_at(planes, centre_of(portal.winding) + step), portal.to);
            ASSERT_EQ(to_polygon(winding_of(planes, tree, {portal.from, portal.to})), to_polygon(portal.winding));
        }
    }
}

}  // namespace
}  // namespace bspc
