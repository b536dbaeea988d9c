#pragma once

#include <optional>
#include <span>
#include <vector>

#include "geometry/outline.hpp"
#include "geometry/point_index.hpp"

namespace bspc {

/// Finds the points that touch the edges of one flat region. Most regions have few points by them, and those are
/// gathered once and tried four at a time, which is several times as quick as a search of the index for each edge.
class NearbyPoints {
public:
    /// Of the outline's own points.
    NearbyPoints(const Outline& outline, std::span<const Vec3> points, const Vec3& normal, double radius);
    /// Of the indexed points, whose ids are their places in `points`.
    NearbyPoints(const Outline& outline, std::span<const Vec3> points, const Vec3& normal, double radius,
                 const PointIndex& index);
    NearbyPoints(const NearbyPoints&) = delete;
    NearbyPoints& operator=(const NearbyPoints&) = delete;

    /// The points within the radius of the edge, but for its ends, in no order and perhaps more than once. Each end
    /// must be within the radius of the outline. The list holds until the next call.
    std::span<const std::uint32_t> touching(Edge edge);

private:
    static constexpr std::size_t kMostGathered = 128;

    /// Four gathered points, with their offsets from the very first along each of the two axes.
    struct Group {
        FloatLanes x;
        FloatLanes y;
        IntLanes ids;
    };

    [[nodiscard]] std::array<float, 2> offset_of(std::uint32_t id) const;
    void gather(std::size_t count);
    void search_gathered(Edge edge);

    std::span<const Vec3> points_;
    /// The two axes along which the region is widest. A point that touches an edge does so in their plane too.
    std::array<int, 2> axes_;
    double radius_;
    /// Null where the points are gathered.
    const PointIndex* index_ = nullptr;
    std::optional<PointIndex> own_index_;

    std::size_t count_ = 0;
    std::array<std::uint32_t, kMostGathered> ids_;
    std::array<Group, kMostGathered / kLanes> groups_;
    /// The radius, and what floats may lose of the offsets.
    float reach_ = 0;

    std::vector<PointIndex::Entry> entries_;
    std::vector<std::uint32_t> found_;
};

}  // namespace bspc
