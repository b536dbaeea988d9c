#pragma once

// Filling the flat arrays of a compiled map, whose records name each other by ranges.

#include "formats/bmap.hpp"

namespace bspc {

/// The range that `fill` appends to the array.
template <class Array, class Fill>
bmap::Range appended_to(const Array& array, const Fill& fill) {
    const std::size_t first = array.size();
    fill();
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(array.size() - first)};
}

/// Appends what `convert` makes of each item. It must not add to the same array itself.
template <class Array, class Items, class Convert>
bmap::Range append(Array& array, const Items& items, const Convert& convert) {
    return appended_to(array, [&] {
        for (const auto& item : items) {
            array.push_back(convert(item));
        }
    });
}

}  // namespace bspc
