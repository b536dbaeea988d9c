#pragma once

#include <optional>
#include <string>
#include <vector>

#include "decl/settlement.hpp"
#include "input/landscape.hpp"

namespace bspc {

/// A town declaration, with its buildings among the scene's objects.
struct TownKind {
    decl::Town declaration;
    /// For each of its buildings, an index into Scene::variants.
    std::vector<std::uint32_t> variants;
};

/// Where a town is to grow.
struct TownSite {
    /// Its misc_town, or the misc_terrain whose rule found it.
    int entity = 0;
    /// The key at which its faults are reported.
    std::string key;
    std::string name;
    TownKind kind;
    Vec2 centre = Vec2::Zero();
    /// All its random numbers follow from this.
    std::uint64_t seed = 0;
};

struct SiteRule {
    /// The key of the misc_terrain that names it.
    std::string key;
    decl::Sites declaration;
    /// For each of the declaration's resources and towns.
    std::vector<Pattern> resources;
    std::vector<TownKind> kinds;
};

struct Waypoint {
    int entity = 0;
    std::string name;
    Vec2 position = Vec2::Zero();
};

/// A level deck that the builder has made, and that roads may use.
struct Bridge {
    int entity = 0;
    /// It is crossed along its own x axis, at its origin's height.
    Foundation deck;
};

/// What a map's entities ask to have built on one terrain.
struct SettlementPlan {
    decl::Road road;
    Pattern painted_cost;
    std::vector<TownSite> towns;
    std::vector<SiteRule> site_rules;
    std::vector<Waypoint> waypoints;
    std::vector<Bridge> bridges;

    [[nodiscard]] bool is_empty() const { return towns.empty() && site_rules.empty() && waypoints.empty(); }
};

/// Whether any of these entities asks for a town or a road.
bool asks_for_roads(const formats::Map& map, std::span<const int> entities);

/// One for each of the landscape's terrains. Adds the towns' buildings to the scene. Nothing if a declaration cannot be
/// used, which is an error.
std::optional<std::vector<SettlementPlan>> read_settlement_plans(const formats::Map& map, const ModelSources& sources,
                                                                 const Landscape& landscape,
                                                                 const decl::Library& library,
                                                                 const formats::GameFiles* files, Scene& scene,
                                                                 Faults& faults);

}  // namespace bspc
