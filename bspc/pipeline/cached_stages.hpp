#pragma once

// The costly geometry stages, each kept under the hash of its own arguments. None of them reports faults, so a cached
// compile finds the same ones as a cold one. With a null cache they are the plain functions of the same names.

#include "bspc/hash.hpp"
#include "space/seal.hpp"
#include "visibility/visibility.hpp"

namespace bspc::cached {

struct Trees {
    Seal seal;
    ExactTree exact;
    /// Stands for both, as they were built.
    Hash key{};
};

/// They depend on the opaque brushes' shapes and the areaportals, and on no entity or material.
Trees build_trees(Cache* cache, const Brushes& brushes, std::span<const PortalFace> portals);

/// The seal has been flooded. The exact tree is used up.
AreaTree assign_areas(Cache* cache, Trees& trees);

std::vector<Surface> to_surfaces(Cache* cache, std::vector<Sheet> sheets);

Chunks build_chunks(Cache* cache, const AreaTree& areas, std::vector<AreaDetail> details,
                    const SubdivisionSizes& sizes);

/// Less what is hidden outdoors.
VisibilityTable compute_visibility(Cache* cache, const Chunks& chunks, const Grounds& grounds,
                                   std::optional<double> far_distance, const VisibilityEffort& effort);

}  // namespace bspc::cached
