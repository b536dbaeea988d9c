#pragma once

#include <cstdint>
#include <vector>

#include "chunks/chunks.hpp"
#include "formats/bmap.hpp"
#include "visibility/beam.hpp"

namespace bspc {

/// The sectors and openings as they are met by the lines whose directions lie in one octant, mirrored to make that the
/// positive one. Sectors are renumbered so that such a line meets them in ascending order, except round a cycle.
class Octant {
public:
    /// An opening, crossed one way.
    struct Passage {
        SectorIndex to = 0;
        Window window;
        /// Faces `to`.
        Plane plane;
    };

    struct Sector {
        ViewerIndex viewer = 0;
        /// Of passages().
        bmap::Range exits;
    };

    /// Bit n of `signs` is set where the lines run against axis n.
    Octant(const Sectors& sectors, std::size_t viewer_count, unsigned signs);
    Octant(const Octant&) = delete;
    Octant& operator=(const Octant&) = delete;

    [[nodiscard]] std::span<const Sector> sectors() const { return sectors_; }
    [[nodiscard]] std::span<const Passage> passages() const { return passages_; }
    [[nodiscard]] std::span<const SectorIndex> sectors_of(ViewerIndex viewer) const { return sectors_of_[viewer]; }

private:
    std::vector<Sector> sectors_;
    std::vector<Passage> passages_;
    std::vector<std::vector<SectorIndex>> sectors_of_;
    /// The passages' windows point into this.
    std::vector<Coordinates> outlines_;
};

}  // namespace bspc
