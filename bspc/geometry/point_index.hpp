#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "geometry/lanes.hpp"
#include "geometry/vector.hpp"

namespace bspc {

/// A hierarchy of boxes over points, sixteen to a node, which finds those near a segment. The boxes are in floats and
/// only rule points out, so the answer is that of doubles.
class PointIndex {
public:
    struct Entry {
        Vec3 position;
        std::uint32_t id;
    };

    explicit PointIndex(std::vector<Entry> entries);

    /// Replaces `found` by the entries within `radius` of the segment, which may be a single point.
    void find_near(const Vec3& from, const Vec3& to, double radius, std::vector<Entry>& found) const;

    /// Puts the ids of the entries in the box, and of any that are all but in it, at the start of `ids`. Returns their
    /// number, or nothing if there is no room for them.
    [[nodiscard]] std::optional<std::size_t> find_in(const Box& box, std::span<std::uint32_t> ids) const;

private:
    static constexpr std::size_t kChildren = 16;

    /// By axis, the least coordinates of four boxes and their greatest.
    using Boxes = std::array<std::array<FloatLanes, 2>, 3>;

    struct Node {
        std::array<Boxes, kChildren / kLanes> children;
        /// The entries are numbered on from the last node.
        std::uint32_t first_child;
        std::uint32_t child_count;
    };

    class Search;

    /// Neighbours in space are neighbours here.
    std::vector<Entry> entries_;
    /// One level after another, from the root.
    std::vector<Node> nodes_;
};

struct Welded {
    /// Each is one of the input points, and no two are within the radius of each other.
    std::vector<Vec3> points;
    /// For each input point, the index of the one that stands for it, at most the radius away.
    std::vector<std::uint32_t> index_of;
};

/// Merges clusters of near points. The result does not depend on the order of the input, or on any grid.
Welded weld(std::span<const Vec3> points, double radius);

}  // namespace bspc
