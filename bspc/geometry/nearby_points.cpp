#include "geometry/nearby_points.hpp"

#include <algorithm>
#include <bit>

#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

std::array<int, 2> axes_across(const Vec3& normal) {
    int axis = 0;
    normal.cwiseAbs().maxCoeff(&axis);
    return {axis == 0 ? 1 : 0, axis == 2 ? 1 : 2};
}

FloatLanes magnitude(FloatLanes lanes) {
    return std::bit_cast<FloatLanes>(std::bit_cast<IntLanes>(lanes) & INT32_MAX);
}

}  // namespace

NearbyPoints::NearbyPoints(const Outline& outline, std::span<const Vec3> points, const Vec3& normal, double radius)
    : points_(points), axes_(axes_across(normal)), radius_(radius) {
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
    : points_(points), axes_(axes_across(normal)), radius_(radius), index_(&index) {
    if (outline.empty() || outline.size() > kMostGathered) {
        return;
    }
    const Box box = bounds_of_all(outline, [&](const Edge& edge) -> const Vec3& { return points[edge.from]; });
    if (const std::optional<std::size_t> count = index.find_in(padded(box, 2 * radius + kRounding), ids_)) {
        index_ = nullptr;
        gather(*count);
    }
}

inline std::array<float, 2> NearbyPoints::offset_of(std::uint32_t id) const {
    const auto along = [&](int axis) { return static_cast<float>(points_[id][axis] - points_[ids_[0]][axis]); };
    return {along(axes_[0]), along(axes_[1])};
}

void NearbyPoints::gather(std::size_t count) {
    count_ = count;
    float furthest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        Group& group = groups_[i / kLanes];
        if (i % kLanes == 0) {
            group = Group{};
        }
        const auto [x, y] = offset_of(ids_[i]);
        group.x[i % kLanes] = x;
        group.y[i % kLanes] = y;
        group.ids[i % kLanes] = static_cast<std::int32_t>(ids_[i]);
        furthest = std::max({furthest, std::abs(x), std::abs(y)});
    }
    reach_ = static_cast<float>(radius_ + (radius_ + furthest) * 4 * kFloatError);
}

void NearbyPoints::search_gathered(Edge edge) {
    const auto [from_x, from_y] = offset_of(edge.from);
    const auto [to_x, to_y] = offset_of(edge.to);
    const float step_x = to_x - from_x;
    const float step_y = to_y - from_y;
    const float middle_x = (from_x + to_x) / 2;
    const float middle_y = (from_y + to_y) / 2;
    // Distances along the edge and across it are both times its length, for which this sum is near enough.
    const float most_across = reach_ * (std::abs(step_x) + std::abs(step_y));
    const float most_along = most_across + (step_x * step_x + step_y * step_y) / 2;
    constexpr std::size_t kInAMask = 16;
    for (std::size_t first = 0; first < count_; first += kInAMask) {
        const std::size_t end = std::min(count_, first + kInAMask);
        IntLanes bits = {1, 2, 4, 8};
        IntLanes hits{};
        for (std::size_t at = first; at < end; at += kLanes, bits <<= kLanes) {
            const Group& group = groups_[at / kLanes];
            const FloatLanes x = group.x - middle_x;
            const FloatLanes y = group.y - middle_y;
            hits |= (magnitude(x * step_y - y * step_x) <= most_across) &
                    (magnitude(x * step_x + y * step_y) <= most_along) &
                    (group.ids != static_cast<std::int32_t>(edge.from)) &
                    (group.ids != static_cast<std::int32_t>(edge.to)) & bits;
        }
        for (unsigned mask = merged(hits) & ((1U << (end - first)) - 1); mask != 0; mask &= mask - 1) {
            const std::uint32_t id = ids_[first + std::countr_zero(mask)];
            if (squared_distance_to_segment(points_[id], points_[edge.from], points_[edge.to]) <= radius_ * radius_) {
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
