#pragma once

#include "input/agents.hpp"
#include "input/context.hpp"
#include "input/landscape.hpp"
#include "input/settlement_plan.hpp"

namespace bspc {

/// A map with all that it names looked up and loaded. The later stages need no declaration, and no file but images.
struct MapSource {
    /// It must outlive this.
    const Input* input = nullptr;
    ModelSources models;
    Scene scene;
    Landscape landscape;
    Materials materials;
    std::vector<Seed> seeds;
    Agents agents;
    /// One for each of the landscape's terrains.
    std::vector<SettlementPlan> settlement_plans;

    [[nodiscard]] const formats::Map& map() const { return input->map(); }
};

/// Returns nothing where a terrain or an agent is at fault.
std::optional<MapSource> read_source(const Input& input, Context& context);

/// An entity that the game will see.
struct GameEntity {
    int number = 0;
    /// Null if it places no object.
    const PlacedObject* object = nullptr;
    bmap::Placement placement;
    /// Without its entity, its material and its beams.
    std::optional<bmap::Light> light;
};

/// The light that an entity at that place makes, without its entity, its material and its beams.
bmap::Light read_light(const EntityKeys& keys, int entity, const bmap::Placement& placement, Faults& faults);

/// In the map's order. Leaves out the entities of which an instance says all.
std::vector<GameEntity> read_game_entities(const MapSource& source, Context& context);

/// The entityDef of each of their classes that has one, less the keys that are for an editor. Each has the name that
/// the entities give it, in lower case.
std::vector<decl::EntityDef> read_entity_classes(std::span<const GameEntity> entities, const MapSource& source,
                                                 const Context& context);

}  // namespace bspc
