#include "areas/leak_path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <queue>

#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

constexpr std::size_t kNone = std::numeric_limits<std::size_t>::max();

/// An opening that the path passes through, less a margin at its edges.
struct Gate {
    Polygon polygon;
    Vec3 normal;

    Gate(const PlaneTable& planes, const Winding& winding)
        : polygon(to_polygon(winding)), normal(planes[winding[0].planes[0]].normal) {
        constexpr double kClearance = 4;
        const Vec3 centre = centre_of(winding);
        if (polygon.empty()) {
            polygon = {centre};
        }
        double radius = kClearance * 2;
        for (const Vec3& corner : polygon) {
            radius = std::max(radius, (corner - centre).norm());
        }
        for (Vec3& corner : polygon) {
            corner = centre + (corner - centre) * (1 - kClearance / radius);
        }
    }

    [[nodiscard]] Vec3 nearest_to(const Vec3& point) const { return nearest_point(polygon, normal, point); }

    /// Near the point that makes the way between the two shortest.
    [[nodiscard]] Vec3 between(const Vec3& before, const Vec3& after) const {
        const double near = std::abs(normal.dot(before - polygon[0]));
        const double far = std::abs(normal.dot(after - polygon[0]));
        return nearest_to(before + (after - before) * (near + far > 0 ? near / (near + far) : 0.5));
    }
};

/// A place that the search has reached: a seed, or a point on a gate.
struct Step {
    double length = 0;
    Vec3 point;
    /// The leaf being entered. None for the last step, which leaves the tree.
    std::optional<NodeIndex> leaf;
    std::size_t gate = kNone;
    std::size_t previous = kNone;
    std::size_t seed = 0;
};

/// Dijkstra's search over the leaf portals, crossing each at the point nearest to the one before.
class Search {
public:
    explicit Search(const Seal& seal) : seal_(seal), portals_of_(seal.tree.nodes.size()), best_(seal.portals.size()) {
        for (std::size_t i = 0; i < seal.portals.size(); ++i) {
            gates_.emplace_back(seal.planes, seal.portals[i].winding);
            portals_of_[seal.portals[i].from].push_back(i);
            portals_of_[seal.portals[i].to].push_back(i);
            best_[i] = std::numeric_limits<double>::infinity();
        }
    }

    /// The steps from the outside back to a seed.
    std::vector<Step> run(std::span<const PlacedSeed> seeds) {
        for (std::size_t i = 0; i < seeds.size(); ++i) {
            push({.point = seeds[i].seed.position, .leaf = seeds[i].leaf, .seed = i});
        }
        while (steps_[queue_.top().second].leaf) {
            const std::size_t current = queue_.top().second;
            queue_.pop();
            if (const Step& step = steps_[current]; step.gate == kNone || step.length <= best_[step.gate]) {
                expand(current);
            }
        }
        std::vector<Step> route;
        for (std::size_t at = queue_.top().second; at != kNone; at = steps_[at].previous) {
            route.push_back(steps_[at]);
        }
        return route;
    }

    [[nodiscard]] const Gate& gate(std::size_t index) const { return gates_[index]; }

private:
    void push(const Step& step) {
        queue_.emplace(step.length, steps_.size());
        steps_.push_back(step);
    }

    void expand(std::size_t current) {
        const Step from = steps_[current];
        const auto step_to = [&](std::size_t gate, std::optional<NodeIndex> leaf) {
            const Vec3 point = gates_[gate].nearest_to(from.point);
            return Step{from.length + (point - from.point).norm(), point, leaf, gate, current, from.seed};
        };
        for (const PlaneId side : seal_.bounds) {
            if (const Winding exit = face_of(seal_.tree.nodes[*from.leaf].cell, side); !exit.empty()) {
                gates_.emplace_back(seal_.planes, exit);
                push(step_to(gates_.size() - 1, std::nullopt));
            }
        }
        for (const std::size_t gate : portals_of_[*from.leaf]) {
            const LeafPortal& portal = seal_.portals[gate];
            const Step step = step_to(gate, portal.from == *from.leaf ? portal.to : portal.from);
            if (step.length < best_[gate]) {
                best_[gate] = step.length;
                push(step);
            }
        }
    }

    const Seal& seal_;
    /// One for each leaf portal, then the exits found so far.
    std::vector<Gate> gates_;
    std::vector<std::vector<std::size_t>> portals_of_;
    std::vector<double> best_;
    std::vector<Step> steps_;
    using Entry = std::pair<double, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

bool is_clear(const Seal& seal, const Vec3& from, const Vec3& to) {
    struct Stretch {
        NodeIndex node;
        Vec3 from;
        Vec3 to;
    };
    std::vector<Stretch> pending = {{0, from, to}};
    while (!pending.empty()) {
        const Stretch stretch = pending.back();
        pending.pop_back();
        const Tree::Node& node = seal.tree.nodes[stretch.node];
        if (node.is_leaf()) {
            if (node.contents == kSolid) {
                return false;
            }
            continue;
        }
        const double start = seal.planes[node.plane].distance(stretch.from);
        const double end = seal.planes[node.plane].distance(stretch.to);
        if (std::min(start, end) >= -kRounding || std::max(start, end) <= kRounding) {
            pending.push_back({start + end > 0 ? node.front : node.back(), stretch.from, stretch.to});
            continue;
        }
        const Vec3 middle = stretch.from + (stretch.to - stretch.from) * (start / (start - end));
        pending.push_back({start > 0 ? node.front : node.back(), stretch.from, middle});
        pending.push_back({start > 0 ? node.back() : node.front, middle, stretch.to});
    }
    return true;
}

/// Pulls the route taut like a string. Each point stays on its gate, so the path stays inside convex leaves.
void tighten(std::vector<Step>& route, const Search& search) {
    constexpr int kRounds = 64;
    for (int round = 0; round < kRounds; ++round) {
        for (std::size_t i = route.size() - 2; i > 0; --i) {
            route[i].point = search.gate(route[i].gate).between(route[i - 1].point, route[i + 1].point);
        }
        route[0].point = search.gate(route[0].gate).nearest_to(route[1].point);
    }
}

/// How far along the path it first enters the brush.
std::optional<std::pair<double, Vec3>> entry_into(const Brush& brush, const PlaneTable& planes,
                                                  std::span<const Vec3> path) {
    for (std::size_t i = 1; i < path.size(); ++i) {
        double enter = 0;
        double leave = 1;
        for (const BrushSide& side : brush.sides) {
            const double start = planes[side.plane].distance(path[i - 1]);
            const double end = planes[side.plane].distance(path[i]);
            if (start > 0) {
                enter = std::max(enter, end < 0 ? start / (start - end) : 1);
            } else if (end > 0) {
                leave = std::min(leave, start / (start - end));
            }
        }
        if (enter < leave) {
            return std::pair{static_cast<double>(i) + enter, Vec3(path[i - 1] + (path[i] - path[i - 1]) * enter)};
        }
    }
    return std::nullopt;
}

/// The side that keeps the brush from sealing, unless the brush is plainly not meant to: a trigger, a clip, a portal.
const MaterialTraits* culprit_of(const Brush& brush, const Materials& materials) {
    const MaterialTraits* culprit = nullptr;
    bool looks_like_a_wall = false;
    for (const BrushSide& side : brush.sides) {
        const MaterialTraits& material = materials[side.material];
        looks_like_a_wall = looks_like_a_wall || material.opaque || material.visible;
        if (!material.opaque && (culprit == nullptr || !material.defect.empty())) {
            culprit = &material;
        }
    }
    return looks_like_a_wall && !brush.opaque && !brush.has_areaportal ? culprit : nullptr;
}

}  // namespace

Leak trace_leak(const Seal& seal, std::span<const PlacedSeed> seeds) {
    Search search(seal);
    std::vector<Step> route = search.run(seeds);
    tighten(route, search);

    Leak leak{seeds[route.front().seed].seed, {route.front().point}};
    for (std::size_t at = 0; at + 1 < route.size();) {
        std::size_t furthest = route.size() - 1;
        while (furthest > at + 1 && !is_clear(seal, route[at].point, route[furthest].point)) {
            --furthest;
        }
        leak.path.push_back(route[furthest].point);
        at = furthest;
    }
    return leak;
}

void report_leak(const Leak& leak, const formats::Map& map, const Brushes& brushes, const Materials& materials,
                 Faults& faults) {
    faults.report(
        rules::kLeak, leak.seed.entity, "origin",
        fmt::format("the map leaks: {} at {} can reach the outside; follow the pointfile to the hole and close "
                    "it with an opaque brush, or move the entity inside",
                    describe_entity(map, leak.seed.entity), describe(leak.seed.position)),
        leak.seed.position);

    struct Crossing {
        std::pair<double, Vec3> entry;
        const Brush* brush;
    };
    std::vector<Crossing> crossings;
    for (const Brush& brush : brushes.list) {
        if (culprit_of(brush, materials) == nullptr) {
            continue;
        }
        if (const auto entry = entry_into(brush, brushes.planes, leak.path)) {
            crossings.push_back({*entry, &brush});
        }
    }
    // The outermost are the likeliest to be the wall.
    constexpr std::size_t kMostNotes = 3;
    std::ranges::stable_sort(crossings, {}, [](const Crossing& crossing) { return crossing.entry.first; });
    for (const auto& [entry, brush] : std::span(crossings).first(std::min(crossings.size(), kMostNotes))) {
        const MaterialTraits& material = *culprit_of(*brush, materials);
        faults.report(rules::kLeakCause, brush->source,
                      fmt::format("the leak passes through this brush at {}, which does not seal because '{}' is {}",
                                  describe(entry.second), material.name,
                                  material.defect.empty() ? "not opaque" : material.defect),
                      entry.second);
    }
}

}  // namespace bspc
