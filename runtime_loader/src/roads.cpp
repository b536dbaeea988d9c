#include "loader/roads.hpp"

#include <algorithm>
#include <functional>
#include <queue>

#include "decl/text.hpp"
#include "vectors.hpp"

namespace loader {
namespace {

Point from_above(const Point& point) {
    return {point[0], point[1], 0};
}

RoadPoint nearest_on_road(std::uint32_t road, std::span<const Point> points, const Point& place) {
    RoadPoint best{road, points.front(), Bounds::kFar};
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Point step = difference(points[i], points[i - 1]);
        const Point flat = from_above(step);
        const double squared = dot(flat, flat);
        const double share =
            squared > 0 ? std::clamp(dot(difference(place, points[i - 1]), flat) / squared, 0.0, 1.0) : 0;
        const Point position = along(points[i - 1], step, share);
        if (const double away = length(from_above(difference(position, place))); away < best.distance) {
            best = {road, position, away};
        }
    }
    return best;
}

std::uint32_t other_end(const bmap::Road& road, std::uint32_t junction) {
    return road.ends[road.ends[0] == junction ? 1 : 0];
}

}  // namespace

Roads::Roads(const bmap::Map& map) : map_(&map), roads_at_(map.settlement.junctions.size()) {
    measures_.reserve(map.settlement.roads.size());
    for (const bmap::Road& road : map.settlement.roads) {
        for (const std::uint32_t end : road.ends) {
            roads_at_[end].push_back(static_cast<std::uint32_t>(measures_.size()));
        }
        const std::span<const Point> points = road.points.of(map.settlement.points);
        Bounds bounds;
        double sum = 0;
        const Point* last = &points.front();
        for (const Point& point : points) {
            bounds.extend(point);
            sum += length(difference(point, *last));
            last = &point;
        }
        measures_.push_back({sum, bounds.low, bounds.high});
    }
}

std::optional<std::uint32_t> Roads::find(std::string_view name) const {
    const auto among = [&](const auto& places) {
        const auto found = std::ranges::find_if(
            places, [&](const auto& place) { return decl::equals_ignoring_case(map_->text(place.name), name); });
        return found != places.end() ? std::optional(found->junction) : std::nullopt;
    };
    const std::optional<std::uint32_t> town = among(map_->settlement.towns);
    return town ? town : among(map_->settlement.waypoints);
}

std::optional<RoadPoint> Roads::nearest(double x, double y) const {
    const bmap::Settlement& settlement = map_->settlement;
    std::optional<RoadPoint> best;
    for (std::uint32_t road = 0; road < measures_.size(); ++road) {
        const Measures& own = measures_[road];
        const double least = std::max({own.low[0] - x, x - own.high[0], own.low[1] - y, y - own.high[1]});
        if (!best || least < best->distance) {
            const RoadPoint found =
                nearest_on_road(road, settlement.roads[road].points.of(settlement.points), {x, y, 0});
            best = !best || found.distance < best->distance ? found : best;
        }
    }
    return best;
}

std::vector<Point> Roads::route(std::uint32_t from, std::uint32_t to) const {
    const bmap::Settlement& settlement = map_->settlement;
    // Dijkstra's search, backward, so that each junction learns the road by which to leave it.
    std::vector<double> left(roads_at_.size(), Bounds::kFar);
    std::vector<std::uint32_t> onward(roads_at_.size());
    using Entry = std::pair<double, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    left.at(to) = 0;
    queue.emplace(0, to);
    while (!queue.empty() && queue.top().first < left.at(from)) {
        const auto [so_far, junction] = queue.top();
        queue.pop();
        if (so_far > left[junction]) {
            continue;
        }
        for (const std::uint32_t road : roads_at_[junction]) {
            const std::uint32_t next = other_end(settlement.roads[road], junction);
            if (const double total = so_far + measures_[road].length; total < left[next]) {
                left[next] = total;
                onward[next] = road;
                queue.emplace(total, next);
            }
        }
    }
    if (left[from] == Bounds::kFar) {
        return {};
    }
    std::vector<Point> way{settlement.junctions[from].position};
    for (std::uint32_t junction = from; junction != to;) {
        const bmap::Road& road = settlement.roads[onward[junction]];
        const std::span<const Point> points = road.points.of(settlement.points);
        if (road.ends[0] == junction) {
            way.insert(way.end(), points.begin() + 1, points.end());
        } else {
            way.insert(way.end(), points.rbegin() + 1, points.rend());
        }
        junction = other_end(road, junction);
    }
    return way;
}

}  // namespace loader
