// Lines for what a game plays by: volumes, entities and the navigation mesh.

#include <stb_easy_font.h>

#include <algorithm>
#include <cmath>

#include "bspview/guides.hpp"
#include "decl/text.hpp"
#include "formats/bmap_navigation.hpp"
#include "loader/collision.hpp"

namespace bspview {
namespace {

using bmap::Point;

/// In units. Lines show dimly through walls, so those of a whole level would hide it.
constexpr double kGuideReach = 2048;
constexpr double kLabelReach = 768;

double distance_between(const Point& a, const Point& b) {
    return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/// Whether any of the box round these points is within reach of the eye.
bool is_within_reach(std::span<const Point> points, const Point& eye) {
    Point nearest = eye;
    for (std::size_t axis = 0; axis < 3 && !points.empty(); ++axis) {
        const auto [low, high] = std::ranges::minmax(points, {}, [&](const Point& point) { return point[axis]; });
        nearest[axis] = std::clamp(eye[axis], low[axis], high[axis]);
    }
    return distance_between(nearest, eye) <= kGuideReach;
}

void add_loop(Lines& lines, std::span<const Point> loop, const bmap::Vector& color, const Point& eye) {
    const bool is_near = is_within_reach(loop, eye);
    for (std::size_t i = 0; is_near && i < loop.size(); ++i) {
        lines.push_back({loop[i], loop[(i + 1) % loop.size()], color});
    }
}

void add_body(Lines& lines, const bmap::Collision& collision, const bmap::Body& body, const bmap::Placement& placement,
              VolumeKind kind, const Point& eye) {
    const auto is_wanted = [&](bmap::Contents contents) {
        const bool is_clip = (contents & loader::kSolid) == 0 &&
                             (contents & (loader::kStopsPlayers | loader::kStopsMonsters | loader::kLadder)) != 0;
        return kind == VolumeKind::clip ? is_clip : (contents & loader::kTrigger) != 0;
    };
    const bmap::Vector& color = kind == VolumeKind::clip ? kMagenta : kOrange;
    std::vector<Point> loop;
    for (const bmap::Volume& volume : body.volumes.of(collision.volumes)) {
        for (const bmap::VolumeSide& side :
             (is_wanted(volume.contents) ? volume.sides : bmap::Range{}).of(collision.sides)) {
            loop.clear();
            for (const bmap::Corner& corner : side.corners.of(collision.corners)) {
                loop.push_back(placed(volume.points.of(collision.points)[corner.point], placement));
            }
            add_loop(lines, loop, color, eye);
        }
    }
    for (const bmap::CollisionTriangle& triangle : body.triangles.of(collision.triangles)) {
        if (is_wanted(triangle.contents)) {
            const auto corner = [&](std::size_t i) { return placed(collision.points[triangle.points[i]], placement); };
            add_loop(lines, std::array{corner(0), corner(1), corner(2)}, color, eye);
        }
    }
}

/// The middle of its object, since a brush entity often has no origin.
Point place_of(const bmap::Map& map, const bmap::Entity& entity) {
    if (entity.object < 0 || map.objects[entity.object].body < 0) {
        return entity.placement.origin;
    }
    Point sum{};
    double count = 0;
    const bmap::Collision& collision = map.collision;
    for (const bmap::Volume& volume : collision.bodies[map.objects[entity.object].body].volumes.of(collision.volumes)) {
        for (const Point& point : volume.points.of(collision.points)) {
            std::ranges::transform(sum, point, sum.begin(), std::plus{});
            ++count;
        }
    }
    std::ranges::transform(sum, sum.begin(), [&](double total) { return total / std::max(count, 1.0); });
    return placed(sum, entity.placement);
}

}  // namespace

void add_label(Lines& lines, std::string text, const Point& place, const loader::View& view) {
    struct Corner {
        float x, y, z;
        std::uint32_t color;
    };
    constexpr std::size_t kLongestLabel = 48;
    constexpr std::size_t kMostStrokesOfALetter = 16;
    // The font has only ASCII, and draws each stroke as a rectangle one dot wide.
    text.resize(std::min(text.size(), kLongestLabel));
    std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~'; }, '?');
    std::vector<std::array<Corner, 4>> strokes(text.size() * kMostStrokesOfALetter);
    const auto width = static_cast<float>(stb_easy_font_width(text.data()));
    strokes.resize(stb_easy_font_print(-width / 2, -static_cast<float>(stb_easy_font_height(text.data())), text.data(),
                                       nullptr, strokes.data(), static_cast<int>(strokes.size() * sizeof strokes[0])));
    double depth = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        depth += (place[i] - view.eye[i]) * view.forward[i];
    }
    const double dot = depth * view.half_height / 240;
    const auto at = [&](double right, double down) {
        const auto part = [&](std::size_t i) { return place[i] + dot * (right * view.right[i] - down * view.up[i]); };
        return Point{part(0), part(1), part(2)};
    };
    for (const auto& [first, second, third, fourth] : strokes) {
        const bool is_level = third.x - first.x > third.y - first.y;
        const double x = (first.x + third.x) / 2;
        const double y = (first.y + third.y) / 2;
        lines.push_back({is_level ? at(first.x, y) : at(x, first.y), is_level ? at(third.x, y) : at(x, third.y)});
    }
}

void add_volumes(Lines& lines, const bmap::Map& map, VolumeKind kind, const Point& eye) {
    const bmap::Collision& collision = map.collision;
    if (collision.bodies.empty()) {
        return;
    }
    add_body(lines, collision, collision.bodies.front(), {}, kind, eye);
    for (const bmap::Entity& entity : map.entities) {
        if (entity.object >= 0 && map.objects[entity.object].body >= 0) {
            add_body(lines, collision, collision.bodies[map.objects[entity.object].body], entity.placement, kind, eye);
        }
    }
}

void add_entities(Lines& lines, const bmap::Map& map, const loader::Entities& entities, const loader::View& view) {
    constexpr double kArm = 8;
    for (const loader::Entity& entity : entities.all()) {
        const Point place = place_of(map, entity.record());
        const double distance = distance_between(place, view.eye);
        if (entity.index() == 0 || distance > kGuideReach) {
            continue;
        }
        for (const loader::Entity& target : entities.targets_of(entity)) {
            lines.push_back({place, place_of(map, target.record()), kGreen});
        }
        // Scenery shows where it is by itself.
        if (entity.record().object >= 0 && entity.targets().empty() && entities.targeting(entity.name()).empty()) {
            continue;
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            renderer::Line& arm = lines.emplace_back(renderer::Line{place, place, kYellow});
            arm.from[axis] -= kArm;
            arm.to[axis] += kArm;
        }
        if (distance <= kLabelReach) {
            add_label(lines,
                      std::string(decl::trimmed(std::string(entity.classname()) + " " + std::string(entity.name()))),
                      {place[0], place[1], place[2] + kArm}, view);
        }
    }
}

void add_navigation(Lines& lines, const bmap::Map& map, std::size_t index, const Point& eye) {
    const bmap::Navigation& navigation = map.navigation;
    if (index >= navigation.meshes.size()) {
        return;
    }
    const bmap::NavigationMesh& mesh = navigation.meshes[index];
    std::vector<Point> loop;
    for (const bmap::NavigationTile& tile : mesh.tiles.of(navigation.tiles)) {
        // A little above the floor, which would otherwise hide half of each line.
        bmap::Placement placement{bmap::origin_of(mesh, tile)};
        placement.origin[2] += 2;
        for (const bmap::NavigationPolygon& polygon : tile.polygons.of(navigation.polygons)) {
            loop.clear();
            for (const bmap::Vector& corner :
                 polygon.points.of(navigation.points).first(bmap::count_corners(polygon))) {
                loop.push_back(placed(corner, placement));
            }
            add_loop(lines, loop, polygon.doors.count > 0 ? kOrange : kCyan, eye);
        }
    }
}

}  // namespace bspview
