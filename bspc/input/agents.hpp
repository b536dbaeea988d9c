#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "decl/library.hpp"
#include "input/faults.hpp"

namespace bspc {

/// What an entity's shape is to an agent.
enum class Obstacle : std::uint8_t {
    /// It is walked on and round, where it stands.
    fixed,
    /// It is walked through, until the game closes it.
    door,
    /// A door by its class. One that lies flat is a lift, a bridge or a hatch, and counts as fixed.
    door_unless_flat,
    none,
};

struct Agents {
    /// The map's, and then the options'.
    std::vector<decl::Agent> list;
    /// By entity. One that is not here is fixed, unless its object is mobile.
    std::map<int, Obstacle> obstacles;
};

/// Those that worldspawn's `agents` key names, and `more`. Returns nothing, with an error, if one cannot be had.
std::optional<Agents> read_agents(const formats::Map& map, std::string_view more, const decl::Library& library,
                                  Faults& faults);

}  // namespace bspc
