#pragma once

#include <map>
#include <string>
#include <string_view>

#include "formats/bmap.hpp"
#include "geometry/vector.hpp"

namespace bspc {

/// A map being filled in, with each string stored once.
class BmapBuilder {
public:
    bmap::Map map;

    bmap::Text add_text(std::string_view text) {
        auto entry = texts_.find(text);
        if (entry == texts_.end()) {
            entry = texts_.emplace(text, bmap::Text{appended_to(map.strings, [&] { map.strings += text; })}).first;
        }
        return entry->second;
    }

    /// The range that `fill` appends to the array.
    template <class Array, class Fill>
    static bmap::Range appended_to(const Array& array, const Fill& fill) {
        const std::size_t first = array.size();
        fill();
        return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(array.size() - first)};
    }

    /// Appends what `convert` makes of each item. It must not add to the same array itself.
    template <class Array, class Items, class Convert>
    static bmap::Range append(Array& array, const Items& items, const Convert& convert) {
        return appended_to(array, [&] {
            for (const auto& item : items) {
                array.push_back(convert(item));
            }
        });
    }

private:
    std::map<std::string, bmap::Text, std::less<>> texts_;
};

}  // namespace bspc
