#include "geometry/nearby_points.hpp"

#include <algorithm>
#include <bit>

#include "geometry/tolerances.hpp"

namespace bspc {

NearbyPoints::NearbyPoints(const Outline& outline, std::span<const Vec3> points, const Vec3& normal, double radius)
    : points_(points), normal_(normal), radius_(radius) {
    if (outline.size() <= kMostGathered) {
        std::ranges::transform(outline, ids_.begin(), &Edge::from);
        gather(outline.size());
        return;
    }
    std::vector<PointIndex::Entry> entries;
    entries.reserve(outline.size());
    for (const Edge& edge : outline) {
        entries.push_back({points[edge.from], edge.from});
    }
    index_ = &own_index_.emplace(std::move(entries));
}

NearbyPoints::NearbyPoints(const Outline& outline, std::span<const Vec3> points, const Vec3& normal, double radius,
                           const PointIndex& index)
    : points_(points), normal_(normal), radius_(radius), index_(&index) {
    if (outline.empty() || outline.size() > kMostGathered) {
        return;
    }
    const Box box = bounds_of_all(outline, [&](const Edge& edge) -> const Vec3& { return points[edge.from]; });
    if (const std::optional<std::size_t> count = index.find_in(padded(box, 2 * radius + kRounding), ids_)) {
        index_ = nullptr;
        gather(*count);
    }
}

void NearbyPoints::gather(std::size_t count) {
    count_ = count;
    float furthest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        std::array<FloatLanes, 3>& group = offsets_[i / kLanes];
        if (i % kLanes == 0) {
            group = {};
        }
        for (int axis = 0; axis < 3; ++axis) {
            const auto offset = static_cast<float>(points_[ids_[i]][axis] - points_[ids_[0]][axis]);
            group[axis][i % kLanes] = offset;
            furthest = std::max(furthest, std::abs(offset));
        }
    }
    reach_ = radius_ + (radius_ + furthest) * 4 * kFloatError;
}

void NearbyPoints::search_gathered(Edge edge) {
    const Vec3& from = points_[edge.from];
    const Vec3& to = points_[edge.to];
    const Vec3 along = to - from;
    const Vec3 across = normal_.cross(along);
    const Vec3 middle = (from + to) / 2 - points_[ids_[0]];
    const double length = along.norm();
    const auto lanes = [](double value) { return lanes_of(static_cast<float>(value)); };
    const auto is_within = [&](const std::array<FloatLanes, 3>& group, const Vec3& direction, double limit) {
        const FloatLanes distance = group[0] * lanes(direction.x()) + group[1] * lanes(direction.y()) +
                                    group[2] * lanes(direction.z()) - lanes(middle.dot(direction));
        return greatest(distance, -distance) <= lanes(limit * length);
    };
    constexpr std::size_t kInAMask = 16;
    for (std::size_t first = 0; first < count_; first += kInAMask) {
        const std::size_t end = std::min(count_, first + kInAMask);
        IntLanes bits = {1, 2, 4, 8};
        IntLanes hits{};
        for (std::size_t at = first; at < end; at += kLanes, bits <<= kLanes) {
            const std::array<FloatLanes, 3>& group = offsets_[at / kLanes];
            hits |= is_within(group, across, reach_) & is_within(group, along, length / 2 + reach_) & bits;
        }
        for (unsigned mask = merged(hits) & ((1U << (end - first)) - 1); mask != 0; mask &= mask - 1) {
            const std::uint32_t id = ids_[first + std::countr_zero(mask)];
            if (id != edge.from && id != edge.to &&
                squared_distance_to_segment(points_[id], from, to) <= radius_ * radius_) {
                found_.push_back(id);
            }
        }
    }
}

std::span<const std::uint32_t> NearbyPoints::touching(Edge edge) {
    found_.clear();
    if (index_ != nullptr) {
        index_->find_near(points_[edge.from], points_[edge.to], radius_, entries_);
        for (const PointIndex::Entry& entry : entries_) {
            if (entry.id != edge.from && entry.id != edge.to) {
                found_.push_back(entry.id);
            }
        }
    } else if (count_ > 0) {
        search_gathered(edge);
    }
    return found_;
}

}  // namespace bspc
