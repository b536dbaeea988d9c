#pragma once

// The random choices of a landscape, which are the same on every system.

#include <numeric>
#include <string_view>

#include "base/lists.hpp"
#include "input/landscape.hpp"

namespace bspc {

inline std::uint64_t mixed_with_text(std::uint64_t state, std::string_view text) {
    return std::accumulate(text.begin(), text.end(), state,
                           [](std::uint64_t sum, unsigned char letter) { return mixed(sum, letter); });
}

/// Numbers from 0 to 1 that depend on nothing but the key.
class Draws {
public:
    explicit Draws(std::uint64_t key) : key_(key) {}

    double next() { return static_cast<double>(mixed(key_, count_++) >> 11U) / 0x1p53; }
    double within(decl::Interval interval) { return interval.from + (interval.to - interval.from) * next(); }
    /// An index into a list of that size.
    std::size_t below(std::size_t size) { return static_cast<std::size_t>(next() * static_cast<double>(size)); }

private:
    std::uint64_t key_;
    std::uint64_t count_ = 0;
};

/// The index of one of the choices, each as likely as its `weight`. `draw` is from 0 to 1.
template <class Choice>
std::size_t choose(const std::vector<Choice>& choices, double draw) {
    double left = sum_of(choices, 0.0, [&](const Choice& choice) { return draw * choice.weight; });
    std::size_t index = 0;
    for (; index + 1 < choices.size() && left >= choices[index].weight; ++index) {
        left -= choices[index].weight;
    }
    return index;
}

inline bool holds(decl::Interval interval, double value) {
    return interval.from <= value && value <= interval.to;
}

}  // namespace bspc
