#pragma once

// Maps with terrain.

#include "bspc/support/prop_game.hpp"

namespace bspc::testing {

/// A room of that half-width about the terrain `land`, which is entity 1 and lies at the origin.
inline TestMap outdoors(double half_width, Keys keys = {}, const std::string& walls = kWall) {
    keys.insert(keys.end(), {{"classname", "misc_terrain"}, {"terrain", "land"}});
    TestMap map;
    map.add_room({-half_width, -half_width, -64}, {half_width, half_width, half_width}, walls);
    return map.add(TestEntity{std::move(keys), Vec3::Zero()});
}

inline TestEntity foundation(const Vec3& origin, const std::string& size, const std::string& angle = "0") {
    return {{{"classname", "misc_foundation"}, {"size", size}, {"angle", angle}}, origin};
}

inline TestEntity hole(const Vec3& origin, const std::string& size, const std::string& angle = "0") {
    return {{{"classname", "misc_hole"}, {"size", size}, {"angle", angle}}, origin};
}

/// Walls and a roof round 200 x 200 units, from under the ground to `top`, with a portal in place of the west wall.
inline TestMap& add_hut(TestMap& map, double x, double y, double top) {
    return map.add(box({x, y - 16, -64}, {x + 216, y, top}))
        .add(box({x, y + 200, -64}, {x + 216, y + 216, top}))
        .add(box({x + 200, y, -64}, {x + 216, y + 200, top}))
        .add(box({x, y, top - 16}, {x + 200, y + 200, top}))
        .add(portal({x + 4, y, -64}, {x + 8, y + 200, top - 16}));
}

}  // namespace bspc::testing
