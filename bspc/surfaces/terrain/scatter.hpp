#pragma once

#include <span>
#include <vector>

#include "formats/bmap_space.hpp"
#include "input/landscape.hpp"
#include "space/area_tree.hpp"
#include "surfaces/level.hpp"
#include "surfaces/terrain/height_field.hpp"

namespace bspc {

/// The space in which scattered objects may stand.
struct Clearing {
    const AreaTree* tree = nullptr;
    std::vector<Foundation> foundations;
    /// The bounds of the solids that the tree does not have, such as glass and brush entities.
    std::vector<Box> obstacles;

    /// A copy with only the foundations and obstacles near the box, which makes holds() quicker there.
    [[nodiscard]] Clearing within(const Box& box) const;

    /// Whether the box, which must be upright, is clear of all solids and foundations.
    [[nodiscard]] bool holds(const bmap::PlacedBox& box) const;
};

/// The objects of all the scatter rules. `map` has the objects and their variants, and `placed` are the entities' own.
std::vector<PoolEntry> scatter_objects(const bmap::Map& map, const Level& level, std::span<const PoolEntry> placed,
                                       Context& context);

}  // namespace bspc
