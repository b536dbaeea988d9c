#include "navigation/aas/floors.hpp"

#include <algorithm>

#include "navigation/aas/rays.hpp"

namespace bspc::aas {

std::vector<Polygon> floors_of(const formats::Aas& aas, int area) {
    std::vector<Polygon> floors;
    for (const int face : std::span(aas.face_index).subspan(aas.areas[area].first_face, aas.areas[area].face_count)) {
        if (const auto& [plane, flags, areas, first, count] = aas.faces[std::abs(face)]; count > 0) {
            Polygon& floor = floors.emplace_back();
            for (const int edge : std::span(aas.edge_index).subspan(first, count)) {
                floor.push_back(to_vector(aas.vertices[aas.edges[std::abs(edge)][edge < 0 ? 1 : 0]]));
            }
            std::ranges::reverse(floor);
        }
    }
    return floors;
}

FloorFinder::FloorFinder(const formats::Aas& aas) : aas_(aas), tree_{1} {
    const auto link = [](int child) {
        if (child < 0) {
            return AreaTree::leaf(AreaId{-child});
        }
        return child == 0 ? AreaTree::kSolidLeaf : child;
    };
    for (const auto& [plane, children] : aas.nodes) {
        const auto [x, y, z, distance] = aas.planes[plane];
        tree_.nodes.push_back({{{x, y, z}, -distance}, link(children[0]), link(children[1])});
    }
    for (int area = 0; area < std::ssize(aas.areas); ++area) {
        floors_.push_back(floors_of(aas, area));
        bounds_.push_back(bounds_of_all(floors_.back(), [](const Polygon& floor) { return bounds_of(floor); }));
    }
}

int FloorFinder::area_at(const Vec3& point) const {
    int area = 0;
    follow_line(tree_, point, point, [&](std::optional<AreaId> id, double, double) {
        area = id.value_or(AreaId{0});
        return false;
    });
    return area;
}

std::optional<Spot> FloorFinder::landing_from(const Vec3& point) const {
    const Vec3 fall = -2 * kWorldExtent * Vec3::UnitZ();
    Spot spot;
    follow_line(tree_, point, point + fall, [&](std::optional<AreaId> id, double, double to) {
        spot = id ? Spot{*id, point + fall * to} : spot;
        return id.has_value();
    });
    return (aas_.areas[spot.area].flags & formats::Aas::Area::kFloor) != 0 ? std::optional(spot) : std::nullopt;
}

std::optional<Spot> FloorFinder::nearest(const Vec3& point, const Vec3& reach,
                                         const std::function<bool(int area)>& test) const {
    const Box within(point - reach, point + reach);
    std::optional<Spot> best;
    double least = kInfinity;
    for (int area = 1; area < std::ssize(floors_); ++area) {
        if (!within.intersects(bounds_[area]) || bounds_[area].exteriorDistance(point) >= least ||
            (test && !test(area))) {
            continue;
        }
        for (const Polygon& floor : floors_[area]) {
            Vec3 normal = Vec3::Zero();
            for (std::size_t i = 2; i < floor.size(); ++i) {
                normal += (floor[i - 1] - floor[0]).cross(floor[i] - floor[0]);
            }
            if (const Vec3 near = nearest_point(floor, normal.normalized(), point);
                (near - point).norm() < least && within.contains(near)) {
                least = (near - point).norm();
                best = {area, near};
            }
        }
    }
    return best;
}

int depth_of_tree(const formats::Aas& aas) {
    // Children come after their parents.
    std::vector<int> depths(aas.nodes.size(), 1);
    for (std::size_t node = 1; node < aas.nodes.size(); ++node) {
        for (const int child : aas.nodes[node].children) {
            if (child > 0) {
                depths[child] = depths[node] + 1;
            }
        }
    }
    return std::ranges::max(depths);
}

}  // namespace bspc::aas
