#include "geometry/point_index.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "parallel.hpp"

namespace bspc {
namespace {

/// So few points are quicker to test than to put in order.
constexpr std::size_t kLeftInAnyOrder = 16;
constexpr std::size_t kWorthAThread = 2048;

/// Makes each aligned run of 2^k entries compact. Recurses to a depth of log2(size).
void arrange(std::span<PointIndex::Entry> entries) {
    if (entries.size() <= kLeftInAnyOrder) {
        return;
    }
    Box box;
    for (const PointIndex::Entry& entry : entries) {
        box.extend(entry.position);
    }
    Eigen::Index axis = 0;
    box.sizes().maxCoeff(&axis);
    const std::size_t split = std::bit_floor(entries.size() - 1);
    std::nth_element(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(split), entries.end(),
                     [axis](const auto& a, const auto& b) { return a.position[axis] < b.position[axis]; });
    if (entries.size() > kWorthAThread) {
        in_parallel([&] { arrange(entries.first(split)); }, [&] { arrange(entries.subspan(split)); });
    } else {
        arrange(entries.first(split));
        arrange(entries.subspan(split));
    }
}

std::size_t parents_of(std::size_t children) {
    return (children + kLanes - 1) / kLanes;
}

std::size_t count_nodes(std::size_t entries) {
    std::size_t total = 1;
    for (std::size_t level = parents_of(entries); level > 1; level = parents_of(level)) {
        total += level;
    }
    return total;
}

/// A segment's parameters, from 0 to 1, at which it is within reach of boxes along one axis.
class Slab {
public:
    Slab(double from, double to, double reach) : falls_(to < from ? 1 : 0) {
        constexpr double kShortest = 1e-12;
        const double sign = falls_ != 0 ? -1 : 1;
        enter_ = lanes_of(static_cast<float>(from + sign * reach));
        leave_ = lanes_of(static_cast<float>(from - sign * reach));
        rate_ = lanes_of(static_cast<float>(sign) / static_cast<float>(std::max(std::abs(to - from), kShortest)));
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

PointIndex::PointIndex(std::vector<Entry> entries) : entries_(std::move(entries)) {
    arrange(entries_);
    const FloatLanes far = lanes_of(std::numeric_limits<float>::infinity());
    nodes_.assign(count_nodes(entries_.size()), {{{{far, -far}, {far, -far}, {far, -far}}}, 0});

    const auto range_of = [this](std::size_t child, int axis) {
        if (child >= nodes_.size()) {
            const auto coordinate = static_cast<float>(entries_[child - nodes_.size()].position[axis]);
            return std::pair{coordinate, coordinate};
        }
        const auto& [low, high] = nodes_[child].bounds[axis];
        return std::pair{std::min({low[0], low[1], low[2], low[3]}), std::max({high[0], high[1], high[2], high[3]})};
    };
    std::size_t children = entries_.size();
    for (std::size_t first = nodes_.size(); first > 0 && children > 0; children = parents_of(children)) {
        const std::size_t first_parent = first - parents_of(children);
        for (std::size_t child = 0; child < children; ++child) {
            Node& parent = nodes_[first_parent + child / kLanes];
            parent.first_child = static_cast<std::uint32_t>(first + child - child % kLanes);
            for (int axis = 0; axis < 3; ++axis) {
                const auto [low, high] = range_of(first + child, axis);
                parent.bounds[axis][0][child % kLanes] = low;
                parent.bounds[axis][1][child % kLanes] = high;
            }
        }
        first = first_parent;
    }
}

void PointIndex::find_near(const Vec3& from, const Vec3& to, double radius, std::vector<Entry>& found) const {
    // Several times what rounding to floats can lose, as a share of the coordinates.
    constexpr double kFloatError = 0x1p-19;
    const double reach = radius + (1 + radius + from.cwiseAbs().cwiseMax(to.cwiseAbs()).maxCoeff()) * kFloatError;
    const Slab x(from.x(), to.x(), reach);
    const Slab y(from.y(), to.y(), reach);
    const Slab z(from.z(), to.z(), reach);

    thread_local std::vector<std::uint32_t> storage;
    storage.resize(std::max(storage.size(), nodes_.size() + entries_.size() + kLanes));
    // Breadth first, the entries come last, and no branch depends on a box.
    std::uint32_t* next = storage.data();
    std::uint32_t* end = next;
    *end++ = 0;
    const std::size_t first_entry = nodes_.size();
    for (; next != end && *next < first_entry; ++next) {
        const auto& [bounds, first_child] = nodes_[*next];
        const FloatLanes enters =
            greatest(greatest(x.enters(bounds[0]), y.enters(bounds[1])), greatest(z.enters(bounds[2]), lanes_of(0)));
        const FloatLanes leaves =
            least(least(x.leaves(bounds[0]), y.leaves(bounds[1])), least(z.leaves(bounds[2]), lanes_of(1)));
        const IntLanes hits = enters <= leaves;
        const std::uint32_t first = first_child;
        for (int lane = 0; lane < kLanes; ++lane) {
            *end = first + lane;
            end -= hits[lane];
        }
    }
    found.clear();
    for (; next != end; ++next) {
        const Entry& entry = entries_[*next - first_entry];
        if (squared_distance_to_segment(entry.position, from, to) <= radius * radius) {
            found.push_back(entry);
        }
    }
}

}  // namespace bspc
