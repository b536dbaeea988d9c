#include "geometry/axial_tree.hpp"

#include <algorithm>
#include <numeric>

namespace bspc {
namespace {

constexpr std::size_t kItemsInALeaf = 16;

/// In units. A player's box reaches into all of a smaller node at once.
constexpr double kLeastWidth = 16;

/// How many leaves a box may be in, on average. It bounds the tree where all the boxes overlap.
constexpr double kMostCopies = 16;

struct AxialSplit {
    AxialPlane plane;
    /// The share of the items that a trace through the node would still have to test.
    double cost = 0.9;
};

/// Tries the planes at which boxes end, one from each of a row of bins.
void try_axis(int axis, std::span<const Box> boxes, std::span<const std::uint32_t> items, const Box& space,
              AxialSplit& best) {
    constexpr int kBins = 8;
    constexpr std::size_t kMostSamples = 48;
    const double low = space.min()[axis];
    const double width = space.sizes()[axis];
    const double scale = kBins / width;
    const auto bin_of = [&](double at) { return static_cast<int>(std::clamp((at - low) * scale, 0.0, kBins - 1.0)); };
    std::array<int, kBins> starts{};
    std::array<int, kBins> ends{};
    std::array<double, kBins> last_end{};
    last_end.fill(low);
    int count = 0;
    for (std::size_t i = 0, step = 1 + items.size() / kMostSamples; i < items.size(); i += step, ++count) {
        const Box& box = boxes[items[i]];
        const int bin = bin_of(box.max()[axis]);
        ++starts[bin_of(box.min()[axis])];
        ++ends[bin];
        last_end[bin] = std::max(last_end[bin], box.max()[axis]);
    }
    const Vec3 size = space.sizes().array() + kLeastWidth;
    const double across = size[(axis + 1) % 3];
    const double up = size[(axis + 2) % 3];
    const auto area = [&](double length) { return (length + kLeastWidth) * (across + up) + across * up; };
    for (int bin = 0, less = 0, greater = count; bin + 1 < kBins; ++bin) {
        less += starts[bin];
        greater -= ends[bin];
        const double length = last_end[bin] - low;
        const double cost = (less * area(length) + greater * area(width - length)) / (count * area(width));
        if (ends[bin] > 0 && length > 0 && cost < best.cost) {
            best = {{axis, last_end[bin]}, cost};
        }
    }
}

AxialPlane choose_plane(std::span<const Box> boxes, std::span<const std::uint32_t> items, const Box& space) {
    AxialSplit best;
    // The longest way first, and the others only if that gains little.
    constexpr double kGoodCost = 0.75;
    Vec3 size = space.sizes();
    for (int axis = 0; best.cost > kGoodCost && size.maxCoeff(&axis) > kLeastWidth; size[axis] = 0) {
        try_axis(axis, boxes, items, space, best);
    }
    return best.plane;
}

}  // namespace

AxialTree::AxialTree(std::vector<Box> boxes) : boxes_(std::move(boxes)) {
    std::vector<std::uint32_t> pending(boxes_.size());
    std::iota(pending.begin(), pending.end(), 0);
    bundles_.reserve(boxes_.size() / 2 + 1);
    build(pending, 0, bounds_of_all(boxes_), kMostCopies * static_cast<double>(boxes_.size()));
}

void AxialTree::fill_leaf(Node& leaf, std::span<const std::uint32_t> items) {
    leaf.first = static_cast<std::uint32_t>(bundles_.size());
    leaf.count = static_cast<std::uint32_t>((items.size() + kLanes - 1) / kLanes);
    Bundle empty{};
    empty.low.fill(lanes_of(std::numeric_limits<float>::infinity()));
    bundles_.resize(leaf.first + leaf.count, empty);
    for (std::size_t i = 0; i < items.size(); ++i) {
        Bundle& bundle = bundles_[leaf.first + i / kLanes];
        bundle.items[i % kLanes] = items[i];
        for (int axis = 0; axis < 3; ++axis) {
            bundle.low[axis][i % kLanes] = static_cast<float>(boxes_[items[i]].min()[axis]);
            bundle.high[axis][i % kLanes] = static_cast<float>(boxes_[items[i]].max()[axis]);
        }
    }
}

void AxialTree::build(std::vector<std::uint32_t>& pending, std::size_t first, const Box& space, double allowance) {
    const std::size_t end = pending.size();
    const std::size_t count = end - first;
    const bool may_split = count > kItemsInALeaf && static_cast<double>(count) < allowance;
    const std::size_t index = nodes_.size();
    nodes_.push_back({may_split ? choose_plane(boxes_, std::span(pending).subspan(first), space) : AxialPlane{}});
    const auto [axis, distance] = nodes_[index].plane;
    if (axis < 0) {
        fill_leaf(nodes_[index], std::span(pending).subspan(first));
        pending.resize(first);
        return;
    }
    // The lesser side's items take the place of the node's, and the greater side's go after them.
    pending.resize(end + count);
    std::array<std::size_t, 2> ends{first, end};
    for (std::size_t i = first; i < end; ++i) {
        const std::uint32_t item = pending[i];
        const bool is_greater = boxes_[item].max()[axis] > distance;
        pending[ends[0]] = pending[ends[1]] = item;
        ends[0] += !is_greater || boxes_[item].min()[axis] < distance ? 1 : 0;
        ends[1] += is_greater ? 1 : 0;
    }
    pending.resize(ends[1]);
    const double share = static_cast<double>(ends[1] - end) / static_cast<double>(ends[1] - end + ends[0] - first);
    Box half = space;
    half.min()[axis] = distance;
    build(pending, end, half, allowance * share);
    pending.resize(ends[0]);
    nodes_[index].first = static_cast<std::uint32_t>(nodes_.size());
    half = space;
    half.max()[axis] = distance;
    build(pending, first, half, allowance * (1 - share));
}

std::vector<AxialPlane> AxialTree::planes() const {
    std::vector<AxialPlane> nodes(nodes_.size());
    std::ranges::transform(nodes_, nodes.begin(), &Node::plane);
    return nodes;
}

}  // namespace bspc
