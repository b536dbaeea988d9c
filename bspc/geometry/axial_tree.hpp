#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/lanes.hpp"
#include "geometry/vector.hpp"

namespace bspc {

struct AxialPlane {
    /// -1 in a leaf.
    int axis = -1;
    double distance = 0;
};

/// A k-d tree over boxes, whose planes are chosen by the surface area heuristic (MacDonald and Booth, "Heuristics for
/// Ray Tracing Using Space Subdivision", 1990). A box is in every leaf that it reaches into.
class AxialTree {
public:
    explicit AxialTree(std::vector<Box> boxes);

    /// Calls `is_last` with the index of each box that meets this one, perhaps more than once, until it returns true.
    /// Returns whether it did. The boxes are compared in floats.
    template <class IsLast>
    bool visit(const Box& box, const IsLast& is_last, std::uint32_t index = 0) const {
        while (nodes_[index].plane.axis >= 0) {
            const auto [axis, distance] = nodes_[index].plane;
            if (box.max()[axis] < distance) {
                index = nodes_[index].first;
            } else if (box.min()[axis] <= distance && visit(box, is_last, nodes_[index].first)) {
                return true;
            } else {
                ++index;
            }
        }
        const auto lanes = [](const Vec3& corner, int axis) { return lanes_of(static_cast<float>(corner[axis])); };
        for (const Bundle& bundle : std::span(bundles_).subspan(nodes_[index].first, nodes_[index].count)) {
            IntLanes meets{1, 2, 4, 8};
            for (int axis = 0; axis < 3; ++axis) {
                meets &= (bundle.low[axis] <= lanes(box.max(), axis)) & (bundle.high[axis] >= lanes(box.min(), axis));
            }
            for (auto bits = static_cast<unsigned>(meets[0] | meets[1] | meets[2] | meets[3]); bits != 0;
                 bits &= bits - 1) {
                if (is_last(bundle.items[std::countr_zero(bits)])) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Of each node, in pre-order, with the greater side first.
    [[nodiscard]] std::vector<AxialPlane> planes() const;

private:
    /// In pre-order, so the child on the greater side comes next.
    struct Node {
        AxialPlane plane;
        /// The other child or, in a leaf, the first of its bundles.
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    /// Four of a leaf's boxes, side by side. A lane with no box meets nothing.
    struct Bundle {
        std::array<FloatLanes, 3> low;
        std::array<FloatLanes, 3> high;
        std::array<std::uint32_t, kLanes> items;
    };

    void fill_leaf(Node& leaf, std::span<const std::uint32_t> items);

    /// Makes a subtree for the items that are on `pending` from `first` on, and takes them off it.
    void build(std::vector<std::uint32_t>& pending, std::size_t first, const Box& space, double allowance);

    std::vector<Box> boxes_;
    std::vector<Node> nodes_;
    std::vector<Bundle> bundles_;
};

}  // namespace bspc
