#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/vector.hpp"

namespace bspc {

/// A bounding-box hierarchy over points, which finds those near a segment.
class PointIndex {
public:
    struct Entry {
        Vec3 position;
        std::uint32_t id;
    };

    explicit PointIndex(std::vector<Entry> entries);

    /// Replaces `found` by the entries within `radius` of the segment, which may be a single point.
    void find_near(const Vec3& from, const Vec3& to, double radius, std::vector<Entry>& found) const;

private:
    /// Node n has children 2n + 1 and 2n + 2, which halve its range of entries.
    struct Range {
        std::size_t node;
        std::size_t begin;
        std::size_t end;
    };

    void build(Range range);

    std::vector<Entry> entries_;
    std::vector<Box> boxes_;
};

}  // namespace bspc
