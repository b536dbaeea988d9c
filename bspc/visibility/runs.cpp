#include "visibility/visibility.hpp"

#include <algorithm>
#include <bit>

namespace bspc {
namespace {

/// The run must not start before the last one does.
void append(Runs& runs, bmap::Range run) {
    if (runs.empty() || runs.back().end() < run.first) {
        runs.push_back(run);
    } else {
        runs.back().count = std::max(runs.back().end(), run.end()) - runs.back().first;
    }
}

}  // namespace

Runs to_runs(std::span<const std::uint32_t> numbers) {
    if (numbers.empty()) {
        return {};
    }
    const auto [least, greatest] = std::ranges::minmax(numbers);
    std::vector<std::uint64_t> bits((greatest - least) / 64 + 1);
    for (const std::uint32_t number : numbers) {
        bits[(number - least) / 64] |= std::uint64_t{1} << ((number - least) % 64);
    }
    Runs runs;
    for (std::uint32_t word = 0; word < bits.size(); ++word) {
        for (std::uint64_t left = bits[word]; left != 0; left &= left - 1) {
            append(runs, {least + word * 64 + static_cast<std::uint32_t>(std::countr_zero(left)), 1});
        }
    }
    return runs;
}

Runs union_of(const Runs& a, const Runs& b) {
    Runs both;
    std::ranges::merge(a, b, std::back_inserter(both), {}, &bmap::Range::first, &bmap::Range::first);
    Runs runs;
    for (const bmap::Range run : both) {
        append(runs, run);
    }
    return runs;
}

Runs intersection_of(const Runs& a, const Runs& b) {
    Runs runs;
    for (auto i = a.begin(), j = b.begin(); i != a.end() && j != b.end(); ++(i->end() < j->end() ? i : j)) {
        const std::uint32_t first = std::max(i->first, j->first);
        if (const std::uint32_t end = std::min(i->end(), j->end()); first < end) {
            runs.push_back({first, end - first});
        }
    }
    return runs;
}

std::vector<Runs> transposed(std::span<const Runs> table) {
    std::vector<Runs> result(table.size());
    for (std::uint32_t row = 0; row < table.size(); ++row) {
        for (const bmap::Range run : table[row]) {
            for (const std::uint32_t column : run.indices()) {
                append(result[column], {row, 1});
            }
        }
    }
    return result;
}

}  // namespace bspc
