#pragma once

// Finds the keywords of a material or a stage that have no field of their own.

#include <algorithm>

#include "formats/bmap.hpp"

namespace bmap {

/// The first with that keyword, or null.
inline const Property* find_property(const Map& map, Range properties, std::string_view keyword) {
    const auto all = properties.of(map.properties);
    const auto found = std::ranges::find(all, keyword, [&](const Property& each) { return map.text(each.keyword); });
    return found != all.end() ? &*found : nullptr;
}

inline bool has_property(const Map& map, Range properties, std::string_view keyword) {
    return find_property(map, properties, keyword) != nullptr;
}

}  // namespace bmap
