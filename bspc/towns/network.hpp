#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "towns/cost_map.hpp"
#include "towns/land.hpp"

namespace bspc::towns {

/// A place of the cost map that a road passes through or ends at.
struct Node {
    GridIndex place = GridIndex::Zero();
    Vec2 position = Vec2::Zero();
    std::vector<std::uint32_t> links;
};

/// One step of a road.
struct Link {
    std::array<std::uint32_t, 2> nodes{};
    /// Along its middle, from the first node to the second, at the heights that it would have if it were not graded.
    std::vector<Vec3> points;
    double width = 0;
    /// The index of the town whose street it is, or -1.
    int town = -1;
    Going going = Going::open;
    /// The bridge that it is on or leads up to, if any.
    const Bridge* bridge = nullptr;

    /// Whether the piece from this point to the next is a deck, under which the ground is never raised.
    [[nodiscard]] bool spans(std::size_t point) const;
};

/// Roads and streets, as curves between the places of a cost map.
class Network {
public:
    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
    [[nodiscard]] const std::vector<Link>& links() const { return links_; }
    [[nodiscard]] std::optional<std::uint32_t> node_at(const GridIndex& place) const;
    [[nodiscard]] std::uint32_t other_end(std::uint32_t link, std::uint32_t node) const {
        return links_[link].nodes[links_[link].nodes[0] == node ? 1 : 0];
    }

    /// Returns the node at that place, which is made if there is none.
    std::uint32_t add_node(const GridIndex& place, const Vec2& position);

    /// These steps have room for a road, whatever the cost map says of them.
    void count_as_open(std::span<const GridIndex> places, const CostMap& map);

    /// Smooths and adds the steps of the path that are not built yet, and builds them in the cost map.
    void add_path(std::span<const GridIndex> places, double width, const Land& land, CostMap& map);

    /// Adds all of a town's streets, and builds them in the cost map. Their links stay in order.
    void add_town(const Network& streets, int town, CostMap& map);

private:
    /// Only the ends of a run may be nodes already.
    void add_run(std::span<const GridIndex> run, double width, const Land& land, CostMap& map);
    void add_link(Link link, CostMap& map);

    std::vector<Node> nodes_;
    std::vector<Link> links_;
    std::map<std::pair<int, int>, std::uint32_t> node_of_place_;
    /// The offsets of each one's places, the lesser first.
    std::set<std::pair<std::uint32_t, std::uint32_t>> open_steps_;
};

}  // namespace bspc::towns
