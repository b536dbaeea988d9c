#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <numbers>
#include <random>

#include "geometry/meshes.hpp"

namespace bspc {
namespace {

using formats::Model;
using Point = std::array<float, 3>;
using testing::ElementsAre;

Vec3 widened(const Point& point) {
    return {point[0], point[1], point[2]};
}

Vec3 normal_of(const Point& a, const Point& b, const Point& c) {
    return (widened(b) - widened(a)).cross(widened(c) - widened(a)).normalized();
}

void add_flat_triangle(formats::ModelPart& part, const Point& a, const Point& b, const Point& c) {
    const Eigen::Vector3f normal = normal_of(a, b, c).cast<float>();
    for (const Point& corner : {a, b, c}) {
        part.indices.push_back(static_cast<std::uint32_t>(part.vertices.size()));
        part.vertices.push_back({.position = corner, .normal = {normal.x(), normal.y(), normal.z()}});
    }
}

/// A faceted ring of 512 triangles about Z, 24 wide and 4 high, whose halves are two parts.
Model torus() {
    constexpr int kSteps = 16;
    const auto at = [](int i, int j) -> Point {
        constexpr float kStep = 2 * std::numbers::pi_v<float> / kSteps;
        const float around = static_cast<float>(i % kSteps) * kStep;
        const float over = static_cast<float>(j % kSteps) * kStep;
        const float radius = 10 + 2 * std::cos(over);
        return {radius * std::cos(around), radius * std::sin(around), 2 * std::sin(over)};
    };
    Model model{{{.material = "north"}, {.material = "south"}}};
    for (int i = 0; i < kSteps; ++i) {
        for (int j = 0; j < kSteps; ++j) {
            add_flat_triangle(model.parts[2 * i / kSteps], at(i, j), at(i + 1, j), at(i + 1, j + 1));
            add_flat_triangle(model.parts[2 * i / kSteps], at(i, j), at(i + 1, j + 1), at(i, j + 1));
        }
    }
    return model;
}

Model cloud(const std::vector<Point>& points) {
    Model model{{{}}};
    for (std::size_t i = 0; i < points.size(); ++i) {
        add_flat_triangle(model.parts[0], points[i], points[(i + 1) % points.size()], points[(i + 2) % points.size()]);
    }
    return model;
}

bool is_closed(const CollisionMesh& mesh) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> balance;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const std::uint32_t next = mesh.indices[i % 3 == 2 ? i - 2 : i + 1];
        ++balance[{mesh.indices[i], next}];
        --balance[{next, mesh.indices[i]}];
    }
    return !balance.empty() && std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

double volume_of(const CollisionMesh& mesh) {
    double volume = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto at = [&](std::size_t corner) { return widened(mesh.points[mesh.indices[i + corner]]); };
        volume += at(0).dot(at(1).cross(at(2))) / 6;
    }
    return volume;
}

/// The least cosine between a vertex's normal and that of a triangle that uses it.
double worst_normal(const Model& model) {
    double worst = 1;
    for (const formats::ModelPart& part : model.parts) {
        for (std::size_t i = 0; i < part.indices.size(); ++i) {
            const auto at = [&](std::size_t corner) {
                return part.vertices[part.indices[i - i % 3 + corner]].position;
            };
            worst = std::min(worst, normal_of(at(0), at(1), at(2)).dot(widened(part.vertices[part.indices[i]].normal)));
        }
    }
    return worst;
}

TEST(PlaceholderBox, IsClosedAndFacesOutward) {
    const Model box = placeholder_box({-1, 0, 2}, {1, 3, 6}, "missing");
    EXPECT_EQ(box.parts.at(0).material, "missing");
    EXPECT_THAT(to_array(bounds_of(box).min()), ElementsAre(-1, 0, 2));
    EXPECT_THAT(to_array(bounds_of(box).max()), ElementsAre(1, 3, 6));
    EXPECT_EQ(collision_mesh(box).points.size(), 8U);
    EXPECT_TRUE(is_closed(collision_mesh(box)));
    EXPECT_NEAR(volume_of(collision_mesh(box)), 24, 1e-9);
    EXPECT_EQ(worst_normal(box), 1);
}

TEST(OrderedForGpu, KeepsTheTrianglesAndMissesTheCacheLess) {
    const CollisionMesh ring = collision_mesh(torus());
    Model scattered{{{}, {}}};
    for (const Point& point : ring.points) {
        scattered.parts[1].vertices.push_back({.position = point});
    }
    scattered.parts[1].vertices.emplace_back();
    for (std::size_t i = 0; i < ring.indices.size(); ++i) {
        scattered.parts[1].indices.push_back(ring.indices[(i / 3 * 101 * 3 + i % 3) % ring.indices.size()]);
    }
    const auto misses = [](const formats::ModelPart& part) {
        std::deque<std::uint32_t> cache(16, ~0U);
        return std::ranges::count_if(part.indices, [&](std::uint32_t index) {
            const bool is_miss = std::ranges::count(cache, index) == 0;
            if (is_miss) {
                cache.pop_front();
                cache.push_back(index);
            }
            return is_miss;
        });
    };

    const Model ordered = ordered_for_gpu(scattered);
    ASSERT_EQ(ordered.parts.size(), 1U);
    EXPECT_EQ(ordered.parts[0].vertices.size(), ring.points.size());
    EXPECT_EQ(ordered.parts[0].indices, collision_mesh(ordered).indices) << "vertices come in the order of first use";
    EXPECT_EQ(ordered.triangle_count(), 512U);
    EXPECT_TRUE(is_closed(collision_mesh(ordered)));
    EXPECT_NEAR(volume_of(collision_mesh(ordered)), volume_of(ring), 1e-6);
    EXPECT_LT(misses(ordered.parts[0]) * 2, misses(scattered.parts[1]));
}

TEST(Simplified, CutsAFacetedModelWithNoCrackBetweenItsParts) {
    const Model low = simplified(torus(), 0.25F);
    EXPECT_THAT(low.triangle_count(), testing::AllOf(testing::Le(128U), testing::Ge(100U)));
    EXPECT_TRUE(is_closed(collision_mesh(low)));
    EXPECT_GT(volume_of(collision_mesh(low)), 0.6 * volume_of(collision_mesh(torus())));
    ASSERT_EQ(low.parts.size(), 2U);
    EXPECT_GT(bounds_of({{low.parts[0]}}).min().y(), -1e-3);
    EXPECT_LT(bounds_of({{low.parts[1]}}).max().y(), 1e-3);
}

TEST(Simplified, KeepsHardEdgesHard) {
    const CollisionMesh box = collision_mesh(placeholder_box({0, 0, 0}, {3, 6, 9}, "a"));
    Model fine{{{}}};
    for (std::size_t i = 0; i < box.indices.size(); i += 3) {
        const auto at = [&](std::size_t corner) { return box.points[box.indices[i + corner % 3]]; };
        const Eigen::Vector3f middle = (widened(at(0)) + widened(at(1)) + widened(at(2))).cast<float>() / 3;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            add_flat_triangle(fine.parts[0], at(corner), at(corner + 1), {middle.x(), middle.y(), middle.z()});
        }
    }
    const Model low = simplified(fine, 0.34F);
    EXPECT_EQ(low.triangle_count(), 12U);
    EXPECT_EQ(worst_normal(low), 1);
}

TEST(Simplified, NeverLeavesNothing) {
    EXPECT_EQ(simplified(placeholder_box({0, 0, 0}, {1, 1, 1}, "a"), 0.01F).triangle_count(), 12U);
    Model sliver{{{}}};
    add_flat_triangle(sliver.parts[0], {0, 0, 0}, {100, 0, 0}, {100, 1, 0});
    add_flat_triangle(sliver.parts[0], {0, 0, 0}, {100, 1, 0}, {0, 1, 0});
    EXPECT_GT(simplified(sliver, 0.01F).triangle_count(), 0U);
    EXPECT_EQ(simplified(torus(), 1).triangle_count(), 512U);
    EXPECT_EQ(simplified({}, 0.5F), Model{});
}

TEST(FitSphere, IsTheSmallest) {
    // The middle of this triangle's bounds is not the middle of its circle.
    const Sphere acute = fit_sphere(cloud({{-4, -3, 7}, {4, -3, 7}, {0, 5, 7}, {1, 1, 8}}));
    EXPECT_NEAR(acute.radius, 5, 1e-9);
    EXPECT_LT((acute.center - Vec3(0, 0, 7)).norm(), 1e-9);
    EXPECT_NEAR(fit_sphere(cloud({{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}})).radius, std::numbers::sqrt3,
                1e-9);
    EXPECT_NEAR(fit_sphere(cloud({{-5, 0, 0}, {5, 0, 0}, {0, 1, 0}})).radius, 5, 1e-9);
    EXPECT_NEAR(fit_sphere(torus()).radius, 12, 1e-4);
    EXPECT_EQ(fit_sphere({}).radius, 0);
}

TEST(FitCylinder, LiesAlongTheAxisThatWastesLeast) {
    const Cylinder wheel = fit_cylinder(torus());
    EXPECT_EQ(wheel.axis, 2);
    EXPECT_NEAR(wheel.radius, 12, 1e-4);
    EXPECT_NEAR(wheel.half_height, 2, 1e-4);

    const Cylinder beam = fit_cylinder(placeholder_box({0, 0, 0}, {100, 6, 8}, "a"));
    EXPECT_EQ(beam.axis, 0);
    EXPECT_NEAR(beam.radius, 5, 1e-9);
    EXPECT_LT((beam.center - Vec3(50, 3, 4)).norm(), 1e-9);
    EXPECT_EQ(fit_cylinder(placeholder_box({0, 0, 0}, {8, 8, 8.01F}, "a")).axis, 2);
    EXPECT_EQ(fit_cylinder({}).radius, 0);
}

TEST(FitHull, IsClosedAndHoldsEveryPoint) {
    std::mt19937 random(1);
    // On a small grid, many points are equal, in line or in one plane.
    const auto coordinate = [&] { return static_cast<float>(random() % 4); };
    for (int round = 0; round < 20; ++round) {
        std::vector<Point> points(3 + round);
        std::ranges::generate(points, [&] { return Point{coordinate(), coordinate(), coordinate()}; });
        const CollisionMesh hull = fit_hull(cloud(points));
        EXPECT_TRUE(is_closed(hull)) << round;
        for (std::size_t i = 0; i < hull.indices.size(); i += 3) {
            const auto at = [&](std::size_t corner) { return hull.points[hull.indices[i + corner]]; };
            const Vec3 normal = normal_of(at(0), at(1), at(2));
            for (const Point& point : points) {
                ASSERT_LE(normal.dot(widened(point) - widened(at(0))), 1e-6) << round;
            }
        }
    }
    Model boxes = placeholder_box({0, 0, 0}, {2, 3, 4}, "a");
    boxes.parts.push_back(placeholder_box({1, 1, 0}, {2, 2, 2}, "b").parts[0]);
    EXPECT_EQ(fit_hull(boxes).points.size(), 8U);
    EXPECT_NEAR(volume_of(fit_hull(boxes)), 24, 1e-9);
}

TEST(FitHull, GivesAFlatModelAThicknessInSilence) {
    testing::internal::CaptureStderr();
    EXPECT_NEAR(volume_of(fit_hull(cloud({{0, 0, 0}, {200, 0, 0}, {200, 4, 0}, {0, 4, 0}}))), 200.25 * 4.25 / 4, 1e-9);
    // Only rounding keeps these out of one plane. The model is small, and so is its thickness.
    EXPECT_NEAR(volume_of(fit_hull(cloud({{0, 0, 0}, {4, 0, 0.1F}, {4, 4, 0.8F}, {0, 4, 0.7F}}))), 0.3, 0.01);
    EXPECT_TRUE(is_closed(fit_hull(cloud({{1, 1, 1}}))));
    EXPECT_TRUE(fit_hull({}).points.empty());
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace bspc
