#pragma once

// The three things that `bspc assets` does with what some maps use.

#include "assets/asset_graph.hpp"
#include "cli/pipeline/map_operands.hpp"

namespace bspc::cli {

struct Survey {
    const Settings& settings;
    const formats::GameFiles& game;
    std::span<const MapOperand> maps;
    const AssetGraph& graph;
    std::span<const Asset> used;
    bool as_json = false;
};

void list_assets(const Survey& survey, Invocation& invocation);
void list_orphans(const Survey& survey, Invocation& invocation);
void pack_assets(const Survey& survey, Invocation& invocation);

}  // namespace bspc::cli
