#pragma once

#include <vector>

#include "loader/culler.hpp"
#include "pools.hpp"

namespace loader {

/// Groups a frame's instances by what they are drawn with, in time that follows their number.
class Batcher {
public:
    Batcher(const bmap::Map& map, const Pools& pools);

    /// Allocates only if the world holds more instances than it ever has.
    void start();
    void add(const Pools::Item& item, double distance);
    void finish(const Point& eye);

    [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
    [[nodiscard]] std::span<const DrawnInstance> instances() const { return instances_; }

private:
    /// A group is a mesh's index, times 4, plus these.
    static constexpr std::uint32_t kMirrored = 1;
    static constexpr std::uint32_t kNormalMapped = 2;

    struct Entry {
        std::uint32_t slot;
        std::uint32_t group;
    };

    const bmap::Map& map_;
    const Pools& pools_;
    std::vector<Entry> entries_;
    /// For each group, how many it has, and then where its next one goes.
    std::vector<std::uint32_t> cursors_;
    std::vector<std::uint32_t> used_groups_;
    std::vector<Batch> batches_;
    std::vector<DrawnInstance> instances_;
};

}  // namespace loader
