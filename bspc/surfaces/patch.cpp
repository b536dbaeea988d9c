#include "surfaces/patch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "geometry/plane.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// The engines drop a line of a patchDef2's grid that lies this close to its neighbours' chord.
constexpr double kStraightCut = 0.2;

/// As kCurveError, for collision.
constexpr double kCollisionError = 24;

/// Far more than any real patch has, and few enough that a mistyped number cannot take all memory.
constexpr double kMostVertices = 1 << 20;

std::array<double, 3> bezier(double t) {
    return {(1 - t) * (1 - t), 2 * t * (1 - t), t * t};
}

std::array<double, 3> bezier_slope(double t) {
    return {2 * t - 2, 2 - 4 * t, 2 * t};
}

void cut_block(std::vector<double>& cuts, int block, int segments) {
    for (int step = 1; step <= segments; ++step) {
        cuts.push_back(block + static_cast<double>(step) / segments);
    }
}

/// A span is halved until its middle control point is within `most_error` of the curve. Halving quarters that distance.
int spans_for(double error, double most_error) {
    int spans = 1;
    // Curves drawn on the grid are often exactly at the limit, and rounding must not decide for them.
    while (error > most_error + kRounding) {
        error /= 4;
        spans *= 2;
    }
    return spans;
}

Vec3 bulge(const Vec3& first, const Vec3& middle, const Vec3& last) {
    return middle - (first + 2 * middle + last) / 4;
}

}  // namespace

double most_vertices_of(const formats::MapPatch& source) {
    const std::array size{source.width, source.height};
    const auto most_lines = [&](int direction) {
        const int blocks = std::max(0, size[direction] - 1) / 2;
        if (source.subdivisions) {
            return 1 + static_cast<double>(blocks) * std::max(1, (*source.subdivisions)[direction]);
        }
        double lines = 1;
        for (int block = 0; block < blocks; ++block) {
            double error = 0;
            for (int across = 0; across < size[1 - direction]; ++across) {
                const auto at = [&](int along) {
                    const auto [column, row] = oriented(direction, 2 * block + along, across);
                    return to_vector(source.points[column * source.height + row].position);
                };
                error = std::max(error, bulge(at(0), at(1), at(2)).norm());
            }
            lines += 2 * spans_for(std::min(error, 2 * kCoordinateLimit), kCurveError);
        }
        return lines;
    };
    const double vertices = most_lines(0) * most_lines(1);
    // With too many it is left out, which is certain only where the file gives the subdivisions.
    return vertices > kMostVertices && source.subdivisions ? 0 : std::min(vertices, kMostVertices);
}

std::optional<Patch> Patch::make(const formats::MapPatch& source, const Vec3& offset, std::string& defect, Use use) {
    if (source.width < 3 || source.height < 3 || source.width % 2 == 0 || source.height % 2 == 0) {
        defect = fmt::format("is {} by {} points, but both must be odd and at least 3", source.width, source.height);
        return std::nullopt;
    }
    const Box box = bounds_of_all(source.points, [&](auto& at) -> Vec3 { return to_vector(at.position) + offset; });
    if (std::max(box.max().maxCoeff(), -box.min().minCoeff()) > kCoordinateLimit) {
        defect = "reaches beyond 262,144 units from the origin";
        return std::nullopt;
    }
    Patch patch(source, offset, use == Use::drawing ? kCurveError : kCollisionError);
    if (static_cast<double>(patch.cuts_[0].size()) * static_cast<double>(patch.cuts_[1].size()) > kMostVertices) {
        defect = fmt::format("would have more than the limit of {} vertices", kMostVertices);
        return std::nullopt;
    }
    if (!source.subdivisions || use == Use::collision) {
        patch.drop_straight_cuts(0);
        patch.drop_straight_cuts(1);
    }
    return patch;
}

Patch::Patch(const formats::MapPatch& source, const Vec3& offset, double most_error)
    : size_{source.width, source.height} {
    points_.reserve(source.points.size());
    for (const auto& point : source.points) {
        points_.emplace_back() << to_vector(point.position) + offset, point.texture[0], point.texture[1];
    }
    closed_ = {is_closed(0), is_closed(1)};
    cuts_ = {{{0}, {0}}};
    if (source.subdivisions) {
        for (int direction = 0; direction < 2; ++direction) {
            for (int block = 0; block < blocks(direction); ++block) {
                cut_block(cuts_[direction], block, std::max(1, (*source.subdivisions)[direction]));
            }
        }
    } else {
        cut_by_curvature(most_error);
    }
}

void Patch::cut_by_curvature(double most_error) {
    std::vector<int> spans_across(blocks(0));
    for (int block = 0; block < blocks(0); ++block) {
        double error = 0;
        for (int row = 0; row < size_[1]; ++row) {
            const auto at = [&](int column) { return control_point({2 * block + column, row}); };
            error = std::max(error, bulge(at(0), at(1), at(2)).norm());
        }
        spans_across[block] = spans_for(error, most_error);
        cut_block(cuts_[0], block, 2 * spans_across[block]);
    }
    // The height is judged on the control points that halving the width has left.
    for (int block = 0; block < blocks(1); ++block) {
        const auto bulge_of = [&](int column) {
            const auto at = [&](int row) { return control_point({column, 2 * block + row}); };
            return bulge(at(0), at(1), at(2));
        };
        double error = 0;
        for (int across = 0; across < blocks(0); ++across) {
            const std::array<Vec3, 3> bulges = {bulge_of(2 * across), bulge_of(2 * across + 1),
                                                bulge_of(2 * across + 2)};
            const int spans = spans_across[across];
            for (int column = 0; column <= 2 * spans; ++column) {
                // The blossom at (a, b) is the control point between the cuts at a and at b.
                const double a = std::floor(column / 2.0) / spans;
                const double b = std::ceil(column / 2.0) / spans;
                const Vec3 blossom =
                    (1 - a) * (1 - b) * bulges[0] + (a + b - 2 * a * b) * bulges[1] + a * b * bulges[2];
                error = std::max(error, blossom.norm());
            }
        }
        cut_block(cuts_[1], block, 2 * spans_for(error, most_error));
    }
}

void Patch::drop_straight_cuts(int direction) {
    const std::vector<double>& cuts = cuts_[direction];
    std::vector<double> kept = {cuts.front()};
    for (std::size_t i = 1; i + 1 < cuts.size(); ++i) {
        const auto bends = [&](double across) {
            const Vec3 before = position_at(oriented(direction, kept.back(), across));
            const Vec3 chord = (position_at(oriented(direction, cuts[i + 1], across)) - before).normalized();
            const Vec3 offset = position_at(oriented(direction, cuts[i], across)) - before;
            return (offset - chord * chord.dot(offset)).norm() >= kStraightCut - kRounding;
        };
        if (std::ranges::any_of(cuts_[1 - direction], bends)) {
            kept.push_back(cuts[i]);
        }
    }
    kept.push_back(cuts.back());
    cuts_[direction] = std::move(kept);
}

bool Patch::is_closed(int direction) const {
    for (int across = 0; across < size_[1 - direction]; ++across) {
        const Vec3 first = control_point(oriented(direction, 0, across));
        if ((control_point(oriented(direction, size_[direction] - 1, across)) - first).norm() > kSkin) {
            return false;
        }
    }
    return true;
}

Patch::Place Patch::place_of(int direction, double parameter) const {
    const int block = std::min(static_cast<int>(parameter), blocks(direction) - 1);
    return {block, parameter - block};
}

Patch::Point Patch::blend(std::array<Place, 2> places, const Weights& along_width, const Weights& along_height) const {
    Point sum = Point::Zero();
    for (int column = 0; column < 3; ++column) {
        const Point* points = &control({2 * places[0].block + column, 2 * places[1].block});
        sum += along_width[column] *
               (along_height[0] * points[0] + along_height[1] * points[1] + along_height[2] * points[2]);
    }
    return sum;
}

Vec3 Patch::position_at(std::array<double, 2> parameters) const {
    const std::array<Place, 2> places = {place_of(0, parameters[0]), place_of(1, parameters[1])};
    return blend(places, bezier(places[0].fraction), bezier(places[1].fraction)).head<3>();
}

Vec3 Patch::normal_at(std::array<Place, 2> places) const {
    // At the tip of a cone, and wherever else control points coincide, the normal is the limit from inside the block.
    constexpr std::array kSharesOfTheWayIn = {0.0, 1e-3, 0.05};
    for (const double inward : kSharesOfTheWayIn) {
        const double u = std::lerp(places[0].fraction, 0.5, inward);
        const double v = std::lerp(places[1].fraction, 0.5, inward);
        const Vec3 along_width = blend(places, bezier_slope(u), bezier(v)).head<3>();
        const Vec3 along_height = blend(places, bezier(u), bezier_slope(v)).head<3>();
        const Vec3 normal = along_width.cross(along_height);
        // Editors round control points, so a tangent that should vanish is merely short.
        const double length = normal.norm();
        if (length > kGridSnap * (along_width.norm() + along_height.norm())) {
            return normal / length;
        }
    }
    return Vec3::Zero();
}

SurfaceVertex Patch::vertex_at(std::array<double, 2> parameters) const {
    const std::array<Place, 2> places = {place_of(0, parameters[0]), place_of(1, parameters[1])};
    const auto other_side = [&](int direction) -> std::optional<Place> {
        const auto [block, fraction] = places[direction];
        if (fraction == 0 && (block > 0 || closed_[direction])) {
            return Place{(block + blocks(direction) - 1) % blocks(direction), 1};
        }
        return fraction == 1 && closed_[direction] ? std::optional(Place{0, 0}) : std::nullopt;
    };
    Vec3 normal = Vec3::Zero();
    for (const auto& column : {std::optional(places[0]), other_side(0)}) {
        for (const auto& row : {std::optional(places[1]), other_side(1)}) {
            if (column && row) {
                normal += normal_at({*column, *row});
            }
        }
    }
    const Point point = blend(places, bezier(places[0].fraction), bezier(places[1].fraction));
    return {point.head<3>(), point.tail<2>(), normal.norm() > kSameNormal ? normal.normalized() : Vec3::Zero()};
}

}  // namespace bspc
