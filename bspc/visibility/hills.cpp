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
    return true;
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
