#pragma once

#include <cstdint>
#include <vector>

#include "slabs.hpp"

namespace loader {

/// A binary hierarchy of boxes that come and go.
class MovingTree {
public:
    static constexpr std::uint32_t kNone = ~std::uint32_t{0};

    /// Returns the leaf by which to remove it.
    std::uint32_t insert(const FloatBox& box, std::uint32_t id);
    void remove(std::uint32_t leaf);

    /// Calls `visit` with the id of each box that may be met by the time `limit`. `visit` may lower the limit.
    template <class Visit>
    void search(const Slabs& slabs, const double& limit, const Visit& visit) const {
        // It climbs by the nodes' parents rather than keep a stack, so no depth is too great.
        for (std::uint32_t at = root_; at != kNone;) {
            const Node& node = nodes_[at];
            const bool is_met = slabs.meets(node.box, limit);
            if (is_met && !node.is_leaf()) {
                at = node.children[0];
                continue;
            }
            if (is_met) {
                visit(node.id);
            }
            while (at != root_ && nodes_[nodes_[at].parent].children[1] == at) {
                at = nodes_[at].parent;
            }
            at = at == root_ ? kNone : sibling_of(at);
        }
    }

private:
    struct Node {
        FloatBox box;
        std::uint32_t parent = kNone;
        std::array<std::uint32_t, 2> children{kNone, kNone};
        std::uint32_t id = 0;
        std::uint32_t height = 0;

        [[nodiscard]] bool is_leaf() const { return children[0] == kNone; }
    };

    [[nodiscard]] std::uint32_t sibling_of(std::uint32_t node) const {
        const auto& [first, second] = nodes_[nodes_[node].parent].children;
        return first == node ? second : first;
    }
    std::uint32_t add_node(const Node& node);
    /// What refers to the node: one of its parent's children, or the root.
    std::uint32_t& link_to(std::uint32_t node);
    void fit(std::uint32_t node);
    void balance(std::uint32_t node);
    void refit_upward(std::uint32_t node);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> free_nodes_;
    std::uint32_t root_ = kNone;
};

}  // namespace loader
