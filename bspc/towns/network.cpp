#include "towns/network.hpp"

#include <algorithm>
#include <unordered_map>

#include "towns/profile.hpp"
#include "towns/smoothing.hpp"

namespace bspc::towns {
namespace {

const Bridge* nearest_bridge(const Land& land, const Vec2& point) {
    return &*std::ranges::min_element(land.plan.bridges, {},
                                      [&](const Bridge& bridge) { return bridge.deck.distance(point); });
}

std::pair<std::uint32_t, std::uint32_t> step_between(const GridIndex& one, const GridIndex& other, const CostMap& map) {
    return std::minmax({map.offset_of(one), map.offset_of(other)});
}

/// Where the path comes back to a place, it is cut short.
std::vector<GridIndex> without_circles(std::span<const GridIndex> path, const CostMap& map) {
    std::unordered_map<std::uint32_t, std::size_t> last_visit;
    for (std::size_t i = 0; i < path.size(); ++i) {
        last_visit[map.offset_of(path[i])] = i;
    }
    std::vector<GridIndex> kept;
    kept.reserve(path.size());
    for (std::size_t i = 0; i < path.size(); i = last_visit.at(map.offset_of(path[i])) + 1) {
        kept.push_back(path[i]);
    }
    return kept;
}

}  // namespace

bool Link::spans(std::size_t point) const {
    if (bridge != nullptr) {
        return bridge->deck.distance((points[point] + points[point + 1]).head<2>() / 2) == 0;
    }
    return going == Going::impassable;
}

std::optional<std::uint32_t> Network::node_at(const GridIndex& place) const {
    const auto found = node_of_place_.find({place.x(), place.y()});
    return found != node_of_place_.end() ? std::optional(found->second) : std::nullopt;
}

std::uint32_t Network::add_node(const GridIndex& place, const Vec2& position) {
    const auto [entry, is_new] =
        node_of_place_.try_emplace({place.x(), place.y()}, static_cast<std::uint32_t>(nodes_.size()));
    if (is_new) {
        nodes_.push_back({place, position});
    }
    return entry->second;
}

void Network::add_link(Link link, CostMap& map) {
    for (const std::uint32_t node : link.nodes) {
        nodes_[node].links.push_back(static_cast<std::uint32_t>(links_.size()));
    }
    map.build(nodes_[link.nodes[0]].place, nodes_[link.nodes[1]].place);
    links_.push_back(std::move(link));
}

void Network::count_as_open(std::span<const GridIndex> places, const CostMap& map) {
    for (std::size_t i = 1; i < places.size(); ++i) {
        open_steps_.insert(step_between(places[i - 1], places[i], map));
    }
}

void Network::add_path(std::span<const GridIndex> places, double width, const Land& land, CostMap& map) {
    const std::vector<GridIndex> path = without_circles(places, map);
    for (std::size_t first = 0; first + 1 < path.size();) {
        std::size_t last = first + 1;
        if (!map.has_step(&Place::built, path[first], path[last])) {
            while (last + 1 < path.size() && !node_at(path[last])) {
                ++last;
            }
            add_run(std::span(path).subspan(first, last - first + 1), width, land, map);
        }
        first = last;
    }
}

void Network::add_run(std::span<const GridIndex> run, double width, const Land& land, CostMap& map) {
    std::vector<Corner> corners;
    corners.reserve(run.size());
    for (const GridIndex& place : run) {
        const std::optional<std::uint32_t> node = node_at(place);
        const Vec2 home = map.position_of(place);
        corners.push_back({home, node ? nodes_[*node].position : home, map.is_pinned(place)});
    }
    std::vector<Link> links(run.size() - 1, Link{.width = width});
    for (std::size_t i = 0; i < links.size(); ++i) {
        if (!open_steps_.contains(step_between(run[i], run[i + 1], map))) {
            links[i].going = map.going_of(run[i], direction_of(run[i + 1] - run[i]));
        }
        if (map.has_step(&Place::bridged, run[i], run[i + 1])) {
            links[i].bridge = nearest_bridge(land, (corners[i].home + corners[i + 1].home) / 2);
        }
        // A crossing starts and ends exactly where the ground is known to be open.
        if (links[i].bridge != nullptr || links[i].going == Going::impassable) {
            corners[i].leaves_straight = corners[i].is_fixed = corners[i + 1].is_fixed = true;
        }
    }
    const std::vector<std::vector<Vec2>> curves = smooth_path(std::move(corners), kMostStray * map.cell());
    for (std::size_t i = 0; i < links.size(); ++i) {
        links[i].nodes = {add_node(run[i], curves[i].front()), add_node(run[i + 1], curves[i].back())};
        for (const Vec2& point : curves[i]) {
            links[i].points.emplace_back(point.x(), point.y(), land.height_at(point));
        }
    }
    draw_profile(links, land);
    for (std::size_t i = 0; i < links.size(); ++i) {
        if (links[i].going == Going::impassable && i > 0) {
            // A later road must not take the ground under a deck for the road itself.
            map[run[i]].height = static_cast<float>(links[i].points.front().z());
        }
        add_link(std::move(links[i]), map);
    }
}

void Network::add_town(const Network& streets, int town, CostMap& map) {
    std::vector<std::uint32_t> new_index;
    new_index.reserve(streets.nodes_.size());
    for (const Node& node : streets.nodes_) {
        new_index.push_back(add_node(node.place, node.position));
    }
    for (Link link : streets.links_) {
        link.nodes = {new_index[link.nodes[0]], new_index[link.nodes[1]]};
        link.town = town;
        add_link(std::move(link), map);
    }
}

}  // namespace bspc::towns
