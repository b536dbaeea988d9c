#include "input/agents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "decl/spelling.hpp"
#include "decl/text.hpp"
#include "formats/bmap_navigation.hpp"
#include "input/entity_classes.hpp"
#include "input/entity_keys.hpp"

namespace bspc {
namespace {

constexpr std::string_view kAgentsKey = "agents";
constexpr std::string_view kObstacleKey = "obstacle";

/// Keys, and how the values start that make a door: in the Quakes and Doom 3, and then in The Dark Mod.
constexpr std::array<std::array<std::string_view, 2>, 4> kDoorKeys{{
    {"classname", "func_door"},
    {"spawnclass", "idDoor"},
    {"classname", "atdm:mover_door"},
    {"spawnclass", "CFrobDoor"},
}};

constexpr std::array<std::pair<std::string_view, Obstacle>, 3> kObstacleWords{{
    {"fixed", Obstacle::fixed},
    {"door", Obstacle::door},
    {"none", Obstacle::none},
}};

std::optional<Obstacle> obstacle_of(const formats::Map& map, int entity, EntityClasses& classes, Faults& faults) {
    const EntityKeys keys(map, entity, nullptr, classes.find(EntityKeys(map, entity).text("classname")));
    if (const std::string word = decl::to_lower(keys.text(kObstacleKey)); !word.empty()) {
        for (const auto& [name, obstacle] : kObstacleWords) {
            if (name == word) {
                return obstacle;
            }
        }
        faults.report(rules::kInvalidKey, entity, kObstacleKey,
                      fmt::format("'{}' must be fixed, door or none, so '{}' is ignored", kObstacleKey, word));
    }
    const bool is_door = std::ranges::any_of(
        kDoorKeys, [&](const auto& row) { return decl::starts_with_ignoring_case(keys.text(row[0]), row[1]); });
    if (is_door) {
        return Obstacle::door_unless_flat;
    }
    // Lifts and buttons are mobile, but belong to the building. A train is drawn anywhere, and moved to its track.
    const formats::MapEntity& own = map.entities[entity];
    const bool is_built_in = own.has_primitives() && !keys.is_a("func_train");
    return is_built_in ? std::optional(Obstacle::fixed) : std::nullopt;
}

/// Returns whether every one of the names is a sound agent's. `asker` says where they were given.
bool add_agents(std::vector<decl::Agent>& agents, std::string names, std::string_view asker,
                const decl::Library& library, Faults& faults) {
    bool are_sound = true;
    const auto fail = [&](const std::string& name, const std::string& reason) {
        faults.report(rules::kBadAgent, 0, kAgentsKey, fmt::format("{} names the agent '{}', {}", asker, name, reason));
        are_sound = false;
    };
    std::ranges::replace(names, ',', ' ');
    std::istringstream words(names);
    for (std::string name; words >> name;) {
        const auto [status, agent, causes] = library.agent(name);
        if (status == decl::Status::broken) {
            fail(name, "which has an error in its declaration");
            faults.explain_with(causes);
        } else if (status == decl::Status::undeclared) {
            const std::optional<std::string> meant = library.nearest_name(decl::DeclType::agent, name);
            fail(name, "which is not declared" +
                           (meant ? decl::did_you_mean(meant) : "; declare it in def/*.agent, or name 'player'"));
        } else if (std::ranges::count(agents, agent.name, &decl::Agent::name) == 0) {
            agents.push_back(agent);
        }
        if (agents.size() > bmap::kMostNavigationMeshes) {
            fail(name, fmt::format("but the limit is {} agents", bmap::kMostNavigationMeshes));
            break;
        }
    }
    return are_sound;
}

}  // namespace

std::optional<Agents> read_agents(const formats::Map& map, std::string_view more, const decl::Library& library,
                                  Faults& faults) {
    Agents agents;
    if (!add_agents(agents.list, std::string(EntityKeys(map, 0).text(kAgentsKey)), "worldspawn", library, faults) ||
        !add_agents(agents.list, std::string(more), "the option 'agents'", library, faults)) {
        return std::nullopt;
    }
    EntityClasses classes(library);
    for (int entity = 1; !agents.list.empty() && entity < std::ssize(map.entities); ++entity) {
        if (const std::optional<Obstacle> obstacle = obstacle_of(map, entity, classes, faults)) {
            agents.obstacles.emplace(entity, *obstacle);
        }
    }
    return agents;
}

}  // namespace bspc
