#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "bspc/support/compiled.hpp"

namespace bspc::testing {
namespace {

using ::testing::HasSubstr;

/// The numbers from a marker to the next closing brace, less those in comments and names.
std::vector<double> numbers_after(const std::string& proc, const std::string& marker) {
    const std::size_t start = proc.find(marker) + marker.size();
    std::istringstream words(proc.substr(start, proc.find('}', start) - start));
    std::vector<double> numbers;
    bool in_comment = false;
    for (std::string word; words >> word;) {
        in_comment = word == "/*" || (in_comment && word != "*/");
        if (const std::vector<double> value = formats::parse_numbers(word); !in_comment && !value.empty()) {
            numbers.push_back(value[0]);
        }
    }
    return numbers;
}

/// Walks the nodes as an engine does.
int area_at(const std::string& proc, const Vec3& point) {
    const std::vector<double> nodes = numbers_after(proc, "nodes {");
    int index = 0;
    do {
        const double* node = &nodes.at(1 + 6 * index);
        index = static_cast<int>(Vec3(node).dot(point) + node[3] > 0 ? node[4] : node[5]);
    } while (index > 0);
    return -1 - index;
}

TEST(ToProc, OneAreaStillHasItsPortalBlockAndNodes) {
    const std::string proc = compile_files(one_room()).proc;

    EXPECT_TRUE(proc.starts_with("mapProcFile003\n"));
    EXPECT_THAT(proc, HasSubstr("\"_area0\""));
    EXPECT_EQ(numbers_after(proc, "interAreaPortals {"), (std::vector<double>{1, 0}));
    EXPECT_EQ(area_at(proc, {0, 0, 64}), 0);
    EXPECT_EQ(area_at(proc, {0, 0, -1}), -1);
}

TEST(ToProc, TrianglesAreClockwiseFromTheFront) {
    const std::vector<double> floor = numbers_after(compile_files(two_rooms()).proc, "{ \"floor\"");
    const auto first_index = static_cast<std::size_t>(2 + 8 * floor[0]);
    const auto corner = [&](std::size_t at) { return Vec3(&floor.at(static_cast<std::size_t>(2 + 8 * floor[at]))); };

    ASSERT_EQ(floor.size(), first_index + static_cast<std::size_t>(floor[1]));
    double area = 0;
    for (std::size_t at = first_index; at < floor.size(); at += 3) {
        area -= (corner(at + 1) - corner(at)).cross(corner(at + 2) - corner(at)).z() / 2;
    }
    EXPECT_EQ(area, kTwoRoomFloorArea);
}

TEST(ToProc, ATiltedPortalFarOutLiesOnItsNodeAndIsClockwiseFromItsFirstArea) {
    const Eigen::Isometry3d motion(Eigen::Translation3d(10'000, 10'000, 0) * Eigen::AngleAxisd(0.0005, Vec3::UnitZ()));
    const std::string proc = compile_files(two_rooms().add(doorway_portal()).move(motion)).proc;
    const std::vector<double> portal = numbers_after(proc, "/* iap 0 */");
    ASSERT_EQ(portal.size(), 3 + 4 * 3);
    const Polygon points = {Vec3(&portal[3]), Vec3(&portal[6]), Vec3(&portal[9]), Vec3(&portal[12])};
    const Vec3 front = (points[2] - points[0]).cross(points[1] - points[0]).normalized();

    for (const Vec3& point : points) {
        const Vec3 inside = 0.9 * point + 0.1 * centre_of(points);
        EXPECT_EQ(area_at(proc, inside + 1e-4 * front), portal[1]);
        EXPECT_EQ(area_at(proc, inside - 1e-4 * front), portal[2]);
    }
}

/// A fused multiply-add would keep the bits that the product loses here.
TEST(FloatingPoint, TheCompilerIsBuiltWithoutContraction) {
    const double a = 1 + 0x1p-30;
    const Polygon point = {Vec3(a, a, 0)};

    EXPECT_EQ(distance_range(point, {Vec3(a, -a, 0), 0}).first, 0);
}

TEST(FloatingPoint, ASlantedWallWithCollinearOffGridCornersKeepsEveryFace) {
    TestMap map = one_room();
    const auto along = [](int step) { return std::array{-100.1 + 28.7 * step, -60.3 + 17.3 * step}; };
    for (int step = 0; step < 7; ++step) {
        const auto from = along(step);
        const auto to = along(step + 1);
        map.add(prism({from, to, {to[0], to[1] + 9}, {from[0], from[1] + 9}}, 0, 128, kTrim));
    }
    const Compiled compiled = compile(map.write_planes_as("{:.9g}"));

    EXPECT_NEAR(surface_area(compiled.surfaces(kTrim)), 128 * 2 * (7 * std::hypot(28.7, 17.3) + 9), 0.1);
    EXPECT_EQ(count_open_edges(compiled.world().surfaces), 0);
}

}  // namespace
}  // namespace bspc::testing
