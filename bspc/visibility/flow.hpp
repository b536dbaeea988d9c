#pragma once

#include <cstdint>
#include <optional>
#include <queue>
#include <vector>

#include "formats/bmap.hpp"
#include "visibility/chunks.hpp"
#include "visibility/sight_lines.hpp"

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
        ChunkGroupIndex group = 0;
        /// Of passages().
        bmap::Range exits;
    };

    /// Bit n of `signs` is set where the lines run against axis n.
    Octant(const Sectors& sectors, std::size_t group_count, unsigned signs);
    Octant(const Octant&) = delete;
    Octant& operator=(const Octant&) = delete;

    [[nodiscard]] std::span<const Sector> sectors() const { return sectors_; }
    [[nodiscard]] std::span<const Passage> passages() const { return passages_; }
    [[nodiscard]] std::span<const SectorIndex> sectors_of(ChunkGroupIndex group) const { return sectors_of_[group]; }

private:
    std::vector<Sector> sectors_;
    std::vector<Passage> passages_;
    std::vector<std::vector<SectorIndex>> sectors_of_;
    /// The passages' windows point into this.
    std::vector<Coordinates> outlines_;
};

/// Sends bundles out of a group, through the sectors in order. Each passage merges all that reaches it into one bundle.
/// One object serves one thread for any number of sources.
class Flow {
public:
    explicit Flow(const Octant& octant);

    /// Appends, perhaps more than once, every other group that a line in the octant can reach from the source.
    /// Takes its steps from `budget`. If that runs out, it adds all the groups that lie onward, without tracing, and
    /// returns false.
    bool run(ChunkGroupIndex source, std::size_t& budget, std::vector<ChunkGroupIndex>& seen);

private:
    struct Traffic {
        /// All that has gone through the passage.
        std::optional<Bundle> bundle;
        /// It has grown since the sector beyond was last visited.
        bool is_fresh = false;
        int times_sent = 0;
    };

    struct Visit {
        bool is_reached = false;
        bool is_queued = false;
        /// The passages into the sector whose traffic is fresh.
        std::vector<std::uint32_t> arrivals;
    };

    void send(std::uint32_t passage, const Bundle& bundle);
    void reach(SectorIndex sector);
    SectorIndex take_next();
    /// Returns the number of steps taken.
    std::size_t pass_through(SectorIndex sector, ChunkGroupIndex source);
    void flood_onward();

    const Octant& octant_;
    BundleStore bundles_;
    std::vector<Traffic> traffic_;
    std::vector<Visit> visits_;
    std::priority_queue<SectorIndex, std::vector<SectorIndex>, std::greater<>> queue_;
    std::vector<std::uint32_t> used_passages_;
    std::vector<SectorIndex> reached_;
    std::vector<std::uint32_t> arrivals_;
};

}  // namespace bspc
