#include "visibility/subdivision.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

#include "base/lists.hpp"

namespace bspc {
namespace {

/// A region with no more things to draw than this costs less to draw whole than to cull in parts.
constexpr std::size_t kLittleToDraw = 32;
/// The same in a hall, where only the frustum can cull.
constexpr std::size_t kLittleToDrawInAHall = 128;

/// A plane stays this far, in units, from a change in the cross-section where it can, so that it shaves off no slivers.
constexpr double kClearance = 8;

/// When a region that is not too wide is cut all the same, because a plane can follow a wall.
struct WallCuts {
    /// A plane is in a wall if it crosses less than this share of the open space that its parallels do on average.
    double openness;
    /// The region must be wider than this share of the widest that it may be.
    double least_width;
};

/// For the same work, more chunks hide more than more sectors do. Among pillars in the open, neither hides anything.
constexpr WallCuts kEagerCuts{.openness = 0.9, .least_width = 1.0 / 3};
constexpr WallCuts kSparingCuts{.openness = 0.7, .least_width = 1.0 / 2};

/// A plane may lie this share of a region's width from its middle.
constexpr double kFurthestFromMiddle = 0.4;

/// Where open space fills more than this share of a region's bounds, only a wall can hide anything.
constexpr double kOpenFill = 0.9;

/// A region may be this much too wide, as by the thickness of a wall.
constexpr double kSlack = 1.0625;

/// A convex space is a hall if it is wider than this many chunks.
constexpr double kHallWidth = 3;

struct Region {
    std::uint32_t node = 0;
    std::vector<OpenBox> space;
    std::vector<Vec3> drawn;
    /// The enclosing regions that have been settled so far.
    Enclosing within;
    double chunk_width = 0;
    /// The first and last of the terrain tiles that it has yet to be cut into.
    Eigen::AlignedBox2i tiles;
};

struct AxialCut {
    int axis = 0;
    double position = 0;
    /// The open space that it crosses, and a little more the further it is from the middle.
    double cost = std::numeric_limits<double>::max();
};

/// The cheapest plane that is not near an end of the region.
AxialCut best_cut_along(int axis, std::span<const OpenBox> space, const Box& bounds) {
    const double middle = bounds.center()[axis];
    const double reach = bounds.sizes()[axis] * kFurthestFromMiddle;
    std::vector<std::pair<double, double>> changes = {{middle + reach, 0}};
    // Where there is no open space at all, the place nearest the middle wins.
    double section = 1;
    for (const auto& [box, density] : space) {
        const double area = box.sizes()[(axis + 1) % 3] * box.sizes()[(axis + 2) % 3] * density;
        for (const auto& [at, change] : {std::pair{box.min()[axis], area}, {box.max()[axis], -area}}) {
            if (at <= middle - reach) {
                section += change;
            } else if (at < middle + reach) {
                changes.emplace_back(at, change);
            }
        }
    }
    std::ranges::sort(changes);

    AxialCut best{axis, middle};
    double from = middle - reach;
    for (const auto& [to, change] : changes) {
        if (to - from >= 1) {
            const double margin = std::min(kClearance, (to - from) / 2);
            const double position = std::min(std::max(middle, from + margin), to - margin);
            const double cost = section * (1 + std::abs(position - middle) / reach / 8);
            if (cost < best.cost) {
                best = {axis, std::round(position * 4) / 4, cost};
            }
        }
        section += change;
        from = to;
    }
    return best;
}

/// A region that is too wide is cut anyway, and a narrower one only at a wall.
std::optional<AxialCut> choose_cut(const Region& region, const Box& bounds, const SubdivisionSizes& sizes) {
    const bool is_in_chunk = !region.within.regions.empty();
    const std::size_t little = region.within.hall ? kLittleToDrawInAHall : kLittleToDraw;
    const bool is_open = region.space.size() == 1 || region.within.hall;
    if (region.space.empty() || (is_in_chunk ? is_open : region.drawn.size() <= little)) {
        return std::nullopt;
    }
    const double widest =
        is_in_chunk ? region.chunk_width / sizes.sectors_across[region.within.regions.size() - 1] : sizes.chunk;
    const double volume = sum_of(region.space, 0.0, [](auto& open) { return open.bounds.volume() * open.density; });
    const bool is_nearly_open = volume > kOpenFill * bounds.volume();
    // Sectors in the open, or layers of them in the air, would multiply the work of visibility and hide next to
    // nothing.
    const bool needs_wall = is_in_chunk && is_nearly_open;
    const WallCuts walls = is_in_chunk || is_nearly_open ? kSparingCuts : kEagerCuts;
    std::optional<AxialCut> best;
    for (int axis = 0; axis < 3; ++axis) {
        const double width = bounds.sizes()[axis];
        if (width <= widest * kSlack * walls.least_width) {
            continue;
        }
        const AxialCut cut = best_cut_along(axis, region.space, bounds);
        const bool is_too_wide = width > widest * kSlack && !needs_wall && (axis != 2 || !is_in_chunk);
        if ((is_too_wide || cut.cost < walls.openness * volume / width) && (!best || cut.cost < best->cost)) {
            best = cut;
        }
    }
    return best;
}

Region part_of(const Region& region, const AxialCut& cut, bool upper, std::uint32_t node) {
    Region part{.node = node, .within = region.within, .chunk_width = region.chunk_width};
    for (OpenBox open : region.space) {
        double& low = open.bounds.min()[cut.axis];
        double& high = open.bounds.max()[cut.axis];
        (upper ? low : high) = std::clamp(cut.position, low, high);
        if (low < high) {
            part.space.push_back(open);
        }
    }
    std::ranges::copy_if(region.drawn, std::back_inserter(part.drawn),
                         [&](const Vec3& point) { return (point[cut.axis] > cut.position) == upper; });
    return part;
}

/// Halves the region's tiles, or parts the ground of its one tile from the air. Gives each side its tiles.
AxialCut cut_tiles(const Eigen::AlignedBox2i& tiles, const Tiling& tiling, Eigen::AlignedBox2i& lower,
                   Eigen::AlignedBox2i& upper) {
    if (tiles.sizes().isZero()) {
        return {2, tiling.ceilings[tiles.min().y() * tiling.count.x() + tiles.min().x()]};
    }
    const int axis = tiles.sizes().x() >= tiles.sizes().y() ? 0 : 1;
    const int middle = (tiles.min()[axis] + tiles.max()[axis] + 1) / 2;
    lower = upper = tiles;
    lower.max()[axis] = middle - 1;
    upper.min()[axis] = middle;
    return {axis, tiling.corner[axis] + middle * tiling.size[axis]};
}

}  // namespace

Subdivision subdivide(std::vector<OpenBox> space, AreaDetail detail, const SubdivisionSizes& sizes) {
    Subdivision result{.nodes = {{}}};
    std::vector<Region> pending;
    pending.push_back({.space = std::move(space), .drawn = std::move(detail.drawn)});
    if (detail.tiling) {
        pending[0].within.hall = 0;
        pending[0].tiles = {Eigen::Vector2i::Zero(), detail.tiling->count - Eigen::Vector2i::Ones()};
    }
    while (!pending.empty()) {
        Region region = std::move(pending.back());
        pending.pop_back();
        const Box bounds = bounds_of_all(region.space, &OpenBox::bounds);
        if (!region.within.hall && region.within.regions.empty() && region.space.size() == 1 &&
            bounds.sizes().maxCoeff() > kHallWidth * sizes.chunk) {
            region.within.hall = region.node;
        }
        std::optional<AxialCut> cut;
        Eigen::AlignedBox2i lower_tiles;
        Eigen::AlignedBox2i upper_tiles;
        if (detail.tiling && !region.tiles.isEmpty() && !region.space.empty()) {
            cut = cut_tiles(region.tiles, *detail.tiling, lower_tiles, upper_tiles);
        }
        while (!cut && region.within.regions.size() <= sizes.sectors_across.size() &&
               !(cut = choose_cut(region, bounds, sizes))) {
            if (region.within.regions.empty()) {
                region.chunk_width = std::max(sizes.chunk, bounds.sizes().maxCoeff());
                region.drawn.clear();
            }
            region.within.regions.push_back(region.node);
        }
        if (!cut) {
            result.nodes[region.node].within = std::move(region.within);
            continue;
        }
        const auto upper = static_cast<std::uint32_t>(result.nodes.size());
        result.nodes[region.node] = {cut->axis, cut->position, upper};
        result.nodes.resize(upper + 2);
        pending.emplace_back(part_of(region, *cut, true, upper)).tiles = upper_tiles;
        pending.emplace_back(part_of(region, *cut, false, upper + 1)).tiles = lower_tiles;
    }
    return result;
}

}  // namespace bspc
