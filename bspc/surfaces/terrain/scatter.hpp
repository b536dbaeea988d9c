#pragma once

#include <span>
#include <vector>

#include "formats/bmap_space.hpp"
#include "input/landscape.hpp"
#include "space/area_tree.hpp"
#include "surfaces/terrain/height_field.hpp"
#include "visibility/pools.hpp"

namespace bspc {

/// The space in which scattered objects may stand.
struct Clearing {
    const AreaTree* tree = nullptr;
    std::vector<Foundation> foundations;
    /// The bounds of the solids that the tree does not have, such as glass and brush entities.
    std::vector<Box> obstacles;

    /// The same for objects that stay within the box, and quicker to ask.
    [[nodiscard]] Clearing within(const Box& box) const;

    /// The box must be upright.
    [[nodiscard]] bool holds(const bmap::PlacedBox& box) const;
};

/// The most objects that the rule can put on the terrain, to which its time and memory are in proportion.
double count_places(const decl::Scatter& rule, const decl::Terrain& terrain);

/// The objects of one rule, which depend on no other. `map` has their variants.
std::vector<PoolEntry> scatter(const PlacedScatter& placed, const PlacedTerrain& terrain, const HeightField& ground,
                               const Clearing& clearing, const bmap::Map& map);

}  // namespace bspc
