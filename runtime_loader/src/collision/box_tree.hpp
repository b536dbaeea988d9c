#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "slabs.hpp"

namespace loader {

/// A hierarchy of boxes that do not move, with four children to a node.
class BoxTree {
public:
    struct Item {
        FloatBox box;
        /// Below 2^31.
        std::uint32_t id = 0;
        bmap::Contents contents = 0;
    };

    BoxTree() = default;
    explicit BoxTree(std::vector<Item> items);

    /// Of all its items together.
    [[nodiscard]] const FloatBox& box() const { return box_; }
    [[nodiscard]] bmap::Contents contents() const { return contents_; }

    /// Calls `visit` with the id of each item in the mask that may be met by the time `limit`, roughly nearest first.
    /// `visit` may lower the limit.
    template <class Visit>
    void search(const Slabs& slabs, bmap::Contents mask, const double& limit, const Visit& visit) const {
        if ((contents_ & mask) == 0) {
            return;
        }
        std::array<Pending, kMostPending> stack;
        stack[0] = {0, 0};
        for (std::size_t size = 1; size > 0;) {
            const Pending next = stack[--size];
            if (next.time > static_cast<float>(limit)) {
                continue;
            }
            if ((next.child & kItem) != 0) {
                visit(next.child & ~kItem);
            } else {
                size += push_children(nodes_[next.child], slabs, mask, static_cast<float>(limit), &stack[size]);
            }
        }
    }

private:
    using Lanes = float __attribute__((vector_size(16)));

    struct alignas(64) Node {
        std::array<Lanes, 6> limits{};
        /// A node's index, or kItem and an item's id.
        std::array<std::uint32_t, 4> children{};
        /// 0 where there is no child.
        std::array<bmap::Contents, 4> contents{};
    };

    struct Pending {
        float time;
        std::uint32_t child;
    };

    static constexpr std::uint32_t kItem = 1U << 31U;
    /// Nodes below this depth halve their items, which bounds the depth of the tree.
    static constexpr std::size_t kDeepestUneven = 24;
    static constexpr std::size_t kMostPending = 3 * (kDeepestUneven + 32) + 1;

    /// Writes those that are met, the nearest last, and returns how many.
    static std::size_t push_children(const Node& node, const Slabs& slabs, bmap::Contents mask, float limit,
                                     Pending* pending) {
        Lanes enter{};
        Lanes leave = Lanes{} + limit;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Lanes in = (node.limits[slabs.first[axis]] - slabs.leading[axis]) * slabs.slowness[axis];
            const Lanes out = (node.limits[slabs.last[axis]] - slabs.trailing[axis]) * slabs.slowness[axis];
            enter = enter > in ? enter : in;
            leave = leave < out ? leave : out;
        }
        const auto is_met = enter <= leave;
        std::size_t count = 0;
        // Which children are met cannot be predicted, so this has no branch.
        for (std::size_t lane = 0; lane < 4; ++lane) {
            pending[count] = {enter[lane], node.children[lane]};
            count += (static_cast<bmap::Contents>(is_met[lane]) & node.contents[lane] & mask) != 0 ? 1 : 0;
        }
        for (std::size_t i = 1; i < count; ++i) {
            for (std::size_t j = i; j > 0 && pending[j - 1].time < pending[j].time; --j) {
                std::swap(pending[j - 1], pending[j]);
            }
        }
        return count;
    }

    std::uint32_t add_node(std::span<Item> items, std::size_t depth);

    std::vector<Node> nodes_;
    FloatBox box_;
    bmap::Contents contents_ = 0;
};

}  // namespace loader
