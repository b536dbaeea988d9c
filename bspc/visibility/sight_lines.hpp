#pragma once

// Sets of sight lines, in the dual space where a line is a point and "passes through this opening" is a pair of
// half-planes. The idea in two dimensions is from Teller and Sequin, "Visibility Preprocessing for Interactive
// Walkthroughs" (1991). Here each line is projected along all three axes, and bundles are merged by convex hulls, so
// that the work follows the number of openings and not the number of paths.
//
// Everything is mirrored so that no line's direction has a negative component.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "formats/bmap.hpp"

namespace bspc {

using Coordinates = bmap::Point;

/// An opening, as a bundle meets it.
struct Window {
    /// Its bounds, grown by kTouching. The growth is what lets plain floating point be safe: each true line has
    /// neighbours on all sides that pass too, so rounding cannot squeeze it out.
    Coordinates low{};
    Coordinates high{};
    /// Points whose convex hull holds it, where that is tighter than the bounds.
    std::span<const Coordinates> outline;
};

/// A set of sight lines: a superset of those that have passed through some windows. Its polygons are in a BundleStore.
struct Bundle {
    std::array<bmap::Range, 3> projections;
    /// Every line has come at least this far along each axis.
    Coordinates reached{};
};

/// Holds bundles, and makes new ones from what has been gathered. It keeps its memory from one use to the next.
class BundleStore {
public:
    /// Forgets every bundle.
    void clear() { stored_.clear(); }

    /// All the lines through the window.
    Bundle all_through(const Window& window);

    /// Adds the lines of the bundle that go on through the window to those gathered.
    void gather(const Bundle& bundle, const Window& window);

    /// One bundle that holds all that was gathered and all of `earlier`, or nothing if that adds no line to `earlier`.
    /// The gathering starts afresh.
    std::optional<Bundle> merge(const std::optional<Bundle>& earlier);

    /// In a plane with coordinates (u, v): the line with direction (1 - s, s) on which v - s (u + v) = w.
    struct Line {
        double s;
        double w;
    };

private:
    [[nodiscard]] std::span<const Line> lines_of(bmap::Range polygon) const { return polygon.of(stored_); }
    [[nodiscard]] bool holds_gathered(const Bundle& bundle) const;

    std::vector<Line> stored_;
    std::array<std::vector<Line>, 3> gathered_;
    std::size_t gathered_bundles_ = 0;
    Coordinates gathered_reach_{};
    std::vector<Line> scratch_;
};

}  // namespace bspc
