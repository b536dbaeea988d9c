#pragma once

// An edge as one number, which is quicker to sort and to hash.

#include <algorithm>
#include <cstdint>

#include "geometry/outline.hpp"

namespace bspc {

/// Edges in the order of these are in the order of their first points, and then of their second.
inline std::uint64_t key_of(std::uint32_t from, std::uint32_t to) {
    return std::uint64_t{from} << 32U | to;
}

/// The same for an edge and its opposite.
inline std::uint64_t undirected_key_of(std::uint32_t a, std::uint32_t b) {
    return key_of(std::min(a, b), std::max(a, b));
}

inline Edge edge_of(std::uint64_t key) {
    return {static_cast<std::uint32_t>(key >> 32U), static_cast<std::uint32_t>(key)};
}

}  // namespace bspc
