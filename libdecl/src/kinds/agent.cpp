#include "decl/agent.hpp"

#include <fmt/core.h>

#include "kinds/kinds.hpp"
#include "kinds/statements.hpp"

namespace decl {
namespace {

/// In units.
constexpr int kLargestAgent = 4096;
/// Each tile of a navigation mesh is built with a margin as wide as the radius.
constexpr float kMostCellsInRadius = 32;

template <auto Field, int Lowest, int Highest = kLargestAgent>
void measure(Parser& parser, Agent& agent) {
    agent.*Field = number_within(parser, Lowest, Highest);
}

void cell_size(Parser& parser, Agent& agent) {
    agent.cell = number_within(parser, 0.25F, kLargestAgent);
}

void clip_kind(Parser& parser, Agent& agent) {
    static const KeywordTable<Agent::Clip> kinds{{"monster", kEvery, Agent::Clip::monster},
                                                 {"player", kEvery, Agent::Clip::player}};
    if (const auto* row = parser.choice(kinds, "kind of clip")) {
        agent.clip = row->value;
    }
}

const KeywordTable<Statement<Agent>>& agent_keywords() {
    static const KeywordTable<Statement<Agent>> table{
        {"radius", kEvery, {&measure<&Agent::radius, 1>, "radius"}},
        {"height", kEvery, {&measure<&Agent::height, 1>, "height"}},
        {"step", kEvery, {&measure<&Agent::step, 0>, "step"}},
        {"slope", kEvery, {&measure<&Agent::slope, 0, 85>, "slope"}},
        {"clip", kEvery, {&clip_kind, "kind of clip"}},
        {"cell", kEvery, {&cell_size, "size of a cell"}},
    };
    return table;
}

}  // namespace

Agent parse_agent(Parser& parser) {
    const Rule& rule = rules::kInvalidAgent;
    Agent agent{.name = parser.entry().name};
    const Setters setters = read_statements(parser, agent_keywords(), "agent keyword", rule, agent);
    require(parser, rule, setters.contains("radius"), "radius", "16");
    require(parser, rule, setters.contains("height"), "height", "56");
    if (parser.accepted() && agent.step >= agent.height) {
        parser.reject(rule, parser.entry().name_span,
                      fmt::format("this agent is {} high, but its step is {}; give it a 'step' below its height",
                                  agent.height, agent.step));
    }
    if (const float finest = agent.radius / kMostCellsInRadius;
        parser.accepted() && agent.cell && (*agent.cell < finest || *agent.cell > agent.radius)) {
        parser.reject(rules::kOutOfRange, setters.at("size of a cell").span,
                      fmt::format("with a radius of {0}, 'cell' must be from {1} to {0}, not {2}", agent.radius, finest,
                                  *agent.cell));
    }
    return agent;
}

Agent player_agent(const Dialect& dialect) {
    Agent player{.name = "player", .clip = Agent::Clip::player};
    if (kTech4.has(dialect.id)) {
        // Doom 3's pm_normalheight and pm_stepsize. The defaults are Quake's.
        player.height = 74;
        player.step = 16;
    }
    return player;
}

}  // namespace decl
