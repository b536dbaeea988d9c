#pragma once

#include <bit>
#include <boost/container/small_vector.hpp>
#include <cstring>

#include "base/lists.hpp"

namespace bspc {

/// Scratch memory for a function that is called very often. The first `N` elements need no allocation.
template <class T, std::size_t N = 64>
using SmallVector = boost::container::small_vector<T, N>;

/// A hash table, with open addressing, of up to `most` indices into a list that the caller keeps.
class IndexTable {
public:
    explicit IndexTable(std::size_t most)
        : bits_(static_cast<unsigned>(std::bit_width(2 * most + 1))),
          slots_(std::size_t{1} << bits_, boost::container::default_init) {
        std::memset(slots_.data(), 0xFF, slots_.size() * sizeof kNoIndex);
    }

    /// The slot of the earliest index with this key that `matches`, or else a slot of kNoIndex for the caller to fill.
    template <class Matches>
    std::uint32_t& slot_for(std::uint64_t key, const Matches& matches) {
        std::size_t at = (key * 0x9E3779B97F4A7C15U) >> (64 - bits_);
        while (slots_[at] != kNoIndex && !matches(slots_[at])) {
            at = (at + 1) & (slots_.size() - 1);
        }
        return slots_[at];
    }

private:
    unsigned bits_;
    SmallVector<std::uint32_t, 256> slots_;
};

}  // namespace bspc
