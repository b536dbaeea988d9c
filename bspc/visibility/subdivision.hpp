#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/vector.hpp"
#include "space/area_tree.hpp"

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
    /// One that is many chunks wide and in which walls hide nothing: a single convex space, or the outdoors.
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

/// The tiles of the ground in an outdoor area.
struct Tiling {
    Eigen::Vector2d corner;
    Eigen::Vector2d size;
    Eigen::Vector2i count;
    /// For each tile, row by row, the height that parts the chunk on the ground from the one in the air.
    std::vector<double> ceilings;
};

/// What is known of an area besides its shape.
struct AreaDetail {
    /// A point for each thing to draw, other than tiles.
    std::vector<Vec3> things;
    std::optional<Tiling> tiling;
};

/// Puts each plane where it crosses the least open space, which is inside a wall if there is one, so that the openings
/// between the parts are the doorways. An area with a tiling is cut along that first, and is one hall.
Subdivision subdivide(std::vector<Blob> space, AreaDetail detail, const SubdivisionSizes& sizes);

/// The world's tree, with the leaves of each area cut by the planes of that area's subdivision.
struct DividedSpace {
    /// A leaf of a subdivision. They are numbered area by area, and near ones have near numbers.
    struct Part {
        int area = 0;
        Ancestors within;
    };

    PlaneTable planes;
    /// An open leaf's contents are the number of its part.
    Tree tree;
    std::vector<Part> parts;
};

/// `details` has one for each area.
DividedSpace divide_space(const AreaTree& areas, std::vector<AreaDetail> details, const SubdivisionSizes& sizes);

}  // namespace bspc
