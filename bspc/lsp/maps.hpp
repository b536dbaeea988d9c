#pragma once

// What the server knows of a map's text.

#include <optional>
#include <vector>

#include "formats/map.hpp"
#include "lsp/live_game.hpp"

namespace bspc::lsp {

struct MapText {
    explicit MapText(decl::Source text);

    [[nodiscard]] const decl::Source& source() const { return parsed ? parsed->source : *unparsed; }

    decl::Diagnostics faults_of_syntax;
    std::optional<formats::Map> parsed;
    std::optional<decl::Source> unparsed;  ///< The text, if it has a syntax error.
};

/// The faults of its syntax and its entities, and those of `compiled` that are in this map.
std::vector<decl::Diagnostic> faults_of_map(const MapText& map, const LiveGame& game,
                                            std::span<const decl::Diagnostic> compiled);

/// Removes the faults that have the same place and rule as one of the others.
void remove_those_among(std::span<const decl::Diagnostic> others, std::vector<decl::Diagnostic>& faults);

/// Every name that the map writes.
std::vector<decl::Mention> mentions_in_map(const MapText& map, const LiveGame& game);

/// The mentions that hold this offset or end at it, with the game's description of a key or a class there.
std::vector<decl::Mention> mentions_in_map_at(const MapText& map, const LiveGame& game, std::size_t offset);

/// The name of a choice of declarations or of images is the folder that the map leaves out of their names, if any.
decl::Expected expected_in_map(const MapText& map, const LiveGame& game, std::size_t offset);

/// Each under its name, or else its class.
std::vector<decl::Symbol> entities_in_map(const MapText& map);

}  // namespace bspc::lsp
