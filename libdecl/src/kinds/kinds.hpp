#pragma once

// The parsers of everything but materials. Each returns what the author meant; the parser holds the engine's verdict.

#include <vector>

#include "decl/agent.hpp"
#include "decl/entity_def.hpp"
#include "decl/expression.hpp"
#include "decl/model_def.hpp"
#include "decl/object.hpp"
#include "decl/settlement.hpp"
#include "decl/skin.hpp"
#include "decl/sound.hpp"
#include "decl/terrain.hpp"
#include "parse/parser.hpp"

namespace decl {

/// Unlike the others, this returns what the engine will use, since expressions are folded against it.
Table parse_table(Parser& parser);

SoundShader parse_sound(Parser& parser);
Skin parse_skin(Parser& parser);
Object parse_object(Parser& parser);
Terrain parse_terrain(Parser& parser);
Scatter parse_scatter(Parser& parser);
Road parse_road(Parser& parser);
Town parse_town(Parser& parser);
Sites parse_sites(Parser& parser);
Agent parse_agent(Parser& parser);

// These are only checked.
void parse_particle(Parser& parser);
void parse_effect(Parser& parser);

/// What a `model` declaration says itself.
struct OwnModel {
    struct Step {
        enum class Kind : std::uint8_t { mesh, skin, animation, removal };

        Kind kind;
        /// A skin's or an animation's.
        std::string name;
        std::string file;
    };

    /// Null if it has none that is declared.
    const Entry* parent = nullptr;
    std::optional<std::array<float, 3>> offset;
    std::vector<Step> steps;
};

OwnModel parse_model_def(Parser& parser);

/// Parses the model and all its ancestors. As in the engines, it is rejected if one of those is.
ModelDef resolve_model_def(Parser& parser);

/// The size of the dialect's player.
Agent player_agent(const Dialect& dialect);

struct OwnKeys {
    EntityDef definition;  ///< With nothing inherited yet.
    std::vector<Span> parent_spans;
};

OwnKeys parse_entity_def(Parser& parser);
EntityDef default_entity_def(std::string_view name);

/// Fills in the keys that a definition's ancestors have and it lacks.
void inherit(EntityDef& definition, const Entry& entry, const Catalog& catalog);

}  // namespace decl
