#include "write/overview_landscape.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "formats/bmap_terrain.hpp"
#include "write/canvas.hpp"

namespace bspc {
namespace {

constexpr formats::Rgba kVergeColour{48, 40, 32, 255};
constexpr formats::Rgba kRoadColour{250, 214, 110, 255};
constexpr formats::Rgba kStreetColour{240, 236, 226, 255};
constexpr formats::Rgba kPlotColour{150, 44, 36, 255};
constexpr formats::Rgba kMarkedColour{70, 150, 255, 255};
constexpr formats::Rgba kUnbridgedColour{255, 120, 0, 255};

/// In pixels, however small the scale.
constexpr double kThinnestRoad = 1.6;
constexpr double kThinnestStreet = 0.8;
constexpr double kMarkerWidth = 10;

/// `height` is from 0 at the lowest point to 1 at the highest.
formats::Rgba relief_colour(double height, const Vec3& normal) {
    const std::array<Vec3, 4> tints{Vec3(84, 132, 84), Vec3(136, 160, 100), Vec3(176, 160, 120), Vec3(216, 210, 200)};
    const double along = std::clamp(height, 0.0, 1.0) * static_cast<double>(tints.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(along), tints.size() - 2);
    const Vec3 tint = tints[below] + (tints[below + 1] - tints[below]) * (along - static_cast<double>(below));
    // The slopes are exaggerated, since most landscapes are gentle.
    const double light = Vec3(2 * normal.x(), 2 * normal.y(), normal.z()).normalized().dot(Vec3(-0.5, 0.5, 0.7));
    const Eigen::Vector3i colour = (tint * (0.4 + 0.72 * std::max(light, 0.0))).cwiseMin(255).cast<int>();
    return {static_cast<std::uint8_t>(colour.x()), static_cast<std::uint8_t>(colour.y()),
            static_cast<std::uint8_t>(colour.z()), 255};
}

void draw_way(formats::Image& image, const OverviewFrame& frame, std::span<const bmap::Point> points, double width,
              const formats::Rgba& colour) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        draw_line(image, frame.pixel(to_vector(points[i - 1])), frame.pixel(to_vector(points[i])), width, colour);
    }
}

void draw_plot(formats::Image& image, const OverviewFrame& frame, const bmap::Plot& plot) {
    const Vec3 middle = to_vector(plot.origin);
    const Vec3 ahead = Vec3(plot.facing[0], plot.facing[1], 0) * plot.size[0] / 2;
    const Vec3 aside = Vec3(-plot.facing[1], plot.facing[0], 0) * plot.size[1] / 2;
    const std::array corners{frame.pixel(middle + ahead + aside), frame.pixel(middle - ahead + aside),
                             frame.pixel(middle - ahead - aside), frame.pixel(middle + ahead - aside)};
    fill_convex(image, corners, kPlotColour);
    draw_line(image, frame.pixel(middle), frame.pixel(middle), kThinnestRoad, kPlotColour);
}

}  // namespace

void paint_relief(formats::Image& image, const OverviewFrame& frame, const Relief& relief,
                  const std::function<bool(std::size_t, double)>& shows) {
    if (relief.grounds == nullptr) {
        return;
    }
    for (const Ground& ground : relief.grounds->list) {
        const HeightField& field = ground.field;
        const bmap::TerrainView terrain(field.grid, field.heights, field.holes);
        const auto extremes = std::ranges::minmax(field.heights);
        const double lowest = field.grid.origin[2] + extremes.min;
        const double range = std::max(extremes.max - extremes.min, 1.0F);
        for_each_index(image.height, [&](std::size_t y) {
            for (std::size_t x = 0; x < image.width; ++x) {
                const Vec2 point = frame.point(static_cast<int>(x), static_cast<int>(y));
                const std::optional<bmap::GroundPoint> found = terrain.ground_at(point.x(), point.y());
                if (const std::size_t pixel = y * image.width + x; found && shows(pixel, found->height)) {
                    image.pixels[pixel] = relief_colour((found->height - lowest) / range, field.normal_at(point));
                }
            }
        });
    }
}

void draw_settlement(formats::Image& image, const OverviewFrame& frame, const Relief& relief) {
    if (relief.settlement == nullptr) {
        return;
    }
    const bmap::Settlement& settlement = *relief.settlement;
    const auto width_of = [&](const bmap::Road& road) {
        return std::max(road.width * frame.scale, road.town < 0 ? kThinnestRoad : kThinnestStreet);
    };
    for (const bmap::Road& road : settlement.roads) {
        draw_way(image, frame, road.points.of(settlement.points), width_of(road) + std::min(width_of(road), 2.0),
                 kVergeColour);
    }
    for (const bmap::Road& road : settlement.roads) {
        draw_way(image, frame, road.points.of(settlement.points), width_of(road),
                 road.town < 0 ? kRoadColour : kStreetColour);
    }
    for (const bmap::Plot& plot : settlement.plots) {
        draw_plot(image, frame, plot);
    }
    const auto mark = [&](std::span<const bmap::Point> points, const formats::Rgba& colour) {
        draw_way(image, frame, points, kMarkerWidth + 3, kVergeColour);
        draw_way(image, frame, points, kMarkerWidth, colour);
    };
    for (const bmap::Crossing& crossing : settlement.crossings) {
        mark(crossing.points.of(settlement.points), crossing.entity_number < 0 ? kUnbridgedColour : kMarkedColour);
    }
    for (const bmap::Waypoint& waypoint : settlement.waypoints) {
        const bmap::Point& position = settlement.junctions[waypoint.junction].position;
        mark(std::array{position, position}, kMarkedColour);
    }
    for (unsigned number = 0; number < settlement.towns.size(); ++number) {
        // Above the town, where it hides none of it.
        const bmap::Town& town = settlement.towns[number];
        Vec2 label = frame.pixel(to_vector(settlement.junctions[town.junction].position));
        for (const bmap::Plot& plot : town.plots.of(settlement.plots)) {
            label.y() = std::min(label.y(), frame.pixel(to_vector(plot.origin)).y() - plot.size[0] * frame.scale);
        }
        draw_number(image, label - Vec2(0, kMarkerWidth), number, kRoadColour);
    }
}

}  // namespace bspc
