#pragma once

#include <bit>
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
        stack[0] = 0;
        for (std::size_t size = 1; size > 0;) {
            const Pending next = stack[--size];
            const auto child = static_cast<std::uint32_t>(next);
            if (std::bit_cast<float>(static_cast<std::uint32_t>(next >> 32U)) > static_cast<float>(limit)) {
                continue;
            }
            if ((child & kItem) != 0) {
                visit(child & ~kItem);
            } else {
                size += push_children(nodes_[child], slabs, mask, static_cast<float>(limit), &stack[size]);
            }
        }
    }

private:
    using Lanes = std::array<float, 4>;
    using Words = std::array<std::uint32_t, 4>;

    struct alignas(64) Node {
        std::array<Lanes, 6> limits{};
        /// A node's index, or kItem and an item's id.
        Words children{};
        /// 0 where there is no child.
        Words contents{};
    };

    /// The bits of the time at which a child is met, and below them the child. These sort as their times do.
    using Pending = std::uint64_t;

    static constexpr std::uint32_t kItem = 1U << 31U;
    /// Nodes below this depth halve their items, which bounds the depth of the tree.
    static constexpr std::size_t kDeepestUneven = 24;
    static constexpr std::size_t kMostPending = 3 * (kDeepestUneven + 32) + 4;

    /// Writes those that are met, the nearest last, and returns how many.
    static std::size_t push_children(const Node& node, const Slabs& slabs, bmap::Contents mask, float limit,
                                     Pending* pending) {
        // Neither which children are met nor their order can be predicted, so this has no branch. Compilers turn the
        // loop over the lanes into vector instructions.
        Words is_met;
        Words starts;
        Words children;
#if defined(__GNUC__) && !defined(__clang__)
// Only a hint: GCC would unroll the loop, and then not vectorise it.
#pragma GCC unroll 1
#endif
        for (std::size_t lane = 0; lane < 4; ++lane) {
            float enter = 0;
            float leave = limit;
            const auto narrow = [&](std::size_t axis) {
                const float in = (node.limits[slabs.first[axis]][lane] - slabs.leading[axis]) * slabs.slowness[axis];
                const float out = (node.limits[slabs.last[axis]][lane] - slabs.trailing[axis]) * slabs.slowness[axis];
                enter = enter > in ? enter : in;
                leave = leave < out ? leave : out;
            };
            narrow(0);
            narrow(1);
            narrow(2);
            constexpr std::uint32_t kAllButSign = 0x7FFFFFFF;
            is_met[lane] = (enter <= leave ? ~0U : 0U) & ((node.contents[lane] & mask) != 0 ? ~0U : 0U);
            starts[lane] = std::bit_cast<std::uint32_t>(enter) & is_met[lane] & kAllButSign;
            children[lane] = node.children[lane] & is_met[lane];
        }
        std::array<Pending, 4> sorted{};
        std::size_t count = 0;
        for (std::size_t lane = 0; lane < 4; ++lane) {
            sorted[lane] = Pending{starts[lane]} << 32U | children[lane];
            count += is_met[lane] & 1U;
        }
        const auto order = [](Pending& later, Pending& sooner) {
            const Pending change = (later ^ sooner) & -static_cast<Pending>(later < sooner);
            later ^= change;
            sooner ^= change;
        };
        auto& [a, b, c, d] = sorted;
        order(a, b);
        order(c, d);
        order(a, c);
        order(b, d);
        order(b, c);
        // Those that are missed are 0, as no child is, so they come last, beyond the count.
        pending[0] = a;
        pending[1] = b;
        pending[2] = c;
        pending[3] = d;
        return count;
    }

    std::uint32_t add_node(std::span<Item> items, std::size_t depth);

    std::vector<Node> nodes_;
    FloatBox box_;
    bmap::Contents contents_ = 0;
};

}  // namespace loader
