#pragma once

// What the reader's checks of references share.

#include <algorithm>
#include <utility>

#include "bmap/container.hpp"

namespace bmap {

inline void require(bool condition, const char* fault) {
    if (!condition) {
        throw Damaged(fault);
    }
}

template <class Array>
bool within(Range range, const Array& array) {
    return range.first <= array.size() && range.count <= array.size() - range.first;
}

/// An index that may also be -1.
template <class Array>
bool within_or_none(std::int32_t index, const Array& array) {
    return index == -1 || (index >= 0 && static_cast<std::size_t>(index) < array.size());
}

/// Ranges that each start where the last one ended share nothing, which bounds the time that it takes to walk them.
template <class Array>
bool takes_next(Range range, const Array& array, std::size_t& next) {
    return within(range, array) && range.first == std::exchange(next, range.end());
}

template <class Indices>
bool all_below(const Indices& indices, std::size_t limit) {
    return std::ranges::all_of(indices, [&](std::size_t index) { return index < limit; });
}

/// Meshes, objects, shapes, pools and instances.
void check_objects(const Map& map);

/// Skeletons, weights and clips. The objects must have been checked.
void check_animation(const Map& map);

/// Bodies, their volumes and triangles, and all that names them.
void check_collision(const Map& map);

/// Terrains, their holes, tiles and layers, and all that names them.
void check_terrains(const Map& map);

/// Navigation meshes and all that they hold.
void check_navigation(const Map& map);

/// Roads, towns and plots.
void check_settlement(const Map& map);

/// The lightmap and the probes.
void check_baked_light(const Map& map);

/// Textures, their levels, and all that names them. The levels must fill so many bytes.
void check_textures(const Map& map, std::uint64_t texel_bytes);

}  // namespace bmap
