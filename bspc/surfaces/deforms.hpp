#pragma once

// What a material whose vertices the renderer moves needs of its surfaces.

#include "surfaces/sheet.hpp"

namespace bspc {

/// Cuts the sheets of each deformed material that has a `tessSize` along a grid of that size, so that its waves have
/// vertices to move.
std::vector<Sheet> cut_for_waves(std::vector<Sheet> sheets, const Materials& materials);

/// In units: how far outside its vertices' bounds a surface with this material may be drawn.
double deform_reach(const MaterialTraits& material, double longest_edge);

/// The longest edge of triangles whose corners are `corner(0)` to `corner(count - 1)`.
template <class Corner>
double longest_edge_of(std::size_t count, const Corner& corner) {
    double longest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        longest = std::max(longest, (corner(i) - corner(i - i % 3 + (i + 1) % 3)).norm());
    }
    return longest;
}

}  // namespace bspc
