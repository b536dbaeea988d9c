#include "space/explain/min_cut.hpp"

#include <algorithm>

namespace bspc {
namespace {

constexpr int kUnreached = -1;

/// Link i has the arcs 2 i, forwards, and 2 i + 1.
class Network {
public:
    Network(std::uint32_t vertices, std::span<const Link> links,
            const std::function<std::int64_t(std::size_t)>& cost_of)
        : links_(links), cost_of_(cost_of), is_priced_(links.size()), arcs_from_(vertices) {
        for (std::uint32_t i = 0; i < links.size(); ++i) {
            arcs_from_[links[i].from].push_back(2 * i);
            arcs_from_[links[i].to].push_back(2 * i + 1);
            room_.insert(room_.end(), 2, links[i].least_cost);
        }
    }

    /// Numbers the vertices by their distance from the sources, along arcs with room.
    bool reaches(std::span<const std::uint32_t> sources, std::uint32_t sink) {
        depth_.assign(arcs_from_.size(), kUnreached);
        tried_.assign(arcs_from_.size(), 0);
        std::vector<std::uint32_t> queue(sources.begin(), sources.end());
        for (const std::uint32_t source : sources) {
            depth_[source] = 0;
        }
        for (std::size_t i = 0; i < queue.size() && depth_[sink] == kUnreached; ++i) {
            for (const std::uint32_t arc : arcs_from_[queue[i]]) {
                if (room_[arc] > 0 && depth_[head(arc)] == kUnreached) {
                    depth_[head(arc)] = depth_[queue[i]] + 1;
                    queue.push_back(head(arc));
                }
            }
        }
        return depth_[sink] != kUnreached;
    }

    /// Fills every shortest path from the source.
    void push_from(std::uint32_t source, std::uint32_t sink) {
        std::vector<std::uint32_t> path;
        while (true) {
            const std::uint32_t at = path.empty() ? source : head(path.back());
            if (at == sink) {
                fill(path);
            } else if (tried_[at] < arcs_from_[at].size()) {
                if (const std::uint32_t arc = arcs_from_[at][tried_[at]];
                    room_[arc] > 0 && depth_[head(arc)] == depth_[at] + 1) {
                    path.push_back(arc);
                } else {
                    ++tried_[at];
                }
            } else if (path.empty()) {
                return;
            } else {
                ++tried_[head(path.back() ^ 1U)];
                path.pop_back();
            }
        }
    }

    [[nodiscard]] MinCut cut() const {
        MinCut result{std::vector<bool>(depth_.size()), std::vector<bool>(depth_.size())};
        for (std::size_t vertex = 0; vertex < depth_.size(); ++vertex) {
            result.with_sources[vertex] = depth_[vertex] != kUnreached;
            result.carries_flow[vertex] = std::ranges::any_of(
                arcs_from_[vertex], [&](std::uint32_t arc) { return room_[arc] != room_[arc ^ 1U]; });
        }
        return result;
    }

private:
    [[nodiscard]] std::uint32_t head(std::uint32_t arc) const {
        return arc % 2 == 0 ? links_[arc / 2].to : links_[arc / 2].from;
    }

    /// Sends what the path has room for, and shortens it to before the first arc that is then full.
    void fill(std::vector<std::uint32_t>& path) {
        const std::int64_t amount = room_[std::ranges::min(path, {}, [&](std::uint32_t arc) { return room_[arc]; })];
        for (const std::uint32_t arc : path) {
            room_[arc] -= amount;
            room_[arc ^ 1U] += amount;
            if (room_[arc] == 0 && !is_priced_[arc / 2]) {
                is_priced_[arc / 2] = true;
                const std::int64_t more = std::max<std::int64_t>(cost_of_(arc / 2) - links_[arc / 2].least_cost, 0);
                room_[arc] += more;
                room_[arc ^ 1U] += more;
            }
        }
        path.erase(std::ranges::find_if(path, [&](std::uint32_t arc) { return room_[arc] == 0; }), path.end());
    }

    std::span<const Link> links_;
    const std::function<std::int64_t(std::size_t)>& cost_of_;
    std::vector<bool> is_priced_;
    std::vector<std::vector<std::uint32_t>> arcs_from_;
    std::vector<std::int64_t> room_;
    std::vector<int> depth_;
    /// How many of each vertex's arcs have been found to lead nowhere.
    std::vector<std::uint32_t> tried_;
};

}  // namespace

MinCut min_cut(std::uint32_t vertices, std::span<const Link> links, std::span<const std::uint32_t> sources,
               std::uint32_t sink, const std::function<std::int64_t(std::size_t)>& cost_of) {
    Network network(vertices, links, cost_of);
    while (network.reaches(sources, sink)) {
        for (const std::uint32_t source : sources) {
            network.push_from(source, sink);
        }
    }
    return network.cut();
}

}  // namespace bspc
