#pragma once

// A small game that uses every kind of asset.

#include <gmock/gmock.h>

#include "support/game_folder.hpp"
#include "support/json.hpp"

namespace bspc::testing {

using support::GameFolder;
using support::json_at;
using support::json_column;
using support::Outcome;

struct SampleMap {
    double prop_x = -100;
    double pillar_x = -200;
    bool has_portal = true;
    bool lights_the_closet = false;
    bool leaks = false;
    std::string skin = "red";

    /// Two rooms and a sealed closet, with props, a speaker, a monster and a particle emitter.
    [[nodiscard]] std::string text() const;
};

std::string plain_image(std::uint8_t red, std::uint32_t side = 8);

/// maps/a.map is a SampleMap, and maps/hills.map has terrain and scatter. What has `unused` in its name is.
support::Files sample_files();

/// The .bmap without its provenance.
std::string contents_of(const std::string& compiled);

/// How many entries a stage had to make, by the text of a --report.
int misses_of(const std::string& report, const std::string& stage);

}  // namespace bspc::testing
