#include "bspview/guides.hpp"

#include <numbers>
#include <sstream>

#include "bspview/errors.hpp"
#include "bspview/numbers.hpp"
#include "formats/files.hpp"

namespace bspview {
namespace {

using bmap::Point;
using bmap::Vector;
using Edges = std::vector<std::array<Vector, 2>>;

constexpr int kCircleSteps = 24;

/// On a circle of radius 1 about an axis, at a height along that.
Vector on_circle(std::size_t axis, float height, int step) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / kCircleSteps;
    Vector point{};
    point[axis] = height;
    point[(axis + 1) % 3] = std::cos(angle);
    point[(axis + 2) % 3] = std::sin(angle);
    return point;
}

/// Of a box, cylinder or sphere that reaches from -1 to 1.
Edges unit_edges(const bmap::Shape& shape) {
    using Kind = bmap::Shape::Kind;
    Edges edges;
    const auto add_circle = [&](std::size_t axis, float height) {
        for (int step = 0; step < kCircleSteps; ++step) {
            edges.push_back({on_circle(axis, height, step), on_circle(axis, height, step + 1)});
        }
    };
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (shape.kind == Kind::sphere) {
            add_circle(axis, 0);
        } else if (shape.kind == Kind::cylinder && axis == shape.axis) {
            add_circle(axis, -1);
            add_circle(axis, 1);
            for (int step = 0; step < kCircleSteps; step += kCircleSteps / 8) {
                edges.push_back({on_circle(axis, -1, step), on_circle(axis, 1, step)});
            }
        } else if (shape.kind == Kind::box) {
            for (const auto& [first, second] : {std::array<float, 2>{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}) {
                Vector from{1, 1, 1};
                from[(axis + 1) % 3] = first;
                from[(axis + 2) % 3] = second;
                edges.push_back({from, from});
                edges.back()[0][axis] = -1;
            }
        }
    }
    return edges;
}

Edges edges_of(const bmap::Map& map, const bmap::Shape& shape) {
    Edges edges = unit_edges(shape);
    for (auto& edge : edges) {
        for (Vector& point : edge) {
            for (std::size_t i = 0; i < 3; ++i) {
                point[i] = shape.center[i] + point[i] * shape.half_size[i];
            }
        }
    }
    const auto points = shape.points.of(map.shape_points);
    const auto indices = shape.indices.of(map.shape_indices);
    for (std::size_t i = 0; i < indices.size() / 3 * 3; ++i) {
        edges.push_back({points[indices[i]], points[indices[i % 3 == 2 ? i - 2 : i + 1]]});
    }
    return edges;
}

}  // namespace

void add_portals(Lines& lines, const loader::World& world) {
    const bmap::Map& map = world.map();
    for (std::uint32_t portal = 0; portal < map.portals.size(); ++portal) {
        const auto points = map.portals[portal].points.of(map.portal_points);
        const Vector color = world.is_open(portal) ? kGreen : kRed;
        for (std::size_t i = 0; i < points.size(); ++i) {
            lines.push_back({points[i], points[(i + 1) % points.size()], color});
            // Its outline is often in the walls.
            if (i < points.size() / 2) {
                lines.push_back({points[i], points[i + points.size() / 2], color});
            }
        }
    }
}

void add_shapes(Lines& lines, const loader::World& world, std::span<const loader::DrawnInstance> instances) {
    const bmap::Map& map = world.map();
    std::vector<Edges> edges(map.shapes.size());
    for (const loader::DrawnInstance& instance : instances) {
        const bmap::Object& object = map.objects[world.object_of(instance.id)];
        if (object.shape < 0) {
            continue;
        }
        if (edges[object.shape].empty()) {
            edges[object.shape] = edges_of(map, map.shapes[object.shape]);
        }
        const bmap::Placement& placement = world.placement_of(instance.id);
        const Vector color = (object.flags & bmap::Object::kMobile) != 0 ? kMagenta : kYellow;
        for (const auto& [from, to] : edges[object.shape]) {
            lines.push_back({placed(from, placement), placed(to, placement), color});
        }
    }
}

void add_frustum(Lines& lines, const loader::View& view) {
    constexpr double kLength = 96;
    const auto corner = [&](std::size_t number) {
        const double right = (number + 1) % 4 < 2 ? -view.half_width : view.half_width;
        const double up = number % 4 < 2 ? -view.half_height : view.half_height;
        const auto part = [&](std::size_t i) {
            return view.eye[i] + kLength * (view.forward[i] + right * view.right[i] + up * view.up[i]);
        };
        return Point{part(0), part(1), part(2)};
    };
    for (std::size_t number = 0; number < 4; ++number) {
        lines.push_back({view.eye, corner(number), kCyan});
        lines.push_back({corner(number), corner(number + 1), kCyan});
    }
}

Lines read_pointfile(const std::filesystem::path& path) {
    std::istringstream text;
    try {
        text.str(formats::read_file(path));
    } catch (const formats::FileError& error) {
        throw Failure(path, error.what());
    }
    Lines lines;
    std::optional<Point> last;
    int number = 1;
    for (std::string line; std::getline(text, line); ++number) {
        const auto numbers = parse_numbers(line);
        if (!numbers || (!numbers->empty() && numbers->size() != 3)) {
            throw Failure(path.string() + ":" + std::to_string(number), "expected the three coordinates of a point");
        }
        if (!numbers->empty()) {
            const Point point{(*numbers)[0], (*numbers)[1], (*numbers)[2]};
            lines.push_back({last.value_or(point), point, kRed});
            last = point;
        }
    }
    return lines;
}

}  // namespace bspview
