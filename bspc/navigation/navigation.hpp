#pragma once

#include <vector>

#include "input/agents.hpp"
#include "input/context.hpp"
#include "navigation/tile.hpp"

namespace bspc {

struct WalkTile {
    /// In tiles from the world's origin. No edit moves this grid, so an edit changes only the tiles that it touches.
    std::array<int, 2> place{};
    /// The height of its origin.
    double base = 0;
    float cell_height = 0;
    TilePolygons floor;
};

/// Where one agent can walk.
struct WalkMesh {
    decl::Agent agent;
    float cell_size = 0;
    /// In order of place. None is empty.
    std::vector<WalkTile> tiles;
};

/// A mesh for each agent, from the map's collision, instances and open space. Throws BeyondLimit for one that is too
/// large.
std::vector<WalkMesh> build_navigation(const bmap::Map& map, const Agents& agents, Context& context);

}  // namespace bspc
