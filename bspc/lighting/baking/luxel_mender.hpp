#pragma once

#include "lighting/baking/lightmap.hpp"

namespace bspc::baking {

/// Changes luxels so that filtering them shows no light under a wall, no shadow from under a model, and no seam.
class LuxelMender {
public:
    /// The lattice must outlive this.
    LuxelMender(const Lattice& lattice, std::span<const SmoothEdge> seams);

    [[nodiscard]] std::vector<FinalLight> mend(std::vector<FinalLight> lights) const;

private:
    /// What a filter reads at one point of a seam on one side, less what it reads on the other.
    using Stitch = std::array<WeightedLuxel, 8>;

    void stitch_seams(std::vector<FinalLight>& lights) const;

    const Lattice& lattice_;
    std::vector<Stitch> stitches_;
};

}  // namespace bspc::baking
