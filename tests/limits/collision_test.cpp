#include <cmath>
#include <numbers>

#include "collision/parts.hpp"
#include "limits/limits.hpp"
#include "loader/mover.hpp"

namespace bspc::testing {
namespace {

TEST(CollisionLimits, AQueryHasNoNumberBeyondAThousandMillion) {
    const GameFolder folder{{"a.bmap", compile_files(one_room()).bmap}};
    const auto answer_to = [&](const std::string& question) { return folder.run({"query", "a.bmap"}, question).out; };

    EXPECT_THAT(answer_to("trace 0 0 64 1000000000 0 64"), AllOf(HasSubstr("fraction"), Not(HasSubstr("error"))));
    EXPECT_THAT(answer_to("trace 0 0 64 1000000001 0 64"), HasSubstr("beyond the limit of 1e9"));
    EXPECT_THAT(answer_to("trace 0 0 64 8 0 64 1 1 1000000001"), HasSubstr("beyond the limit of 1e9"));
}

TEST(CollisionLimits, AShapeThatIsNoRayReachesAtLeastA256thOfAUnit) {
    const loader::World world(compile_bmap(one_room()));
    const auto height_of = [&](const loader::Shape& shape) {
        return world.collision()->trace({0, 0, 2}, {0, 0, -2}, shape).end[2];
    };
    // A shape stops this much further from the floor than it reaches.
    const double gap = height_of(loader::Shape::box({1, 1, 1})) - 1;

    for (const double size : {1e-9, 1.0 / 512, 1.0 / 256, 1.0 / 128}) {
        const double height = gap + std::max(size, 1.0 / 256);
        EXPECT_NEAR(height_of(loader::Shape::box({size, size, size})), height, 1e-4) << size;
        EXPECT_NEAR(height_of(loader::Shape::capsule(size, size)), height, 1e-4) << size;
    }
    EXPECT_LT(height_of({}), gap + 1.0 / 512);
}

TEST(CollisionLimits, AHullKeepsItsLargestFacesUpTo512WithThoseOfItsBox) {
    // The sides of a cone whose planes are left out. The first side is half as wide as the others.
    const auto sides_lost = [](std::uint32_t sides) {
        CollisionMesh cone;
        for (std::uint32_t side = 0; side < sides; ++side) {
            const double angle = 2 * std::numbers::pi * std::max(side - 0.5, 0.0) / (sides - 0.5);
            cone.points.push_back(to_floats(Vec3(100 * std::cos(angle), 100 * std::sin(angle), 0)));
            cone.indices.insert(cone.indices.end(), {side, (side + 1) % sides, sides});
        }
        cone.points.push_back({0, 0, 70});
        const std::vector<Plane> planes = planes_around({.kind = bmap::Shape::Kind::hull}, cone);
        const Vec3 tip = from_floats(cone.points.back());
        std::vector<std::uint32_t> lost;
        for (std::uint32_t side = 0; side < sides; ++side) {
            const Vec3 normal = (from_floats(cone.points[side]) - tip)
                                    .cross(from_floats(cone.points[(side + 1) % sides]) - tip)
                                    .normalized();
            if (std::ranges::none_of(planes, [&](const Plane& plane) { return plane.normal.dot(normal) > 1 - 1e-9; })) {
                lost.push_back(side);
            }
        }
        return lost;
    };
    EXPECT_THAT(sides_lost(512 - 6), IsEmpty());
    EXPECT_THAT(sides_lost(513 - 6), ElementsAre(0));
}

TEST(CollisionLimits, AMoverStopsAtTheEighthSurfaceUntilItsNextMove) {
    // A wall that turns left at each of its corners, which are numbered from 0.
    constexpr double kTurn = 0.08;
    const auto on_circle = [](double corner, double radius) {
        return std::array{radius * std::sin(corner * kTurn), -radius * std::cos(corner * kTurn)};
    };
    TestMap map = TestMap().add_room({-512, -512, 0}, {512, 512, 128}).add_light({0, 0, 64});
    for (int i = 0; i < 20; ++i) {
        map.add(prism({on_circle(i, 400), on_circle(i, 420), on_circle(i + 1, 420), on_circle(i + 1, 400)}, 0, 128));
    }
    const loader::World world(compile_bmap(map));
    const loader::Mover mover{.shape = loader::Shape::box({0.5, 0.5, 0.5}), .step_height = 0, .gravity = 0};
    const auto corner_at = [](const loader::Motion& motion) {
        return std::atan2(motion.position[0], -motion.position[1]) / kTurn;
    };

    // It starts toward the wall after corner 0, fast enough to pass them all.
    const loader::Motion first = advance(*world.collision(), mover, {{0, -398.5, 64}, {2000, 0, 0}}, 1);
    EXPECT_NEAR(corner_at(first), 7, 0.25);
    EXPECT_NEAR(corner_at(advance(*world.collision(), mover, first, 1)), 15, 0.25);
}

TEST(CollisionLimits, OnlyTheFirst256PlayerStartsAreCheckedForAFloor) {
    TestMap map = TestMap().add_room({-128, -128, 0}, {256, 128, 256}, "textures/common/skycaulk");
    for (int i = 0; i < 257; ++i) {
        map.add(TestEntity{{{"classname", "info_player_start"}}, Vec3(i - 64, 0, 100)});
    }
    std::vector<decl::Diagnostic> faults = PropGame().compile(map).diagnostics;
    std::erase_if(faults, [](const decl::Diagnostic& fault) { return fault.rule != "start-without-floor"; });

    ASSERT_EQ(faults.size(), 256);
    EXPECT_EQ(faults.back().entity, 256);
}

}  // namespace
}  // namespace bspc::testing
