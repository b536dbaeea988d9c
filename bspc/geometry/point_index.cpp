#include "geometry/point_index.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "parallel.hpp"

namespace bspc {
namespace {

constexpr std::size_t kLeafSize = 16;
constexpr std::size_t kWorthAThread = 4096;

}  // namespace

PointIndex::PointIndex(std::vector<Entry> entries)
    : entries_(std::move(entries)), boxes_(2 * std::bit_ceil((entries_.size() + kLeafSize - 1) / kLeafSize) - 1) {
    build({0, 0, entries_.size()});
}

// Recurses to a depth of log2(size).
void PointIndex::build(Range range) {
    const auto [node, begin, end] = range;
    Box box;
    for (std::size_t i = begin; i < end; ++i) {
        box.extend(entries_[i].position);
    }
    boxes_[node] = box;
    if (end - begin <= kLeafSize) {
        return;
    }
    Eigen::Index axis = 0;
    box.sizes().maxCoeff(&axis);
    const std::size_t middle = (begin + end) / 2;
    const auto at = [this](std::size_t index) { return entries_.begin() + static_cast<std::ptrdiff_t>(index); };
    std::nth_element(at(begin), at(middle), at(end),
                     [axis](const Entry& a, const Entry& b) { return a.position[axis] < b.position[axis]; });
    const std::array<Range, 2> halves = {{{2 * node + 1, begin, middle}, {2 * node + 2, middle, end}}};
    if (end - begin > kWorthAThread) {
        for_each_index(2, [&](std::size_t half) { build(halves[half]); });
    } else {
        build(halves[0]);
        build(halves[1]);
    }
}

void PointIndex::find_near(const Vec3& from, const Vec3& to, double radius, std::vector<Entry>& found) const {
    found.clear();
    const Vec3 low = from.cwiseMin(to).array() - radius;
    const Vec3 high = from.cwiseMax(to).array() + radius;
    const auto overlaps = [&](const Vec3& min, const Vec3& max) {
        return (min - high).cwiseMax(low - max).maxCoeff() <= 0;
    };
    // A long slanted segment has a large box, so boxes are also tested against the line itself.
    const Vec3 direction = to - from;
    const Vec3 span = direction.cwiseAbs();
    const auto misses_line = [&](const Box& box) {
        const Vec3 half = (box.sizes() / 2).array() + radius;
        const Vec3 reach(half.y() * span.z() + half.z() * span.y(), half.z() * span.x() + half.x() * span.z(),
                         half.x() * span.y() + half.y() * span.x());
        return ((box.center() - from).cross(direction).cwiseAbs() - reach).maxCoeff() > 0;
    };
    const double length_squared = direction.squaredNorm();

    std::array<Range, 64> pending;
    std::size_t count = 0;
    pending[count++] = {0, 0, entries_.size()};
    while (count > 0) {
        const auto [node, begin, end] = pending[--count];
        if (end - begin <= kLeafSize) {
            for (std::size_t i = begin; i < end; ++i) {
                const Vec3& position = entries_[i].position;
                if (overlaps(position, position) &&
                    squared_distance_to_segment(position, from, to) <= radius * radius) {
                    found.push_back(entries_[i]);
                }
            }
            continue;
        }
        if (const Box& box = boxes_[node]; box.sizes().squaredNorm() < length_squared && misses_line(box)) {
            continue;
        }
        const std::size_t middle = (begin + end) / 2;
        for (const Range& child : {Range{2 * node + 2, middle, end}, Range{2 * node + 1, begin, middle}}) {
            if (overlaps(boxes_[child.node].min(), boxes_[child.node].max())) {
                pending[count++] = child;
            }
        }
    }
}

}  // namespace bspc
