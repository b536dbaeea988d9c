#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "navigation/mesh.hpp"

namespace navigation {

struct Path {
    enum class Outcome : std::uint8_t {
        found,
        no_floor_at_start,
        no_floor_at_goal,
        /// There is no way on foot. The points lead as near to the goal as the agent can get.
        cut_off,
        /// The search gave up, after 65,535 steps. The points lead toward the goal, so ask again from their end.
        too_far,
    };

    Outcome outcome = Outcome::found;
    /// Where the agent's feet go, from the start on. There is one at each turn, and wherever the floor would otherwise
    /// be more than half a step from the line. They last until the pathfinder's next search.
    std::span<const bmap::Point> points;

    explicit operator bool() const { return outcome == Outcome::found; }
};

/// Searches one mesh, with its doors as they are at the time. It takes its memory when it is made, and more only for a
/// longer path than any before. Threads may share a mesh if each has its own pathfinder and none is closing a door.
class Pathfinder {
public:
    /// The mesh must stay where it is while this is used.
    explicit Pathfinder(const Mesh& mesh);
    explicit Pathfinder(const Mesh&&) = delete;
    Pathfinder(Pathfinder&&) noexcept;
    Pathfinder& operator=(Pathfinder&&) noexcept;
    ~Pathfinder();

    /// The nearest place where the agent can stand, in any direction, if there is one within so many units.
    [[nodiscard]] std::optional<bmap::Point> nearest(const bmap::Point& point, double reach) const;

    /// Where an agent stands whose feet, middle or eye is at the point: on a floor that is at most a step above it or
    /// four heights below it, and within two radii and two cells to the side.
    [[nodiscard]] std::optional<bmap::Point> floor_at(const bmap::Point& point) const;

    /// From the floor at the first point to the floor at the second.
    [[nodiscard]] Path find_path(const bmap::Point& from, const bmap::Point& to);

private:
    class Search;

    std::unique_ptr<Search> search_;
};

}  // namespace navigation
