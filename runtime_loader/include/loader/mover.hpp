#pragma once

// Moves a character through a level: it slides along walls, climbs steps and keeps to the floor.

#include <optional>

#include "loader/collision.hpp"

namespace loader {

/// The defaults are those of a Quake player.
struct Mover {
    /// A box or a capsule.
    Shape shape = Shape::box({16, 16, 28});
    Filter filter{.mask = kStopsPlayers};
    /// In units: the highest ledge that it walks up, and the deepest that it walks down without falling.
    double step_height = 18;
    /// The least z of the normal of a floor that it can stand on. 0.7 is a slope of just over 45 degrees.
    double least_floor_normal = 0.7;
    /// In units a second squared, downward. With 0, as for swimming or a ladder, it does not keep to the floor.
    double gravity = 800;
};

struct Motion {
    /// Of the shape's middle.
    bmap::Point position{};
    /// In units a second. The game sets x and y to walk, and a positive z to jump. On a floor, z comes back as 0.
    bmap::Point velocity{};
    /// What it stands on. Nothing while it is in the air, or on a slope that is too steep.
    std::optional<Trace> floor;
    /// It is inside something, such as a door that has closed on it, with no room within a step's height. It stays put.
    bool is_stuck = false;
};

/// The motion after so many seconds. Only the position and the velocity are read. Unless the result is stuck, the shape
/// is clear of all that the filter meets. It allocates nothing, and is as safe on several threads as a trace.
[[nodiscard]] Motion advance(const Collision& collision, const Mover& mover, const Motion& motion, double seconds);

}  // namespace loader
