#include "portal_flow.hpp"

namespace loader {
namespace {

/// From this close to a portal's plane, in units, the portal is taken to fill the picture and to face the eye.
constexpr double kNearPortal = 1;

/// What is nearer than this, along the view, is left out of a portal. In any view narrower than 179.9 degrees, that is
/// within kNearPortal of the eye.
constexpr double kLeastDepth = 1.0 / 2048;

bool is_near(const Point& eye, std::span<const Point> polygon) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto [least, greatest] =
            std::ranges::minmax(polygon, {}, [&](const Point& point) { return point[axis]; });
        if (eye[axis] < least[axis] - kNearPortal || eye[axis] > greatest[axis] + kNearPortal) {
            return false;
        }
    }
    return true;
}

Rectangle project(const View& view, std::span<const Point> polygon) {
    const auto to_view = [&](const Point& point) {
        const Point offset = difference(point, view.eye);
        return Point{dot(offset, view.right), dot(offset, view.up), dot(offset, view.forward)};
    };
    Rectangle rectangle;
    const auto add = [&](const Point& point, double depth) {
        const std::array<double, 2> spot{point[0] / depth, point[1] / depth};
        rectangle.extend({spot, spot});
    };
    Point previous = to_view(polygon.back());
    for (const Point& corner : polygon) {
        const Point point = to_view(corner);
        if ((point[2] > kLeastDepth) != (previous[2] > kLeastDepth)) {
            const double t = (kLeastDepth - previous[2]) / (point[2] - previous[2]);
            add(along(previous, difference(point, previous), t), kLeastDepth);
        }
        if (point[2] > kLeastDepth) {
            add(point, point[2]);
        }
        previous = point;
    }
    return rectangle;
}

}  // namespace

PortalFlow::PortalFlow(const World& world)
    : world_(world), rectangles_(world.map().areas.size()), is_pending_(rectangles_.size()) {
    reached_.reserve(rectangles_.size());
    pending_.reserve(rectangles_.size());
    passing_.reserve(rectangles_.size());
}

void PortalFlow::run(const View& view, const bmap::Leaf& eye) {
    const bmap::Map& map = world_.map();
    for (const std::uint32_t area : reached_) {
        rectangles_[area] = {};
    }
    reached_.clear();
    for (const std::uint32_t area : eye.area < 0
                                        ? bmap::Range{0, static_cast<std::uint32_t>(map.areas.size())}.indices()
                                        : bmap::Range{static_cast<std::uint32_t>(eye.area), 1}.indices()) {
        show(area, Rectangle::whole(view));
    }
    while (!pending_.empty()) {
        std::swap(pending_, passing_);
        for (const std::uint32_t area : passing_) {
            is_pending_[area] = false;
            for (const std::uint32_t index : map.areas[area].portals.of(map.area_portals)) {
                const bmap::Portal& portal = map.portals[index];
                const bool from_front = portal.front_area == area;
                const std::uint32_t beyond = from_front ? portal.back_area : portal.front_area;
                const double height = distance(portal.plane, view.eye) * (from_front ? 1 : -1);
                if (!world_.is_open(index) || height < -kNearPortal) {
                    continue;
                }
                const auto polygon = portal.points.of(map.portal_points);
                const bool fills = height < kNearPortal && is_near(view.eye, polygon);
                show(beyond, fills ? rectangles_[area] : rectangles_[area].within(project(view, polygon)));
            }
        }
        passing_.clear();
    }
}

void PortalFlow::show(std::uint32_t area, const Rectangle& part) {
    const bool is_new = rectangles_[area].is_empty();
    if (part.is_empty() || !rectangles_[area].extend(part)) {
        return;
    }
    if (is_new) {
        reached_.push_back(area);
    }
    if (!is_pending_[area]) {
        is_pending_[area] = true;
        pending_.push_back(area);
    }
}

}  // namespace loader
