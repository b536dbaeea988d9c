// Width belongs to a whole opening, so a tree that slices a doorway into slivers must not close it.

#include <gtest/gtest.h>

#include "bspc/support/compiled.hpp"
#include "space/areas.hpp"
#include "space/flood.hpp"
#include "surfaces/carve.hpp"

namespace bspc::testing {
namespace {

/// Cuts all open space by near-parallel planes about `spacing` apart, whose normals are near `across`.
void slice(PlaneTable& planes, Tree& tree, const Vec3& across, double spacing, int count) {
    std::vector<PlaneId> knives;
    for (int i = 0; i < count; ++i) {
        const Vec3 normal = (across + Vec3(1, 0.5, 0.25) * 1e-5 * (i % 5 - 2)).normalized();
        knives.push_back(planes.add(Plane::through(Vec3(8, 0, 0) + across * spacing * (i - count / 2.0), normal)));
    }
    for (const NodeIndex leaf : tree.open_leaves()) {
        const Cell cell = tree.nodes[leaf].cell;
        std::vector<Volume> dividers;
        for (const PlaneId knife : knives) {
            if (place(planes, cell, knife) == Placement::across) {
                dividers.push_back({part_behind_crossing(planes, cell, knife), {knife}, kOpen});
            }
        }
        tree.graft(leaf, build_tree(planes, cell, std::move(dividers), tree.nodes[leaf].contents));
    }
}

class SlicedTrees : public ::testing::TestWithParam<int> {};

TEST_P(SlicedTrees, GiveTheSameAreasPortalAndSurfaces) {
    const TestMap source = two_rooms().add(doorway_portal());
    const formats::Map map = parse(source.text());
    decl::Diagnostics diagnostics;
    Faults faults(map, diagnostics);
    const decl::Library library = test_library();
    const Input input = input_of(map);
    const Materials materials = resolve_materials(input, {}, library, nullptr, false, faults);
    ModelSources sources = gather_sources(input, library.dialect(), faults);
    decide_contents(sources, input, materials, library.dialect());
    const Brushes brushes = build_brushes(sources.world, materials, kCoordinateLimit, faults);
    const std::vector<PortalFace> faces = find_portal_faces(brushes, materials, faults);
    Seal seal = build_seal(brushes, faces);
    ExactTree exact = build_exact_tree(brushes, faces);

    // No slice of the doorway is as wide as half a hairline.
    slice(seal.planes, seal.tree, Vec3::Unit(GetParam()), 0.04, 1700);
    slice(exact.planes, exact.tree, Vec3::Unit(GetParam()), 0.04, 1700);
    seal.portals = find_leaf_portals(seal.planes, seal.tree);
    const std::vector<Seed> seeds = {{1, {-128, 0, 64}}};
    ASSERT_EQ(flood_areas(seal, seeds).area_count, 2);
    const AreaTree tree = assign_areas(std::move(exact), seal);
    const std::vector<Surface> surfaces = to_surfaces(brush_sheets(brushes, materials, tree));

    const Compiled plain = compile(source);
    EXPECT_EQ(find_area_portals(tree, brushes.planes, faces).used.size(), 1);
    EXPECT_NEAR(surface_area(surfaces), surface_area(plain.world().surfaces), 1e-3);
    EXPECT_EQ(count_triangles(surfaces), count_triangles(plain.world().surfaces));
    for (const double y : {-31.99, -0.005, 31.99}) {
        EXPECT_EQ(tree.area_at({7.999, y, 0.001}), tree.area_at({-128, 0, 64}));
        EXPECT_EQ(tree.area_at({8.001, y, 0.001}), tree.area_at({128, 0, 64}));
    }
}

INSTANTIATE_TEST_SUITE_P(AlongEachAxis, SlicedTrees, ::testing::Values(0, 1, 2));

}  // namespace
}  // namespace bspc::testing
