#pragma once

#include <vector>

#include "surfaces/terrain/ground.hpp"

namespace bspc {

/// Says which boxes a terrain hides from each other.
class Hills {
public:
    /// Each box is tried in quarters, `depth` times over, so that different hills may hide different parts of it.
    Hills(const Ground& ground, int depth);

    /// True only if every line between the two passes under the ground, whatever levels of detail are drawn, and none
    /// can have got there through a hole. Takes one from `steps` for each place that it tries, and gives up when they
    /// have run out.
    [[nodiscard]] bool block_sight(const Box& first, const Box& second, std::int64_t& steps) const;

private:
    /// A rectangle in blocks from the terrain's corner, and a height above its origin.
    struct Column {
        Eigen::Array2d low;
        Eigen::Array2d high;
        double top = 0;
    };

    /// The holes of one tile: a rectangle round them, in blocks, and the least height at which a line can enter one.
    struct Opening {
        Eigen::AlignedBox2d blocks;
        double bottom = kInfinity;
    };

    void find_openings(const Ground& ground);
    [[nodiscard]] static bool may_enter(const Opening& opening, const Column& from, const Column& to);
    [[nodiscard]] Column to_column(const Box& box) const;
    [[nodiscard]] bool is_underground(const Column& column) const;
    [[nodiscard]] bool find_hill(const Column& from, const Column& to, double& share, std::int64_t& steps) const;

    Vec3 origin_;
    Eigen::Array2d block_size_;
    Eigen::Array2d end_;
    GridIndex blocks_;
    int depth_;
    float highest_;
    /// Table n has, for each block, the lowest height in the square of 2^n blocks that starts there.
    std::vector<std::vector<float>> lowest_;
    std::vector<Opening> openings_;
};

}  // namespace bspc
