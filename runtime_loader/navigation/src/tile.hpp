#pragma once

#include <DetourAlloc.h>

#include <memory>

#include "formats/bmap.hpp"

namespace navigation {

/// A tile in Detour's form, from Detour's allocator.
struct TileData {
    std::unique_ptr<unsigned char, decltype(&dtFree)> bytes{nullptr, &dtFree};
    int size = 0;
};

/// A file holds records that its reader has checked, and never Detour's own bytes, which Detour would take on trust.
TileData make_tile(const bmap::Map& map, const bmap::NavigationMesh& mesh, const bmap::NavigationTile& tile);

}  // namespace navigation
