#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/vector.hpp"

namespace bspc {

/// A convex piece of open space, taken as spread evenly through its box.
struct Blob {
    Box bounds;
    /// The share of the box that it fills.
    double density = 1;
};

/// The nodes of a subdivision, at or above a leaf, that mean something.
struct Ancestors {
    /// The one that is the size of a chunk, and then the one for each size of sector.
    std::vector<std::uint32_t> regions;
    /// One that is many chunks wide and holds a single convex space, in which all sees all.
    std::optional<std::uint32_t> hall;
};

/// A tree of axial planes over one area. The root is node 0.
struct Subdivision {
    struct Node {
        int axis = 0;
        double position = 0;
        /// The child on the upper side. The lower one follows it. 0 in a leaf.
        std::uint32_t upper = 0;
        /// Only in a leaf.
        Ancestors within;
    };

    std::vector<Node> nodes;
};

struct SubdivisionSizes {
    /// A region is cut until it is no wider than this, or has little in it to draw.
    double chunk = 0;
    /// It is then cut until each of these numbers of parts in turn spans it, wherever something in it may block sight.
    std::vector<double> sectors_across;
};

/// Puts each plane where it crosses the least open space, which is inside a wall if there is one, so that the openings
/// between the parts are the doorways. `things` has a point for each thing to draw.
Subdivision subdivide(std::vector<Blob> space, std::vector<Vec3> things, const SubdivisionSizes& sizes);

}  // namespace bspc
