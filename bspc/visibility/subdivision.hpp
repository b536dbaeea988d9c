#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/vector.hpp"
#include "space/area_tree.hpp"

namespace bspc {

/// A convex piece of open space, taken as spread evenly through its box.
struct OpenBox {
    Box bounds;
    /// The share of the box that it fills.
    double density = 1;
};

/// The regions that a leaf of a subdivision lies in, each as the index of a node at or above the leaf.
struct Enclosing {
    /// The region that becomes its chunk, then the region that becomes its sector for each size of sector.
    std::vector<std::uint32_t> regions;
    /// A hall is many chunks wide, and has no walls that hide anything: it is one convex space, or the outdoors.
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
        Enclosing within;
    };

    std::vector<Node> nodes;
};

struct SubdivisionSizes {
    /// A region is cut until it is no wider than this, or has little in it to draw.
    double chunk = 0;
    /// For each size of sector, how many span a chunk. A chunk is cut into sectors only where something may block
    /// sight.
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
    std::vector<Vec3> drawn;
    std::optional<Tiling> tiling;
};

/// Puts each plane where it crosses the least open space, which is inside a wall if there is one, so that the openings
/// between the parts are the doorways. An area with a tiling is cut along that first, and is one hall.
Subdivision subdivide(std::vector<OpenBox> space, AreaDetail detail, const SubdivisionSizes& sizes);

/// The world's tree, with the leaves of each area cut by the planes of that area's subdivision.
struct DividedSpace {
    /// A leaf of a subdivision. They are numbered area by area, and near ones have near numbers.
    struct Part {
        AreaId area{};
        Enclosing within;
    };

    PlaneTable planes;
    Tree tree;
    std::vector<Part> parts;
    /// By node: the index of the part that an open leaf is in.
    std::vector<std::uint32_t> part_of;
};

/// `details` has one for each area.
DividedSpace divide_space(const AreaTree& areas, std::vector<AreaDetail> details, const SubdivisionSizes& sizes);

}  // namespace bspc
