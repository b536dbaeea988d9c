#include "space/routes.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <queue>
#include <unordered_map>

#include "geometry/ray.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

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

/// A place that the search has reached: the start, a point on a gate, or a goal.
struct Step {
    double length = 0;
    Vec3 point;
    /// The leaf being entered. None for the last step.
    std::optional<NodeIndex> leaf;
    std::size_t gate = kNoIndex;
    std::size_t previous = kNoIndex;
    std::size_t goal = 0;
};

/// Dijkstra's search over the leaf portals, crossing each at the point nearest to the one before.
class Search {
public:
    Search(const Seal& seal, std::span<const std::vector<std::uint32_t>> portals_of, std::span<const Place> goals,
           const Router::Filter& may_enter)
        : seal_(seal), portals_of_(portals_of), goals_(goals), may_enter_(may_enter) {
        for (std::size_t i = 0; i < goals.size(); ++i) {
            goals_in_.emplace(goals[i].leaf, i);
        }
    }

    /// The steps from the end back to the start, or none.
    std::vector<Step> run(const Place& start) {
        push({.point = start.point, .leaf = start.leaf});
        while (!queue_.empty() && steps_[queue_.top().second].leaf) {
            const std::size_t current = queue_.top().second;
            queue_.pop();
            if (const Step& step = steps_[current]; step.gate == kNoIndex || step.length <= best_[step.gate]) {
                expand(current);
            }
        }
        std::vector<Step> route;
        for (std::size_t at = queue_.empty() ? kNoIndex : queue_.top().second; at != kNoIndex;
             at = steps_[at].previous) {
            route.push_back(steps_[at]);
        }
        return route;
    }

    /// Pulls the route taut like a string. Each point stays on its gate, so the path stays inside convex leaves.
    void tighten(std::vector<Step>& route) const {
        constexpr int kRounds = 64;
        for (int round = 0; round < kRounds; ++round) {
            for (std::size_t i = route.size() - 2; i > 0; --i) {
                route[i].point = gates_[route[i].gate].between(route[i - 1].point, route[i + 1].point);
            }
            if (route[0].gate != kNoIndex) {
                route[0].point = gates_[route[0].gate].nearest_to(route[1].point);
            }
        }
    }

private:
    void push(const Step& step) {
        queue_.emplace(step.length, steps_.size());
        steps_.push_back(step);
    }

    std::size_t add_gate(const Winding& winding) {
        gates_.emplace_back(seal_.planes, winding);
        best_.push_back(kInfinity);
        return gates_.size() - 1;
    }

    void expand(std::size_t current) {
        const Step from = steps_[current];
        const auto step_to = [&](const Vec3& point, std::size_t gate, std::optional<NodeIndex> leaf) {
            return Step{from.length + (point - from.point).norm(), point, leaf, gate, current};
        };
        for (const PlaneId side : std::span(seal_.bounds).first(goals_.empty() ? seal_.bounds.size() : 0)) {
            if (const Winding exit = face_of(seal_.tree.nodes[*from.leaf].cell, side); !exit.empty()) {
                const std::size_t gate = add_gate(exit);
                push(step_to(gates_[gate].nearest_to(from.point), gate, std::nullopt));
            }
        }
        for (auto [goal, end] = goals_in_.equal_range(*from.leaf); goal != end; ++goal) {
            Step last = step_to(goals_[goal->second].point, kNoIndex, std::nullopt);
            last.goal = goal->second;
            push(last);
        }
        for (const std::uint32_t index : portals_of_[*from.leaf]) {
            const LeafPortal& portal = seal_.portals[index];
            const NodeIndex beyond = portal.from == *from.leaf ? portal.to : portal.from;
            if (!may_enter_(beyond)) {
                continue;
            }
            const auto [entry, is_new] = gate_of_.try_emplace(index);
            const std::size_t gate = entry->second =
                is_new ? add_gate(winding_of(seal_.planes, seal_.tree, portal)) : entry->second;
            if (const Step step = step_to(gates_[gate].nearest_to(from.point), gate, beyond);
                step.length < best_[gate]) {
                best_[gate] = step.length;
                push(step);
            }
        }
    }

    const Seal& seal_;
    std::span<const std::vector<std::uint32_t>> portals_of_;
    std::span<const Place> goals_;
    const Router::Filter& may_enter_;
    std::multimap<NodeIndex, std::size_t> goals_in_;
    /// The leaf portals and exits met so far, and the shortest way to each.
    std::vector<Gate> gates_;
    std::vector<double> best_;
    std::unordered_map<std::uint32_t, std::size_t> gate_of_;
    std::vector<Step> steps_;
    using Entry = std::pair<double, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

}  // namespace

Router::Router(const Seal& seal) : seal_(seal), portals_of_(seal.tree.nodes.size()) {
    for (std::uint32_t i = 0; i < seal.portals.size(); ++i) {
        portals_of_[seal.portals[i].from].push_back(i);
        portals_of_[seal.portals[i].to].push_back(i);
    }
}

Route Router::find(const Place& start, std::span<const Place> goals, const Filter& may_enter) const {
    Search search(seal_, portals_of_, goals, may_enter);
    std::vector<Step> steps = search.run(start);
    if (steps.empty()) {
        return {};
    }
    search.tighten(steps);

    // Only the corners are kept. A straight line must not take a short cut through leaves that the search avoided.
    constexpr double kBend = 0.01;
    Route route{{start.point}, steps.front().goal};
    for (std::size_t i = steps.size() - 1; i-- > 0;) {
        if (i == 0 || squared_distance_to_segment(steps[i].point, route.points.back(), steps[i - 1].point) > kBend ||
            !is_clear(seal_, route.points.back(), steps[i - 1].point)) {
            route.points.push_back(steps[i].point);
        }
    }
    return route;
}

bool is_clear(const Seal& seal, const Vec3& from, const Vec3& to) {
    const std::vector<Tree::Node>& nodes = seal.tree.nodes;
    const auto link_to = [&](NodeIndex at) { return static_cast<std::int32_t>(nodes[at].is_leaf() ? ~at : at); };
    const auto node_at = [&](std::int32_t at) {
        return std::tuple<const Plane&, int, int>{seal.planes[nodes[at].plane], link_to(nodes[at].front),
                                                  link_to(nodes[at].back())};
    };
    return cast_ray({.start = from, .direction = to - from, .margin = kRounding}, link_to(0), node_at,
                    [&](std::int32_t leaf, double, double) { return nodes[~leaf].contents != kSolid; });
}

double length_of(std::span<const Vec3> path) {
    double length = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        length += (path[i] - path[i - 1]).norm();
    }
    return length;
}

}  // namespace bspc
