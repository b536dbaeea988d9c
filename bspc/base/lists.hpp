#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace bspc {

/// Stands where an index into a list is missing.
constexpr std::uint32_t kNoIndex = UINT32_MAX;

/// Sorts the items and removes the repeats.
template <class T, class Less = std::less<>>
void sort_unique(std::vector<T>& items, Less less = {}) {
    std::sort(items.begin(), items.end(), less);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Adds `term` of each item to `sum`, in order.
template <class Sum, class Items, class Term>
Sum sum_of(const Items& items, Sum sum, const Term& term) {
    for (const auto& item : items) {
        sum += std::invoke(term, item);
    }
    return sum;
}

/// Divides sorted items into the runs that have equal keys.
template <class T, class Key>
std::vector<std::span<T>> runs_of(std::span<T> items, const Key& key) {
    std::vector<std::span<T>> runs;
    for (std::size_t begin = 0, end = 0; begin < items.size(); begin = end) {
        while (end < items.size() && std::invoke(key, items[end]) == std::invoke(key, items[begin])) {
            ++end;
        }
        runs.push_back(items.subspan(begin, end - begin));
    }
    return runs;
}

/// Moves the lists' elements into one, in order.
template <class T>
std::vector<T> concatenate(std::vector<std::vector<T>> lists) {
    const std::size_t total = sum_of(lists, std::size_t{0}, [](const auto& list) { return list.size(); });
    for (std::vector<T>& list : lists) {
        if (list.size() == total) {
            return std::move(list);
        }
    }
    std::vector<T> all;
    all.reserve(total);
    for (std::vector<T>& list : lists) {
        all.insert(all.end(), std::make_move_iterator(list.begin()), std::make_move_iterator(list.end()));
    }
    return all;
}

}  // namespace bspc
