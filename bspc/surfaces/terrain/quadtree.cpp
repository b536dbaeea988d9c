#include "surfaces/terrain/quadtree.hpp"

#include <algorithm>
#include <limits>

#include "base/parallel.hpp"

namespace bspc {
namespace {

constexpr float kAlways = std::numeric_limits<float>::infinity();

GridIndex turned_left(const GridIndex& step) {
    return {-step.y(), step.x()};
}

/// Two triangles whose long side runs from `middle - half_side` to `middle + half_side`.
struct Diamond {
    GridIndex middle;
    GridIndex half_side;

    /// The one on the left for 1, and on the right for -1. Its right angle comes first.
    [[nodiscard]] GridTriangle half(int sign) const {
        return {middle + sign * turned_left(half_side), middle - sign * half_side, middle + sign * half_side};
    }

    [[nodiscard]] bool has_children() const { return half_side.squaredNorm() > 1; }

    [[nodiscard]] std::array<GridIndex, 4> children() const {
        const GridIndex first = (half_side + turned_left(half_side)) / 2;
        return {middle + first, middle + turned_left(first), middle - first, middle - turned_left(first)};
    }
};

/// The diagonals of the squares of one size make a chequer of crosses.
Diamond square_at(const GridIndex& middle, int reach) {
    const GridIndex square = middle / (2 * reach);
    return {middle, {reach, square.sum() % 2 == 0 ? reach : -reach}};
}

/// Calls `visit` on each diamond whose middle is from `first` to `last`, which are corners of tiles, and always on a
/// diamond's children before itself. `for_each_row` may take the rows of one generation in parallel.
template <class ForEachRow, class Visit>
void for_each_diamond(const GridIndex& first, const GridIndex& last, const ForEachRow& for_each_row,
                      const Visit& visit) {
    for (int reach = 1; reach < kTileCells; reach *= 2) {
        const int rows = (last.y() - first.y()) / reach;
        for_each_row(rows + 1, [&](std::size_t row) {
            const bool is_upright = row % 2 == 1;
            for (int x = first.x() + (is_upright ? 0 : reach); x <= last.x(); x += 2 * reach) {
                visit(Diamond{{x, first.y() + static_cast<int>(row) * reach},
                              GridIndex::Unit(is_upright ? 1 : 0) * reach});
            }
        });
        for_each_row(rows / 2, [&](std::size_t row) {
            for (int x = first.x() + reach; x < last.x(); x += 2 * reach) {
                visit(square_at({x, first.y() + (2 * static_cast<int>(row) + 1) * reach}, reach));
            }
        });
    }
}

bool is_within(const GridIndex& point, const GridIndex& first, const GridIndex& last) {
    return (point.array() >= first.array() && point.array() <= last.array()).all();
}

bool is_outside(const GridTriangle& triangle, const GridIndex& cells) {
    const auto& [a, b, c] = triangle;
    const GridIndex low = a.cwiseMin(b).cwiseMin(c);
    return (low.array() < 0 || low.array() >= cells.array()).any();
}

float error_of(const HeightField& field, const GridTriangle& triangle) {
    if (is_outside(triangle, field.cells())) {
        return 0;
    }
    if (!std::ranges::all_of(triangle,
                             [&](const GridIndex& point) { return is_within(point, {0, 0}, field.cells()); })) {
        return kAlways;
    }
    float most = 0;
    for_each_point(field, triangle, [&](const GridIndex& point, double height) {
        const auto error = static_cast<float>(std::abs(height - field[point]));
        if (error > 0 && field.exact[field.offset_of(point)] != Exact::never) {
            most = kAlways;
        }
        most = std::max(most, error);
    });
    return most;
}

}  // namespace

PointErrors::PointErrors(const HeightField& field)
    : cells_(field.cells()), last_(field.tiles() * kTileCells), errors_(offset_of(last_) + 1) {
    const auto in_parallel = [](int count, const auto& work) { for_each_index(count, work); };
    for_each_diamond({0, 0}, last_, in_parallel, [&](const Diamond& diamond) {
        float error = std::max(error_of(field, diamond.half(1)), error_of(field, diamond.half(-1)));
        for (const GridIndex& child : diamond.children()) {
            if (diamond.has_children() && is_within(child, {0, 0}, last_)) {
                error = std::max(error, errors_[offset_of(child)]);
            }
        }
        errors_[offset_of(diamond.middle)] = error;
    });
}

std::vector<GridTriangle> PointErrors::triangulate(const GridIndex& tile, double error, double border_error) const {
    const GridIndex first = tile * kTileCells;
    const GridIndex last = first.array() + kTileCells;
    std::array<bool, std::size_t{kTileCells + 1} * (kTileCells + 1)> flags{};
    const auto is_active = [&](const GridIndex& point) -> bool& {
        return flags[(point.y() - first.y()) * (kTileCells + 1) + point.x() - first.x()];
    };
    const auto in_turn = [](int count, const auto& work) {
        for (int row = 0; row < count; ++row) {
            work(row);
        }
    };
    for_each_diamond(first, last, in_turn, [&](const Diamond& diamond) {
        const bool is_on_border = !is_within(diamond.middle, first.array() + 1, last.array() - 1);
        is_active(diamond.middle) =
            errors_[offset_of(diamond.middle)] > (is_on_border ? border_error : error) ||
            (diamond.has_children() && std::ranges::any_of(diamond.children(), [&](const GridIndex& child) {
                 return is_within(child, first, last) && is_active(child);
             }));
    });

    const Diamond whole = square_at((first + last) / 2, kTileCells / 2);
    std::vector<GridTriangle> triangles;
    for (std::vector<GridTriangle> pending = {whole.half(1), whole.half(-1)}; !pending.empty();) {
        const auto [apex, left, right] = pending.back();
        pending.pop_back();
        const GridIndex middle = (left + right) / 2;
        if (2 * middle == left + right && is_active(middle)) {
            pending.insert(pending.end(), {{middle, right, apex}, {middle, apex, left}});
        } else if (!is_outside({apex, left, right}, cells_)) {
            triangles.push_back({apex, left, right});
        }
    }
    return triangles;
}

}  // namespace bspc
