#include "towns/banks.hpp"

#include <algorithm>
#include <queue>

namespace bspc::towns {
namespace {

/// How far the ground is moved at a point, and the point's offset.
using Shift = std::pair<float, std::uint32_t>;

bool is_by_hole(const HeightField& field, const GridIndex& point) {
    const auto is_hole = [&](int x, int y) {
        return field.is_hole((point - GridIndex(x, y)).array().max(0).min(field.cells().array() - 1));
    };
    return is_hole(0, 0) || is_hole(1, 0) || is_hole(0, 1) || is_hole(1, 1);
}

/// Moves the ground round each seed the same way, by less and less. Where several reach, the greatest counts.
void spread_shifts(HeightField& field, std::vector<Shift> seeds, float sign, double bank) {
    std::vector<float> shifts(field.heights.size());
    std::priority_queue<Shift> queue({}, std::move(seeds));
    const std::uint32_t row = field.grid.cells[0] + 1;
    while (!queue.empty()) {
        const auto [shift, offset] = queue.top();
        queue.pop();
        if (shift < shifts[offset]) {
            continue;
        }
        if (field.exact[offset] == Exact::never) {
            field.heights[offset] += sign * shift;
        }
        for (int neighbour = 0; neighbour < 9; ++neighbour) {
            const GridIndex step(neighbour % 3 - 1, neighbour / 3 - 1);
            const GridIndex next = GridIndex(static_cast<int>(offset % row), static_cast<int>(offset / row)) + step;
            if ((next.array() < 0 || next.array() > field.cells().array()).any()) {
                continue;
            }
            const auto other = static_cast<std::uint32_t>(field.offset_of(next));
            const auto left =
                static_cast<float>(shift - bank * step.cast<double>().cwiseProduct(field.cell_size()).norm());
            if (left > shifts[other] && field.exact[other] == Exact::never && !is_by_hole(field, next)) {
                shifts[other] = left;
                queue.emplace(left, other);
            }
        }
    }
}

}  // namespace

void cut_into(HeightField& field, const Elevations& elevations, double bank) {
    std::vector<Shift> raised;
    std::vector<Shift> lowered;
    for (const auto& [offset, elevation] : elevations) {
        const float shift = elevation.height - field.heights[offset];
        if (field.exact[offset] != Exact::always && (!elevation.is_spanned || shift <= 0)) {
            (shift > 0 ? raised : lowered).emplace_back(std::abs(shift), offset);
            field.heights[offset] = elevation.height;
            field.exact[offset] = Exact::nearby;
        }
    }
    spread_shifts(field, std::move(raised), 1, bank);
    spread_shifts(field, std::move(lowered), -1, bank);
    // No embankment may rise through a deck.
    for (const auto& [offset, elevation] : elevations) {
        if (elevation.is_spanned && field.exact[offset] == Exact::never) {
            field.heights[offset] = std::min(field.heights[offset], elevation.height);
            field.exact[offset] = Exact::nearby;
        }
    }
}

}  // namespace bspc::towns
