#include "visibility/sight_lines.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/tolerances.hpp"
#include "geometry/vector.hpp"

namespace bspc {
namespace {

using Line = BundleStore::Line;

/// The axes that are u and v in each projection.
constexpr std::array<std::array<std::size_t, 2>, 3> kAxes = {{{0, 1}, {0, 2}, {1, 2}}};

/// Offsets this close, in units, are the same. It is far below kTouching.
constexpr double kOffsetMargin = 1e-6;

/// The lines for which w is at most, or at least, at_zero + slope s.
struct Bound {
    double at_zero;
    double slope;

    static Bound through(double u, double v) { return {v, -(u + v)}; }
    [[nodiscard]] double at(double s) const { return at_zero + slope * s; }
};

struct Interval {
    double low = kInfinity;
    double high = -kInfinity;

    void extend(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
};

Interval directions_of(std::span<const Line> polygon) {
    Interval interval;
    for (const Line& line : polygon) {
        interval.extend(line.s);
    }
    return interval;
}

/// The lower and upper bounds for lines with those directions to meet the outline. The true ones are curved, and these
/// are their chords, which lie outside them.
std::array<Bound, 2> bounds_of(std::span<const Coordinates> outline, std::size_t projection, Interval directions) {
    constexpr double kNarrowest = 1e-6;
    const auto [u, v] = kAxes[projection];
    const double from = directions.low;
    const double to = std::max(directions.high, from + kNarrowest);
    Interval at_from;
    Interval at_to;
    for (const Coordinates& point : outline) {
        const Bound bound = Bound::through(point[u], point[v]);
        at_from.extend(bound.at(from));
        at_to.extend(bound.at(to));
    }
    const auto chord = [&](double start, double end, double margin) {
        const double slope = (end - start) / (to - from);
        return Bound{start - slope * from + margin, slope};
    };
    return {chord(at_from.low, at_to.low, -kTouching), chord(at_from.high, at_to.high, kTouching)};
}

/// Appends the part of the polygon that is below the bound for a sign of 1, and above it for -1.
void clip(std::span<const Line> polygon, Bound bound, double sign, std::vector<Line>& out) {
    Line previous = polygon.back();
    double before = sign * (previous.w - bound.at(previous.s));
    for (const Line& line : polygon) {
        const double excess = sign * (line.w - bound.at(line.s));
        // The bounds of a row of doorways all pass through one corner. Rounding must not make a new corner for each.
        if (std::min(excess, before) < -kOffsetMargin && std::max(excess, before) > kOffsetMargin) {
            const double t = before / (before - excess);
            out.push_back({previous.s + t * (line.s - previous.s), previous.w + t * (line.w - previous.w)});
        }
        if (excess <= kOffsetMargin) {
            out.push_back(line);
        }
        previous = line;
        before = excess;
    }
}

/// Appends the part of the polygon that is between the bounds.
void clip(std::span<const Line> polygon, Bound lower, Bound upper, std::vector<Line>& scratch, std::vector<Line>& out) {
    Interval under;
    Interval over;
    for (const Line& line : polygon) {
        under.extend(lower.at(line.s) - line.w);
        over.extend(line.w - upper.at(line.s));
    }
    if (std::max(under.low, over.low) > kOffsetMargin) {
        return;
    }
    if (under.high > kOffsetMargin && over.high > kOffsetMargin) {
        scratch.clear();
        clip(polygon, lower, -1, scratch);
        clip(scratch, upper, 1, out);
    } else if (under.high > kOffsetMargin) {
        clip(polygon, lower, -1, out);
    } else if (over.high > kOffsetMargin) {
        clip(polygon, upper, 1, out);
    } else {
        out.insert(out.end(), polygon.begin(), polygon.end());
    }
}

/// Positive where c is to the left of the way from a to b.
double turn(const Line& a, const Line& b, const Line& c) {
    return (b.s - a.s) * (c.w - a.w) - (b.w - a.w) * (c.s - a.s);
}

/// Appends the part of a convex hull that runs from `from` to before `to`. The lines all lie to the right of that way.
template <class Order>
void add_chain(const Line& from, const Line& to, std::span<Line> lines, const Order& order, std::vector<Line>& out) {
    std::sort(lines.begin(), lines.end(), order);
    const std::size_t first = out.size();
    out.push_back(from);
    const auto make_way_for = [&](const Line& line) {
        while (out.size() >= first + 2 && turn(out[out.size() - 2], out.back(), line) <= 0) {
            out.pop_back();
        }
    };
    for (const Line& line : lines) {
        make_way_for(line);
        out.push_back(line);
    }
    make_way_for(to);
}

/// Appends the convex hull, counter-clockwise, by Andrew's monotone chain.
void add_hull(std::span<const Line> lines, std::vector<Line>& scratch, std::vector<Line>& out) {
    const auto [low, high] = directions_of(lines);
    Line left{low, kInfinity};
    Line right{high, -kInfinity};
    for (const Line& line : lines) {
        left.w = std::min(left.w, line.s == low ? line.w : kInfinity);
        right.w = std::max(right.w, line.s == high ? line.w : -kInfinity);
    }
    // A line can be on only one of the two chains, and many repeat an end.
    scratch.resize(2 * lines.size());
    const std::span<Line> lower = std::span(scratch).first(lines.size());
    const std::span<Line> upper = std::span(scratch).last(lines.size());
    std::size_t below = 0;
    std::size_t above = 0;
    for (const Line& line : lines) {
        const double side = turn(left, right, line);
        lower[below] = upper[above] = line;
        below += side < 0 ? 1 : 0;
        above += side > 0 ? 1 : 0;
    }
    const auto rising = [](const Line& a, const Line& b) { return a.s != b.s ? a.s < b.s : a.w < b.w; };
    add_chain(left, right, lower.first(below), rising, out);
    add_chain(right, left, upper.first(above), [&](const Line& a, const Line& b) { return rising(b, a); }, out);
}

/// To within a margin that is far below kTouching.
bool holds(std::span<const Line> polygon, std::span<const Line> lines) {
    constexpr double kDirectionMargin = 1e-12;
    const Interval outer = directions_of(polygon);
    const Interval inner = directions_of(lines);
    if (inner.low < outer.low - kDirectionMargin || inner.high > outer.high + kDirectionMargin) {
        return false;
    }
    Line from = polygon.back();
    for (const Line& to : polygon) {
        const double margin = kOffsetMargin * std::abs(to.s - from.s) + kDirectionMargin * std::abs(to.w - from.w);
        if (std::ranges::any_of(lines, [&](const Line& line) { return turn(from, to, line) < -margin; })) {
            return false;
        }
        from = to;
    }
    return true;
}

/// Whether one direction in space can have these three projections. For that, (dy/dx) (dz/dy) = dz/dx.
bool agree(const std::array<Interval, 3>& directions) {
    constexpr double kMargin = 1e-12;
    const auto excess = [](double xy, double xz, double yz) { return xy * yz * (1 - xz) - (1 - xy) * (1 - yz) * xz; };
    const auto& [xy, xz, yz] = directions;
    return excess(xy.high, xz.low, yz.high) >= -kMargin && excess(xy.low, xz.high, yz.low) <= kMargin;
}

}  // namespace

Bundle BundleStore::all_through(const Window& window) {
    Bundle bundle{.reached = window.low};
    for (std::size_t projection = 0; projection < 3; ++projection) {
        const auto [u, v] = kAxes[projection];
        bundle.projections[projection] = {static_cast<std::uint32_t>(stored_.size()), 4};
        stored_.insert(stored_.end(),
                       {{0, window.low[v]}, {1, -window.high[u]}, {1, -window.low[u]}, {0, window.high[v]}});
    }
    return bundle;
}

void BundleStore::gather(const Bundle& bundle, const Window& window) {
    Coordinates reached{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        reached[axis] = std::max(bundle.reached[axis], window.low[axis]);
        if (reached[axis] > window.high[axis]) {
            return;
        }
    }
    const std::array<std::size_t, 3> sizes = {gathered_[0].size(), gathered_[1].size(), gathered_[2].size()};
    std::array<Interval, 3> directions;
    bool passes = true;
    for (std::size_t projection = 0; projection < 3 && passes; ++projection) {
        const auto [u, v] = kAxes[projection];
        const std::span<const Line> polygon = lines_of(bundle.projections[projection]);
        const auto [lower, upper] =
            window.outline.empty()
                ? std::array{Bound::through(window.high[u], reached[v]), Bound::through(reached[u], window.high[v])}
                : bounds_of(window.outline, projection, directions_of(polygon));
        clip(polygon, lower, upper, scratch_, gathered_[projection]);
        const auto added = std::span(gathered_[projection]).subspan(sizes[projection]);
        directions[projection] = directions_of(added);
        passes = added.size() >= 3;
    }
    if (!passes || !agree(directions)) {
        for (std::size_t projection = 0; projection < 3; ++projection) {
            gathered_[projection].resize(sizes[projection]);
        }
        return;
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        gathered_reach_[axis] = gathered_bundles_ == 0 ? reached[axis] : std::min(gathered_reach_[axis], reached[axis]);
    }
    ++gathered_bundles_;
}

bool BundleStore::holds_gathered(const Bundle& bundle) const {
    for (std::size_t i = 0; i < 3; ++i) {
        if (gathered_reach_[i] < bundle.reached[i] || !holds(lines_of(bundle.projections[i]), gathered_[i])) {
            return false;
        }
    }
    return true;
}

std::optional<Bundle> BundleStore::merge(const std::optional<Bundle>& earlier) {
    if (gathered_bundles_ == 0) {
        return std::nullopt;
    }
    std::optional<Bundle> merged;
    if (!earlier || !holds_gathered(*earlier)) {
        merged.emplace().reached = gathered_reach_;
        for (std::size_t i = 0; i < 3; ++i) {
            if (earlier) {
                std::ranges::copy(lines_of(earlier->projections[i]), std::back_inserter(gathered_[i]));
                merged->reached[i] = std::min(merged->reached[i], earlier->reached[i]);
            }
            const std::size_t first = stored_.size();
            if (earlier || gathered_bundles_ > 1) {
                add_hull(gathered_[i], scratch_, stored_);
            } else {
                stored_.insert(stored_.end(), gathered_[i].begin(), gathered_[i].end());
            }
            merged->projections[i] = {static_cast<std::uint32_t>(first),
                                      static_cast<std::uint32_t>(stored_.size() - first)};
        }
    }
    gathered_bundles_ = 0;
    for (std::vector<Line>& lines : gathered_) {
        lines.clear();
    }
    return merged;
}

}  // namespace bspc
