#include "visibility/hills.hpp"

#include <algorithm>
#include <bit>

#include "base/scratch.hpp"

namespace bspc {
namespace {

/// The widest square that is looked up at once is a tile.
constexpr int kTables = std::bit_width(static_cast<unsigned>(kTileCells / kBlockCells));

/// In units: more than the rounding of a stored vertex.
constexpr double kCover = 1;

/// Trying so many takes about as long as looking for a hill in one place.
constexpr int kOpeningsPerStep = 4;

}  // namespace

Hills::Hills(const Ground& ground, int depth)
    : origin_(to_vector(ground.field.grid.origin)),
      block_size_(ground.field.cell_size() * kBlockCells),
      end_(ground.field.cells().cast<double>() / kBlockCells),
      blocks_(ground.blocks()),
      depth_(depth),
      highest_(std::ranges::max(ground.lowest)),
      lowest_(kTables, ground.lowest) {
    for (int table = 1; table < kTables; ++table) {
        const int step = 1 << (table - 1);
        const std::vector<float>& halves = lowest_[table - 1];
        for (int y = 0; y + step < blocks_.y(); ++y) {
            for (int x = 0; x + step < blocks_.x(); ++x) {
                const int at = y * blocks_.x() + x;
                const int above = at + step * blocks_.x();
                lowest_[table][at] = std::min({halves[at], halves[at + step], halves[above], halves[above + step]});
            }
        }
    }
    find_openings(ground);
}

void Hills::find_openings(const Ground& ground) {
    const HeightField& field = ground.field;
    openings_.resize(field.holes.empty() ? 0 : field.tiles().prod());
    for (GridIndex cell(0, 0); !field.holes.empty() && cell.y() < field.cells().y(); ++cell.y()) {
        for (cell.x() = 0; cell.x() < field.cells().x(); ++cell.x()) {
            if (field.is_hole(cell)) {
                const GridIndex block = cell / kBlockCells;
                Opening& opening = openings_[cell.y() / kTileCells * field.tiles().x() + cell.x() / kTileCells];
                const Eigen::Array2d corner = cell.cast<double>().array() / kBlockCells;
                opening.blocks.extend((corner - kCover / block_size_).matrix());
                opening.blocks.extend((corner + 1.0 / kBlockCells + kCover / block_size_).matrix());
                opening.bottom = std::min<double>(opening.bottom, ground.lowest[block.y() * blocks_.x() + block.x()]);
            }
        }
    }
    std::erase_if(openings_, [](const Opening& opening) { return opening.blocks.isEmpty(); });
}

/// Each of the five ways in which a column must overlap the opening holds for one stretch of the way between the two.
bool Hills::may_enter(const Opening& opening, const Column& from, const Column& to) {
    double first = 0;
    double last = 1;
    const auto keep_positive = [&](double at_start, double at_end) {
        if (at_start < 0) {
            first = at_end < 0 ? kInfinity : std::max(first, at_start / (at_start - at_end));
        } else if (at_end < 0) {
            last = std::min(last, at_start / (at_start - at_end));
        }
    };
    for (int axis = 0; axis < 2; ++axis) {
        keep_positive(from.high[axis] - opening.blocks.min()[axis], to.high[axis] - opening.blocks.min()[axis]);
        keep_positive(opening.blocks.max()[axis] - from.low[axis], opening.blocks.max()[axis] - to.low[axis]);
    }
    keep_positive(from.top - opening.bottom, to.top - opening.bottom);
    return first <= last;
}

bool Hills::block_sight(const Box& first, const Box& second, std::int64_t& steps) const {
    struct Shaft {
        Column from;
        Column to;
        int depth = 0;
    };
    const auto quarter = [](Column column, int which) {
        const Eigen::Array2d middle = (column.low + column.high) / 2;
        ((which & 1) == 0 ? column.high : column.low).x() = middle.x();
        ((which & 2) == 0 ? column.high : column.low).y() = middle.y();
        return column;
    };
    SmallVector<Shaft> pending = {{to_column(first), to_column(second)}};
    const Shaft whole = pending.back();
    for (double share = 0.5; !pending.empty();) {
        const auto [from, to, depth] = pending.back();
        pending.pop_back();
        if (find_hill(from, to, share, steps)) {
            continue;
        }
        if (depth == depth_ || steps <= 0 || std::min(from.top, to.top) > highest_) {
            return false;
        }
        for (int pair = 0; pair < 16; ++pair) {
            pending.push_back({quarter(from, pair % 4), quarter(to, pair / 4), depth + 1});
        }
    }
    steps -= std::ssize(openings_) / kOpeningsPerStep;
    return std::ranges::none_of(openings_, [&](const Opening& each) { return may_enter(each, whole.from, whole.to); });
}

Hills::Column Hills::to_column(const Box& box) const {
    return {(box.min() - origin_).head<2>().array() / block_size_,
            (box.max() - origin_).head<2>().array() / block_size_, box.max().z() - origin_.z() + kCover};
}

bool Hills::is_underground(const Column& column) const {
    if ((column.low < 0 || column.high > end_).any()) {
        return false;
    }
    const GridIndex first = column.low.cast<int>().min(blocks_.array() - 1);
    const GridIndex end = (column.high.cast<int>() + 1).min(blocks_.array());
    const int table = std::min<int>(kTables, std::bit_width(static_cast<unsigned>((end - first).minCoeff()))) - 1;
    const int side = 1 << table;
    for (int y = first.y(); y < end.y(); y += side) {
        for (int x = first.x(); x < end.x(); x += side) {
            if (lowest_[table][std::min(y, end.y() - side) * blocks_.x() + std::min(x, end.x() - side)] < column.top) {
                return false;
            }
        }
    }
    return true;
}

/// At any one share of their way, all the lines between two columns are in the column that is that blend of the two.
/// The share that served last is tried first.
bool Hills::find_hill(const Column& from, const Column& to, double& share, std::int64_t& steps) const {
    const auto is_hill = [&](double at) {
        --steps;
        const double top = from.top + (to.top - from.top) * at;
        return top < highest_ &&
               is_underground({from.low + (to.low - from.low) * at, from.high + (to.high - from.high) * at, top});
    };
    if (is_hill(share)) {
        return true;
    }
    const double stride = std::max(1.0, (from.high - from.low).min(to.high - to.low).minCoeff() / 2);
    const int count = static_cast<int>(std::min((to.low - from.low).abs().maxCoeff(), end_.maxCoeff()) / stride);
    for (int step = 1; step < count; ++step) {
        if (const double at = static_cast<double>(step) / count; is_hill(at)) {
            share = at;
            return true;
        }
    }
    return false;
}

}  // namespace bspc
