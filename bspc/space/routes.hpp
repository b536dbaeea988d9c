#pragma once

#include <functional>
#include <span>
#include <vector>

#include "space/seal.hpp"

namespace bspc {

/// A point in or on an open leaf of the seal.
struct Place {
    Vec3 point;
    NodeIndex leaf = 0;
};

struct Route {
    /// From the start on. Empty where there is no way.
    std::vector<Vec3> points;
    /// Which of the goals it ends at.
    std::size_t goal = 0;
};

/// Finds short ways through the seal's open space. They keep clear of edges where there is room, so that they show in
/// an editor.
class Router {
public:
    using Filter = std::function<bool(NodeIndex leaf)>;

    explicit Router(const Seal& seal);

    /// To the nearest of the goals or, if there are none, to the seal's bounds.
    [[nodiscard]] Route find(const Place& start, std::span<const Place> goals, const Filter& may_enter) const;

private:
    const Seal& seal_;
    std::vector<std::vector<std::uint32_t>> portals_of_;
};

/// Whether the straight line meets no solid.
bool is_clear(const Seal& seal, const Vec3& from, const Vec3& to);

double length_of(std::span<const Vec3> path);

}  // namespace bspc
