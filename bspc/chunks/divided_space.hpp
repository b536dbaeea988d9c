#pragma once

#include <vector>

#include "areas/area_tree.hpp"
#include "chunks/subdivision.hpp"

namespace bspc {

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

/// `furnishings` has one for each area.
DividedSpace divide_space(const AreaTree& areas, std::vector<Furnishing> furnishings, const SubdivisionSizes& sizes);

}  // namespace bspc
