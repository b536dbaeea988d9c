#pragma once

#include <span>
#include <vector>

#include "areas/area_tree.hpp"
#include "formats/bmap_space.hpp"
#include "terrain/landscape.hpp"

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

}  // namespace bspc
