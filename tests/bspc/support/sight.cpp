#include "bspc/support/sight.hpp"

#include <algorithm>
#include <random>

namespace bspc::testing {
namespace {

bool blocks(const TestBrush& brush, const Vec3& from, const Vec3& to) {
    constexpr double kClearance = 0.01;
    double enters = 0;
    double leaves = 1;
    for (const TestSide& side : brush) {
        const double start = side.plane.distance(from) - kClearance;
        const double end = side.plane.distance(to) - kClearance;
        if (start > 0 && end > 0) {
            return false;
        }
        if (start > 0) {
            enters = std::max(enters, start / (start - end));
        } else if (end > 0) {
            leaves = std::min(leaves, start / (start - end));
        }
    }
    return enters <= leaves && brush.back().material != kNodraw;
}

Vec3 point_in(const Box& box, std::mt19937& random) {
    const auto share = [&] { return static_cast<double>(random()) / 0x1p32; };
    return box.min() + box.sizes().cwiseProduct(to_vector({share(), share(), share()}));
}

}  // namespace

bool is_clear(const TestMap& map, const Vec3& from, const Vec3& to) {
    return std::ranges::none_of(map.brushes(), [&](const TestBrush& brush) { return blocks(brush, from, to); });
}

std::vector<Vec3> open_points(const TestMap& map, const Box& box, int count, std::uint32_t seed) {
    std::mt19937 random(seed);
    std::vector<Vec3> points;
    while (std::ssize(points) < count) {
        if (const Vec3 point = point_in(box, random); is_clear(map, point, point)) {
            points.push_back(point);
        }
    }
    return points;
}

Box cluttered_space() {
    return {Vec3::Zero(), Vec3(1536, 1536, 384)};
}

TestMap cluttered_room(std::uint32_t seed) {
    std::mt19937 random(seed);
    TestMap map;
    map.add_room(cluttered_space().min(), cluttered_space().max());
    for (int i = 0; i < 30; ++i) {
        const Vec3 angles = point_in({Vec3::Zero(), Vec3::Constant(6.3)}, random);
        const Eigen::Isometry3d motion = Eigen::Translation3d(point_in(cluttered_space(), random)) *
                                         Eigen::AngleAxisd(i % 3 == 0 ? 0 : angles.z(), Vec3::UnitZ()) *
                                         Eigen::AngleAxisd(i % 3 == 2 ? angles.x() : 0, Vec3::UnitX());
        map.add(transformed(box({-250, -8, -400}, {250, 8, 400}), motion));
    }
    for (const Vec3& point : open_points(map, cluttered_space(), 40, seed)) {
        map.add_light(point);
    }
    return map;
}

}  // namespace bspc::testing
