#pragma once

#include "bspc/support/prop_game.hpp"
#include "navigation/pathfinder.hpp"

namespace bspc::testing {

inline constexpr bmap::Point kWestRoom{-128, 96, 24};
inline constexpr bmap::Point kEastRoom{128, 96, 24};

/// A brush entity that fills the doorway of two_rooms().
inline TestEntity door(const std::string& name = "door", Keys keys = {{"classname", "func_door"}}) {
    keys.insert(keys.end(), {{"name", name}, {"model", name}});
    return {keys, std::nullopt, {box({4, -32, 0}, {12, 32, 96})}};
}

/// A map compiled for one agent, ready to be searched.
struct Walk {
    explicit Walk(bmap::Map compiled, const std::string& agent = "")
        : map(std::move(compiled)), mesh(navigation::open(map, agent).mesh.value()), finder(mesh) {}

    explicit Walk(const TestMap& level, const std::string& agent = "player", const std::string& declarations = "")
        : Walk(PropGame(declarations).compile(level, {.agents = agent}).map) {}

    bool reaches(const bmap::Point& from = kWestRoom, const bmap::Point& to = kEastRoom) {
        return static_cast<bool>(finder.find_path(from, to));
    }

    bmap::Map map;
    navigation::Mesh mesh;
    navigation::Pathfinder finder;
};

}  // namespace bspc::testing
