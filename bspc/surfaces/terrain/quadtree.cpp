#include "surfaces/terrain/quadtree.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "surfaces/terrain/kernels.hpp"

namespace bspc {
namespace {

constexpr std::uint8_t kFinestLevel = 1;
constexpr std::uint8_t kAllLevels = (1U << kLevels) - 1;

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

/// Calls `visit` on each diamond whose middle is from (0, 0) to `last`, which is a corner of a tile. It takes those of
/// one generation in parallel, and a diamond's children before itself.
template <class Visit>
void for_each_diamond(const GridIndex& last, const Visit& visit) {
    for (int reach = 1; reach < kTileCells; reach *= 2) {
        const int rows = last.y() / reach;
        for_each_index(rows + 1, [&](std::size_t row) {
            const bool is_upright = row % 2 == 1;
            for (int x = is_upright ? 0 : reach; x <= last.x(); x += 2 * reach) {
                visit(Diamond{{x, static_cast<int>(row) * reach}, GridIndex::Unit(is_upright ? 1 : 0) * reach});
            }
        });
        for_each_index(rows / 2, [&](std::size_t row) {
            for (int x = reach; x < last.x(); x += 2 * reach) {
                visit(square_at({x, (2 * static_cast<int>(row) + 1) * reach}, reach));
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

/// The levels at which the triangle must be halved.
unsigned levels_that_halve(const HeightField& field, const LevelErrors& errors, const GridTriangle& triangle) {
    if (is_outside(triangle, field.cells())) {
        return 0;
    }
    if (!std::ranges::all_of(triangle,
                             [&](const GridIndex& point) { return is_within(point, {0, 0}, field.cells()); })) {
        return kAllLevels;
    }
    // In the order of Exact.
    constexpr std::array<std::uint8_t, 3> kExactLevels{0, kFinestLevel, kAllLevels};
    unsigned flags = 0;
    float most = 0;
    for_each_point(field, triangle, [&](const GridIndex& point, double height) {
        const auto error = static_cast<float>(std::abs(height - field[point]));
        if (const Exact exact = field.exact[field.offset_of(point)]; exact != Exact::never && error > 0) {
            flags |= kExactLevels[static_cast<std::size_t>(exact)];
        }
        most = std::max(most, error);
    });
    for (unsigned level = 0; level < kLevels; ++level) {
        flags |= most > errors[level] ? 1U << level : 0;
    }
    return flags;
}

}  // namespace

template <class FlagsOf>
void PointFlags::add_flags(const FlagsOf& flags_of) {
    for_each_diamond(last_, [&](const Diamond& diamond) {
        unsigned own = flags_[offset_of(diamond.middle)];
        for (const GridIndex& child : diamond.children()) {
            if (diamond.has_children() && is_within(child, {0, 0}, last_)) {
                own |= flags_[offset_of(child)];
            }
        }
        own |= own == kAllLevels ? 0 : flags_of(diamond);
        const bool is_on_border = diamond.middle.x() % kTileCells == 0 || diamond.middle.y() % kTileCells == 0;
        flags_[offset_of(diamond.middle)] = is_on_border && own != 0 ? kAllLevels : static_cast<std::uint8_t>(own);
    });
}

template <class KindOf>
void PointFlags::mark_between(std::uint8_t flags, const KindOf& kind_of) {
    for_each_index(cells_.y() + 1, [&](std::size_t row) {
        for (GridIndex point(0, static_cast<int>(row)); point.x() <= cells_.x(); ++point.x()) {
            const GridIndex low = (point.array() - 1).max(0);
            const GridIndex high = point.array().min(cells_.array() - 1);
            const auto first = kind_of(low);
            if (kind_of(high) != first || kind_of({low.x(), high.y()}) != first ||
                kind_of({high.x(), low.y()}) != first) {
                flags_[offset_of(point)] |= flags;
            }
        }
    });
}

PointFlags::PointFlags(const HeightField& field, const LevelErrors& errors, const TerrainKernels* kernels)
    : cells_(field.cells()), last_(field.tiles() * kTileCells), flags_(offset_of(last_) + 1) {
    if (!field.holes.empty()) {
        mark_between(kAllLevels, [&](const GridIndex& cell) { return field.is_hole(cell); });
    }
    if (kernels != nullptr) {
        kernels->add_flags(field, errors, last_, flags_);
        return;
    }
    add_flags([&](const Diamond& diamond) {
        return levels_that_halve(field, errors, diamond.half(1)) | levels_that_halve(field, errors, diamond.half(-1));
    });
}

void PointFlags::separate(const HeightField& field, std::span<const std::uint8_t> kinds) {
    mark_between(kFinestLevel, [&](const GridIndex& cell) { return kinds[field.cell_offset_of(cell)]; });
    add_flags([](const Diamond&) { return 0U; });
}

std::vector<GridTriangle> PointFlags::triangulate(const GridIndex& tile, int level) const {
    const GridIndex first = tile * kTileCells;
    const GridIndex last = first.array() + kTileCells;
    const auto is_active = [&](const GridIndex& point) { return (flags_[offset_of(point)] >> level & 1U) != 0; };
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
