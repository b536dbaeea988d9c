#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "loader/world.hpp"

namespace bspview {

struct Camera {
    bmap::Point position{};
    /// In degrees. Yaw is counter-clockwise from +x, and a positive pitch looks down.
    double yaw = 0;
    double pitch = 0;

    /// Stops at straight up and straight down.
    void turn(double left, double down);
    /// Forward is where it looks, and up is the world's.
    void fly(double forward, double right, double up);

    bool operator==(const Camera&) const = default;
};

/// "x y z yaw pitch". The angles may be left out.
std::optional<Camera> parse_camera(std::string_view text);
std::string to_string(const Camera& camera);

/// At eye height over the player's start, or else inside the first chunk.
Camera player_start(const loader::World& world);

/// Empty if it has no such key.
std::string_view value_of(const bmap::Map& map, const bmap::Entity& entity, std::string_view key);

}  // namespace bspview
