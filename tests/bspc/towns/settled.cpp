#include "bspc/towns/settled.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/image.hpp"
#include "loader/mover.hpp"

namespace bspc::testing {
namespace {

constexpr const char* kVillage = R"(
    object cottage { model cottage.obj  scale 1 to 1.2 }
    object barn { model barn.obj }
    town village { building cottage weight 3  building barn  houses 12 }
)";

support::Files with_houses(support::Files files) {
    files.insert(files.end(), {"cottage.obj", box_model({-60, -80, 0}, {60, 80, 150}, "crate")});
    // Its origin is at its door.
    files.insert(files.end(), {"barn.obj", box_model({-260, -50, 0}, {0, 130, 200}, "crate")});
    return files;
}

Vec2 flat(const bmap::Point& point) {
    return {point[0], point[1]};
}

double left_of_line(const Vec2& from, const Vec2& to, const Vec2& point) {
    return (to - from).x() * (point - from).y() - (to - from).y() * (point - from).x();
}

double distance_to_line(const Vec2& point, const Vec2& from, const Vec2& to) {
    return std::sqrt(
        squared_distance_to_segment({point.x(), point.y(), 0}, {from.x(), from.y(), 0}, {to.x(), to.y(), 0}));
}

}  // namespace

TestEntity town(const std::string& name, double x, double y, Keys keys) {
    keys.insert(keys.begin(), {{"classname", "misc_town"}, {"name", name}, {"town", "village"}});
    return {std::move(keys), Vec3(x, y, 64)};
}

TestEntity waypoint(const std::string& name, double x, double y) {
    return {{{"classname", "misc_waypoint"}, {"name", name}}, Vec3(x, y, 64)};
}

std::string painted(double half_width, const std::function<double(double x, double y)>& level) {
    formats::Image image{129, 129, std::vector<formats::Rgba>(std::size_t{129} * 129)};
    for (std::uint32_t row = 0; row < image.height; ++row) {
        for (std::uint32_t column = 0; column < image.width; ++column) {
            const double share = level((column / 64.0 - 1) * half_width, (1 - row / 64.0) * half_width);
            const auto grey = static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0, 1.0)));
            image.at(column, row) = {grey, grey, grey, 255};
        }
    }
    return formats::write_png(image);
}

Settled::Settled(const std::string& declarations, const TestMap& map, support::Files files,
                 const CompileOptions& options)
    : compiled(PropGame(kVillage + declarations, with_houses(std::move(files))).compile(map, options)),
      world(compiled.result.bmap.empty() ? nullptr : std::make_unique<loader::World>(compiled.map)) {}

std::string Settled::messages() const {
    std::string text;
    for (const decl::Diagnostic& diagnostic : compiled.diagnostics) {
        text += diagnostic.message + "\n";
    }
    return text;
}

double Settled::ground_at(const Vec2& place) const {
    return world->ground_at(place.x(), place.y()).value().height;
}

const bmap::Town& Settled::town(std::string_view name) const {
    const auto found =
        std::ranges::find(records().towns, name, [&](const bmap::Town& each) { return compiled.map.text(each.name); });
    return records().towns.at(found - records().towns.begin());
}

std::vector<Vec3> Settled::route(std::string_view from, std::string_view to) const {
    const loader::Roads roads(compiled.map);
    const std::vector<bmap::Point> points = roads.route(roads.find(from).value(), roads.find(to).value());
    std::vector<Vec3> way(points.size());
    std::ranges::transform(points, way.begin(), to_vector);
    return way;
}

double Settled::road_length() const {
    double sum = 0;
    for (const bmap::Road& road : records().roads) {
        const auto points = road.points.of(records().points);
        for (std::size_t i = 1; i < points.size() && road.town < 0; ++i) {
            sum += (flat(points[i]) - flat(points[i - 1])).norm();
        }
    }
    return sum;
}

void Settled::for_each_on_roads(const std::function<void(const Vec2&)>& visit) const {
    std::vector<bool> ends_deck(records().points.size());
    for (const bmap::Crossing& crossing : records().crossings) {
        std::fill_n(ends_deck.begin() + crossing.points.first + 1, crossing.points.count - 1, true);
    }
    for (const bmap::Road& road : records().roads) {
        for (std::uint32_t i = road.points.first + 1; i < road.points.end(); ++i) {
            const Vec2 from = flat(records().points[i - 1]);
            const Vec2 step = flat(records().points[i]) - from;
            const Vec2 aside = Vec2(-step.y(), step.x()).normalized() * (road.width / 2 - 0.01);
            for (int along = 0; 16 * along < step.norm() && !ends_deck[i]; ++along) {
                for (const double across : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
                    visit(from + step.normalized() * 16 * along + aside * across);
                }
            }
        }
    }
}

double Settled::steepest_road() const {
    double steepest = 0;
    for_each_on_roads([&](const Vec2& place) {
        const Vec3 normal = to_vector(world->ground_at(place.x(), place.y()).value().normal);
        steepest = std::max(steepest, 100 * normal.head<2>().norm() / normal.z());
    });
    return steepest;
}

int Settled::count_overlaps() const {
    const bmap::Settlement& all = records();
    int count = 0;
    for (const bmap::Plot& plot : all.plots) {
        const std::array<Vec2, 4> own = corners_of(plot);
        const auto is_close = [&](const bmap::Point& point) {
            return (flat(point) - own[0]).squaredNorm() < 2000 * 2000;
        };
        for (const bmap::Plot& other : all.plots) {
            const std::array<Vec2, 4> corners = corners_of(other);
            for (std::size_t i = 0; i < 4 && &other != &plot && is_close(other.origin); ++i) {
                count += distance_between(own, corners[i], corners[(i + 1) % 4]) == 0 ? 1 : 0;
            }
        }
        for (const bmap::Road& road : all.roads) {
            for (std::uint32_t i = road.points.first + 1; i < road.points.end(); ++i) {
                if (is_close(all.points[i]) &&
                    distance_between(own, flat(all.points[i - 1]), flat(all.points[i])) < road.width / 2) {
                    ++count;
                }
            }
        }
    }
    return count;
}

int Settled::count_unreached() const {
    std::vector<bool> is_reached(records().junctions.size());
    is_reached.at(0) = true;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (const bmap::Road& road : records().roads) {
            if (is_reached[road.ends[0]] != is_reached[road.ends[1]]) {
                is_reached[road.ends[0]] = is_reached[road.ends[1]] = has_grown = true;
            }
        }
    }
    return static_cast<int>(std::ranges::count(is_reached, false));
}

int count_missed_on_foot(const loader::World& world, std::span<const Vec3> way) {
    constexpr double kSpeed = 320;
    constexpr double kFrame = 1.0 / 60;
    const Vec3 feet(0, 0, -28);
    loader::Motion motion{to_array(way.front() - 1.5 * feet)};
    int missed = 0;
    for (const Vec3& point : way.subspan(1)) {
        const auto left = [&] { return Vec3(point - to_vector(motion.position) - feet); };
        for (int frame = 0; frame < 120 && left().head<2>().norm() > kSpeed * kFrame; ++frame) {
            const Vec2 velocity = left().head<2>().normalized() * kSpeed;
            motion.velocity = {velocity.x(), velocity.y(), motion.velocity[2]};
            motion = loader::advance(*world.collision(), {}, motion, kFrame);
        }
        missed += left().norm() > 16 || motion.is_stuck ? 1 : 0;
    }
    return missed;
}

std::array<Vec2, 4> corners_of(const bmap::Plot& plot) {
    const Vec2 ahead = Vec2(plot.facing[0], plot.facing[1]) * plot.size[0] / 2;
    const Vec2 aside = Vec2(-plot.facing[1], plot.facing[0]) * plot.size[1] / 2;
    const Vec2 middle = flat(plot.origin);
    return {middle + ahead + aside, middle - ahead + aside, middle - ahead - aside, middle + ahead - aside};
}

double distance_between(const std::array<Vec2, 4>& rectangle, const Vec2& from, const Vec2& to) {
    double least = kInfinity;
    bool is_inside = true;
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2& a = rectangle[i];
        const Vec2& b = rectangle[(i + 1) % 4];
        if (left_of_line(a, b, from) * left_of_line(a, b, to) < 0 &&
            left_of_line(from, to, a) * left_of_line(from, to, b) < 0) {
            return 0;
        }
        is_inside = is_inside && left_of_line(a, b, from) >= 0;
        least =
            std::min({least, distance_to_line(a, from, to), distance_to_line(from, a, b), distance_to_line(to, a, b)});
    }
    return is_inside ? 0 : least;
}

}  // namespace bspc::testing
