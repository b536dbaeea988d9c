#include "geometry/point_index.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/parallel.hpp"

namespace bspc {
namespace {

constexpr std::size_t kWorthAThread = 2048;

/// Makes each aligned run of 2^k entries compact, down to `smallest`. Recurses to a depth of log2(size).
void arrange(std::span<PointIndex::Entry> entries, std::size_t smallest) {
    if (entries.size() <= smallest) {
        return;
    }
    Eigen::Index axis = 0;
    bounds_of_all(entries, &PointIndex::Entry::position).sizes().maxCoeff(&axis);
    const std::size_t split = std::bit_floor(entries.size() - 1);
    std::nth_element(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(split), entries.end(),
                     [axis](const auto& a, const auto& b) { return a.position[axis] < b.position[axis]; });
    if (entries.size() > kWorthAThread) {
        in_parallel([&] { arrange(entries.first(split), smallest); },
                    [&] { arrange(entries.subspan(split), smallest); });
    } else {
        arrange(entries.first(split), smallest);
        arrange(entries.subspan(split), smallest);
    }
}

/// A segment's parameters, from 0 to 1, at which it is within reach of boxes along one axis.
class Slab {
public:
    Slab(double from, double to, double reach) : falls_(std::signbit(to - from) ? 1 : 0) {
        constexpr double kShortest = 1e-12;
        const double step = to - from;
        enter_ = lanes_of(static_cast<float>(from + std::copysign(reach, step)));
        leave_ = lanes_of(static_cast<float>(from - std::copysign(reach, step)));
        rate_ = lanes_of(1 / static_cast<float>(step + std::copysign(kShortest, step)));
    }

    [[nodiscard]] FloatLanes enters(const std::array<FloatLanes, 2>& bounds) const {
        return (bounds[falls_] - enter_) * rate_;
    }

    [[nodiscard]] FloatLanes leaves(const std::array<FloatLanes, 2>& bounds) const {
        return (bounds[1 - falls_] - leave_) * rate_;
    }

private:
    std::size_t falls_;
    FloatLanes enter_;
    FloatLanes leave_;
    FloatLanes rate_;
};

}  // namespace

class PointIndex::Search {
public:
    Search(const PointIndex& index, const Vec3& from, const Vec3& to, double radius, std::vector<Entry>& found)
        : index_(index), from_(from), to_(to), radius_(radius), found_(found), slabs_{slab(0), slab(1), slab(2)} {}

    // Recurses to a depth of log16(size).
    void visit(const Node& node) const {
        const std::size_t first_entry = index_.nodes_.size();
        for (unsigned hits = children_hit(node); hits != 0; hits &= hits - 1) {
            const std::size_t child = node.first_child + std::countr_zero(hits);
            if (child < first_entry) {
                visit(index_.nodes_[child]);
            } else if (const Entry& entry = index_.entries_[child - first_entry];
                       squared_distance_to_segment(entry.position, from_, to_) <= radius_ * radius_) {
                found_.push_back(entry);
            }
        }
    }

private:
    [[nodiscard]] Slab slab(int axis) const {
        const double scale = 1 + radius_ + std::abs(from_[axis]) + std::abs(to_[axis]);
        return {from_[axis], to_[axis], radius_ + scale * kFloatError};
    }

    /// A mask of the node's children whose boxes the segment comes near.
    [[nodiscard]] unsigned children_hit(const Node& node) const {
        const auto& [x, y, z] = slabs_;
        IntLanes bits = {1, 2, 4, 8};
        IntLanes hits{};
        for (const Boxes& boxes : node.children) {
            const FloatLanes enters = greatest(greatest(x.enters(boxes[0]), y.enters(boxes[1])), z.enters(boxes[2]));
            const FloatLanes leaves = least(least(x.leaves(boxes[0]), y.leaves(boxes[1])), z.leaves(boxes[2]));
            hits |= (enters <= leaves) & (enters <= 1.0F) & (leaves >= 0.0F) & bits;
            bits <<= kLanes;
        }
        return merged(hits) & ((1U << node.child_count) - 1);
    }

    const PointIndex& index_;
    const Vec3& from_;
    const Vec3& to_;
    double radius_;
    std::vector<Entry>& found_;
    std::array<Slab, 3> slabs_;
};

PointIndex::PointIndex(std::vector<Entry> entries) : entries_(std::move(entries)) {
    arrange(entries_, kChildren);
    const auto parents_of = [](std::size_t children) { return (children + kChildren - 1) / kChildren; };
    std::size_t total = 1;
    for (std::size_t level = parents_of(entries_.size()); level > 1; level = parents_of(level)) {
        total += level;
    }
    nodes_.resize(total);

    const auto range_of = [this](std::size_t child, int axis) {
        if (child >= nodes_.size()) {
            const auto coordinate = static_cast<float>(entries_[child - nodes_.size()].position[axis]);
            return std::pair{coordinate, coordinate};
        }
        std::pair range{std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest()};
        for (std::size_t i = 0; i < nodes_[child].child_count; ++i) {
            const auto& [low, high] = nodes_[child].children[i / kLanes][axis];
            range = {std::min(range.first, low[i % kLanes]), std::max(range.second, high[i % kLanes])};
        }
        return range;
    };
    std::size_t children = entries_.size();
    for (std::size_t first = total; first > 0 && children > 0; children = parents_of(children)) {
        const std::size_t first_parent = first - parents_of(children);
        for (std::size_t child = 0; child < children; ++child) {
            Node& parent = nodes_[first_parent + child / kChildren];
            const std::size_t slot = child % kChildren;
            parent.first_child = static_cast<std::uint32_t>(first + child - slot);
            parent.child_count = static_cast<std::uint32_t>(slot + 1);
            for (int axis = 0; axis < 3; ++axis) {
                const auto [low, high] = range_of(first + child, axis);
                parent.children[slot / kLanes][axis][0][slot % kLanes] = low;
                parent.children[slot / kLanes][axis][1][slot % kLanes] = high;
            }
        }
        first = first_parent;
    }
}

void PointIndex::find_near(const Vec3& from, const Vec3& to, double radius, std::vector<Entry>& found) const {
    found.clear();
    Search(*this, from, to, radius, found).visit(nodes_.front());
}

std::optional<std::size_t> PointIndex::find_in(const Box& box, std::span<std::uint32_t> ids) const {
    // Rounding keeps the order of coordinates, so no margin is needed.
    Boxes wanted;
    for (int axis = 0; axis < 3; ++axis) {
        wanted[axis] = {lanes_of(static_cast<float>(box.min()[axis])), lanes_of(static_cast<float>(box.max()[axis]))};
    }
    constexpr std::size_t kDeepest = 8;
    std::array<std::uint32_t, kDeepest * kChildren> pending;
    pending[0] = 0;
    std::size_t count = 0;
    for (std::size_t waiting = 1; waiting > 0;) {
        const Node& node = nodes_[pending[--waiting]];
        IntLanes bits = {1, 2, 4, 8};
        IntLanes hits{};
        for (const Boxes& boxes : node.children) {
            const auto overlap = [&](int axis) {
                return (boxes[axis][0] <= wanted[axis][1]) & (boxes[axis][1] >= wanted[axis][0]);
            };
            hits |= overlap(0) & overlap(1) & overlap(2) & bits;
            bits <<= kLanes;
        }
        for (unsigned mask = merged(hits) & ((1U << node.child_count) - 1); mask != 0; mask &= mask - 1) {
            const std::uint32_t child = node.first_child + std::countr_zero(mask);
            if (child < nodes_.size()) {
                pending[waiting++] = child;
            } else if (count == ids.size()) {
                return std::nullopt;
            } else {
                ids[count++] = entries_[child - nodes_.size()].id;
            }
        }
    }
    return count;
}

}  // namespace bspc
