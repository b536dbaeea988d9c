#pragma once

#include "lighting/baking/atlas.hpp"

namespace bspc::baking {

/// What the probes are lit from.
struct ProbeSources {
    const BakeScene& scene;
    const Tracer& tracer;
    const DirectLighter& lighter;
    const Lattice& lattice;
    /// On each of the lattice's luxels.
    std::span<const Color> falling;
};

/// Puts a probe at each node of a grid that is in open space, and more beside any surface from which none of those is
/// in sight. Sets the grid in `bake`. Of the map it reads only the tree.
std::vector<bmap::Probe> bake_probes(const ProbeSources& sources, const bmap::Map& map, const Effort& effort,
                                     bmap::Bake& bake, BakeProgress& progress);

/// One for each side of a probe that stands there.
void add_probe_samples(const Vec3f& eye, std::vector<Sample>& samples);

}  // namespace bspc::baking
