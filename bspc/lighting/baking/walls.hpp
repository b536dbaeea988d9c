#pragma once

// Detail brushes, models and entities stand on surfaces that are not cut round them, so a lattice runs on under them.

#include "lighting/baking/bake_progress.hpp"
#include "lighting/baking/lattice.hpp"
#include "lighting/baking/rays.hpp"

namespace bspc::baking {

/// The luxels of the coarse lattice round a luxel of the fine one. Their weights add up to 1.
using CoarseBlend = std::array<WeightedLuxel, 4>;

class WallFinder {
public:
    /// All must outlive this.
    WallFinder(const BakeScene& scene, const Islands& islands, const Tracer& tracer, BakeProgress& progress)
        : scene_(scene), islands_(islands), tracer_(tracer), progress_(progress) {}

    /// Moves the eye of each luxel that is just inside something to the nearest way out, so that no shadow creeps from
    /// under it. Then marks the walls between neighbours, and the luxels that are still buried.
    void mark_walls(Lattice& lattice) const;

    /// For each fine luxel: bilinear, less the luxels that are beyond a wall. Both lattices have their walls marked.
    [[nodiscard]] std::vector<CoarseBlend> find_blends(const Lattice& fine, const Lattice& coarse) const;

private:
    struct Surroundings;

    [[nodiscard]] bool is_wall(const Luxel& from, const Hit& hit) const;
    [[nodiscard]] Surroundings surroundings_of(const Lattice& lattice, const Luxel& luxel,
                                               std::span<const LightRay> rays, std::span<const Hit> hits) const;
    [[nodiscard]] std::vector<Surroundings> look_around(const Lattice& lattice,
                                                        std::span<const std::uint32_t> chosen) const;

    const BakeScene& scene_;
    const Islands& islands_;
    const Tracer& tracer_;
    BakeProgress& progress_;
};

}  // namespace bspc::baking
