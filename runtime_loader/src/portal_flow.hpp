#pragma once

#include <span>
#include <vector>

#include "frustum.hpp"
#include "loader/world.hpp"

namespace loader {

/// Finds the part of the picture in which each area can show. An area has one rectangle, which grows to hold every way
/// of seeing into it, so the work does not follow the number of paths.
class PortalFlow {
public:
    explicit PortalFlow(const World& world);

    void run(const View& view, const bmap::Leaf& eye);

    [[nodiscard]] std::span<const std::uint32_t> areas() const { return reached_; }
    [[nodiscard]] const Rectangle& rectangle_of(std::uint32_t area) const { return rectangles_[area]; }

private:
    void show(std::uint32_t area, const Rectangle& part);

    const World& world_;
    std::vector<Rectangle> rectangles_;
    std::vector<std::uint32_t> reached_;
    /// The areas whose rectangles have grown since they were last passed on.
    std::vector<std::uint32_t> pending_;
    std::vector<std::uint32_t> passing_;
    std::vector<bool> is_pending_;
};

}  // namespace loader
