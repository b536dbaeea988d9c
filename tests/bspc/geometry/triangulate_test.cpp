#include "geometry/triangulate.hpp"

#include <gtest/gtest.h>
#if __has_include(<rapidcheck.h>)
#include <rapidcheck.h>
#endif

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "geometry/nearby_points.hpp"

namespace bspc {
namespace {

/// Fails the test if a triangle is flat or faces down.
double covered_area(std::span<const Triangle> triangles, std::span<const Vec3> points) {
    double area = 0;
    for (const auto& [a, b, c] : triangles) {
        const double own = (points[b] - points[a]).cross(points[c] - points[a]).z() / 2;
        EXPECT_GT(own, 0);
        area += own;
    }
    return area;
}

#if __has_include(<rapidcheck.h>)
TEST(Triangulate, FillsAnySetOfGridSquaresExactly) {
    constexpr std::uint32_t kSide = 9;
    std::vector<Vec3> points;
    for (std::uint32_t y = 0; y <= kSide; ++y) {
        for (std::uint32_t x = 0; x <= kSide; ++x) {
            points.emplace_back(37.0 * x + 11.0 * y, y, 0);
        }
    }
    EXPECT_TRUE(rc::check([&] {
        const auto filled =
            *rc::gen::container<std::vector<bool>>(std::size_t{kSide} * kSide, rc::gen::arbitrary<bool>());
        Outline outline;
        for (std::uint32_t square = 0; square < filled.size(); ++square) {
            if (const std::uint32_t at = square / kSide * (kSide + 1) + square % kSide; filled[square]) {
                outline.insert(
                    outline.end(),
                    {{at, at + 1}, {at + 1, at + kSide + 2}, {at + kSide + 2, at + kSide + 1}, {at + kSide + 1, at}});
            }
        }
        dissolve_seams(outline, points, Vec3::UnitZ(), 1e-4, 1e-4);

        const double area = covered_area(triangulate(outline, points, Vec3::UnitZ()), points);
        RC_ASSERT(area == 37.0 * static_cast<double>(std::ranges::count(filled, true)));
    }));
}
#endif

Outline loop_through(std::span<const GridPoint> points) {
    Outline outline;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        outline.push_back({i, static_cast<std::uint32_t>((i + 1) % points.size())});
    }
    return outline;
}

std::set<Triangle> from_lowest_corners(std::vector<Triangle> triangles) {
    for (Triangle& triangle : triangles) {
        std::ranges::rotate(triangle, std::ranges::min_element(triangle));
    }
    return {triangles.begin(), triangles.end()};
}

TEST(MonotoneLoop, GivesTheTrianglesOfTheGeneralMethod) {
    std::mt19937 random(1);
    const auto below = [&](std::uint32_t limit) { return static_cast<std::int64_t>(random() % limit); };
    int answered = 0;
    for (int round = 0; round < 300; ++round) {
        // A rough floor from left to right, and a rough ceiling back. No four such points are on one circle.
        std::vector<GridPoint> points;
        const std::int64_t steps = 2 + below(9);
        points.reserve(2 * steps);
        for (std::int64_t step = 0; step < steps; ++step) {
            points.push_back({step * 100'000 + below(90'000), -1 - below(200'000)});
        }
        for (std::int64_t step = steps; step-- > 0;) {
            points.push_back({points[step].x, 1 + below(200'000)});
        }
        std::ranges::rotate(points, points.begin() + below(4));
        const Outline outline = loop_through(points);
        if (const auto triangles = delaunay_of_monotone_loop(points, outline)) {
            ++answered;
            EXPECT_EQ(from_lowest_corners(*triangles),
                      from_lowest_corners(constrained_delaunay(points, outline).triangles));
        }
    }
    EXPECT_GT(answered, 200);
}

TEST(MonotoneLoop, TakesPointsInLineAndRefusesALoopThatCrossesItself) {
    const auto count_triangles = [](const std::vector<GridPoint>& points) {
        return delaunay_of_monotone_loop(points, loop_through(points)).value_or(std::vector<Triangle>()).size();
    };
    EXPECT_EQ(count_triangles({{4, 0}, {8, 0}, {12, 0}, {12, 1}, {12, 2}, {6, 2}, {0, 2}, {0, 0}}), 6);
    EXPECT_EQ(count_triangles({{0, 0}, {0, 9}, {5, 12}, {9, 9}, {9, 0}}), 0) << "clockwise";
    EXPECT_EQ(count_triangles({{0, 0}, {4, -1}, {20, 6}, {20, 3}, {0, 9}}), 0) << "a figure of eight";
    EXPECT_EQ(count_triangles({{10, 0}, {-8, 6}, {3, -10}, {3, 10}, {-8, -6}}), 0) << "a star";
    EXPECT_EQ(count_triangles({{0, 0}, {9, 0}, {9, 0}, {9, 9}, {0, 9}}), 0) << "a point twice";
    EXPECT_EQ(count_triangles({{0, 0}, {5, 0}, {5, 3}, {5, 1}, {10, 1}, {10, 10}, {0, 10}}), 0) << "a slit";
}

TEST(Triangulate, UsesEveryPointOfAStraightEdge) {
    std::vector<Vec3> points = {{0, 1, 0}};
    for (int x = 0; x <= 500; ++x) {
        points.emplace_back(x, 0, 0);
    }
    Outline outline;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        outline.push_back({i, (i + 1) % 502});
    }
    const std::vector<Triangle> triangles = triangulate(outline, points, Vec3::UnitZ());

    EXPECT_EQ(triangles.size(), 500);
    EXPECT_DOUBLE_EQ(covered_area(triangles, points), 250);
}

TEST(Triangulate, BendsAnEdgeThatAHoleJustCrosses) {
    const std::vector<Vec3> points = {{0, 0, 0},     {10, 0, 0}, {10, 10, 0}, {0, 10, 0},
                                      {5, -0.03, 0}, {4, 2, 0},  {6, 2, 0}};
    const Outline outline = {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {4, 5}, {5, 6}, {6, 4}};

    EXPECT_NEAR(covered_area(triangulate(outline, points, Vec3::UnitZ()), points), 100 + 0.15 - 2.03, 1e-9);
}

#if __has_include(<rapidcheck.h>)
TEST(Triangulate, EndsOnAnyTangle) {
    EXPECT_TRUE(rc::check([] {
        const auto corners = *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 64)));
        std::vector<Vec3> points;
        Outline outline;
        for (std::uint32_t i = 0; i < corners.size(); ++i) {
            points.emplace_back(corners[i] % 8, corners[i] >> 3, 0);
            outline.push_back({i, (i + 1) % static_cast<std::uint32_t>(corners.size())});
        }
        RC_ASSERT(covered_area(triangulate(outline, points, Vec3::UnitZ()), points) <=
                  49.0 * static_cast<double>(corners.size()));
    }));
}
#endif

TEST(Straighten, KeepsACurveMadeOfNearlyStraightSteps) {
    std::vector<Vec3> points;
    Outline outline;
    for (std::uint32_t i = 0; i < 2000; ++i) {
        points.emplace_back(100 * std::cos(i * 0.0031415926), 100 * std::sin(i * 0.0031415926), 0);
        outline.push_back({i, (i + 1) % 2000});
    }
    straighten(outline, points, 0.005);

    EXPECT_LT(outline.size(), 1000);
    EXPECT_NEAR(covered_area(triangulate(outline, points, Vec3::UnitZ()), points), 31415.9, 628 * 0.005);
}

TEST(Weld, JoinsPointsOnEitherSideOfAnyGridLine) {
    for (const double border : {0.0, 1.0 / 64, 1.0 / 32, 1024.0, -120'000.0}) {
        const std::vector<Vec3> points = {Vec3::Constant(border - 0.004), Vec3::Constant(border + 0.004),
                                          Vec3::Constant(border + 1)};
        const Welded welded = weld(points, 0.02);

        EXPECT_EQ(welded.points.size(), 2);
        EXPECT_EQ(welded.index_of[0], welded.index_of[1]);
    }
}

#if __has_include(<rapidcheck.h>)
TEST(Weld, MovesNoPointFarAndIgnoresOrder) {
    EXPECT_TRUE(rc::check([](const std::vector<std::uint8_t>& codes) {
        std::vector<Vec3> points(codes.size());
        std::ranges::transform(codes, points.begin(),
                               [](int code) -> Vec3 { return Vec3(code & 15, code >> 4 & 3, code >> 6) * 0.013; });
        const Welded welded = weld(points, 0.02);
        for (std::size_t i = 0; i < points.size(); ++i) {
            RC_ASSERT((welded.points[welded.index_of[i]] - points[i]).norm() <= 0.02);
        }
        std::ranges::reverse(points);
        RC_ASSERT(static_cast<bool>(weld(points, 0.02).points == welded.points));
    }));
}

TEST(PointIndex, FindsWhatBruteForceFinds) {
    EXPECT_TRUE(rc::check([] {
        const auto point_of = [](int code) { return Vec3(code & 15, code >> 4 & 15, code >> 8); };
        const auto codes = *rc::gen::container<std::vector<int>>(*rc::gen::inRange<std::size_t>(0, 300),
                                                                 rc::gen::resize(100, rc::gen::inRange(0, 4096)));
        const Vec3 from = point_of(*rc::gen::inRange(0, 4096));
        const Vec3 to = point_of(*rc::gen::inRange(0, 4096));
        std::vector<PointIndex::Entry> entries;
        std::size_t expected = 0;
        for (const int code : codes) {
            entries.push_back({point_of(code), static_cast<std::uint32_t>(entries.size())});
            expected += squared_distance_to_segment(point_of(code), from, to) <= 1.7 * 1.7 ? 1 : 0;
        }
        std::vector<PointIndex::Entry> found;
        PointIndex(entries).find_near(from, to, 1.7, found);
        RC_ASSERT(found.size() == expected);
    }));
}
#endif

TEST(NearbyPoints, AreThoseThatBruteForceFindsHoweverManyThereAreAndHoweverFarOut) {
    constexpr double kRadius = 0.02;
    std::mt19937 random(5);
    const auto unit = [&] { return static_cast<double>(random()) / std::mt19937::max() * 2 - 1; };
    std::size_t touching = 0;
    for (int trial = 0; trial < 120; ++trial) {
        const Vec3 corner = Vec3{unit(), unit(), unit()} * 200'000;
        const Vec3 normal = trial % 2 == 0 ? Vec3::UnitZ() : Vec3{unit(), unit(), unit()}.normalized();
        const Vec3 side = normal.unitOrthogonal() * std::pow(10, trial % 6 - 1);
        std::vector<Vec3> points{corner, corner + side, corner + normal.cross(side)};
        const Outline outline{{0, 1}, {1, 2}, {2, 0}};
        for (int i = 0; i < 2 * trial; ++i) {
            const auto [from, to] = outline[i % 3];
            const Vec3 on_line = points[from] + (points[to] - points[from]) * (0.5 + 0.55 * unit());
            points.emplace_back(on_line + Vec3{unit(), unit(), unit()} * 1.3 * kRadius);
        }
        std::vector<PointIndex::Entry> entries;
        entries.reserve(points.size());
        for (const Vec3& point : points) {
            entries.push_back({point, static_cast<std::uint32_t>(entries.size())});
        }
        const PointIndex index(entries);
        NearbyPoints nearby(outline, points, normal, kRadius, index);
        for (const Edge& edge : outline) {
            std::set<std::uint32_t> expected;
            for (const auto& [point, id] : entries) {
                if (id != edge.from && id != edge.to &&
                    squared_distance_to_segment(point, points[edge.from], points[edge.to]) <= kRadius * kRadius) {
                    expected.insert(id);
                }
            }
            const std::span<const std::uint32_t> found = nearby.touching(edge);
            ASSERT_EQ(std::set(found.begin(), found.end()), expected) << trial;
            touching += expected.size();
        }
    }
    EXPECT_GT(touching, 1000);
}

TEST(PointIndex, LosesNoPointToFloatsAtTheEdgeOfTheWorld) {
    constexpr double kRadius = 1e-4;
    std::mt19937 random(4);
    const auto unit = [&] { return static_cast<double>(random()) / std::mt19937::max() * 2 - 1; };
    for (int trial = 0; trial < 200; ++trial) {
        const Vec3 from = Vec3{unit(), unit(), unit()} * 260'000;
        const Vec3 step = Vec3{unit(), unit(), trial % 2 == 0 ? unit() : 0} * std::pow(10, trial % 7 - 2);
        std::vector<PointIndex::Entry> entries;
        for (std::uint32_t id = 0; id <= 40; ++id) {
            const Vec3 aside = step.unitOrthogonal() * kRadius * (id % 2 == 0 ? 0.99 : 1.01);
            entries.push_back({from + step * (id / 40.0) + aside, id});
        }
        std::vector<PointIndex::Entry> found;

        PointIndex(entries).find_near(from, from + step, kRadius, found);

        ASSERT_EQ(found.size(), 21) << trial;
    }
}

}  // namespace
}  // namespace bspc
