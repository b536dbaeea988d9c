#pragma once

#include <optional>
#include <queue>
#include <vector>

#include "visibility/octant.hpp"

namespace bspc {

/// Sends beams out of a viewer, through the sectors in order. Each passage merges all that reaches it into one beam.
/// One object serves one thread for any number of sources.
class Flow {
public:
    explicit Flow(const Octant& octant);

    /// Appends, perhaps more than once, every other viewer that a line in the octant can reach from the source.
    /// After `budget` steps it adds all the chunks that lie onward, without tracing, and returns false.
    bool run(ViewerIndex source, std::size_t budget, std::vector<ViewerIndex>& seen);

private:
    struct Route {
        /// All that has gone through the passage.
        std::optional<Beam> beam;
        /// It has grown since the sector beyond was last visited.
        bool is_fresh = false;
        int times_sent = 0;
    };

    struct Visit {
        bool is_reached = false;
        bool is_queued = false;
        /// The passages into the sector whose routes are fresh.
        std::vector<std::uint32_t> arrivals;
    };

    void send(std::uint32_t passage, const Beam& beam);
    void reach(SectorIndex sector);
    SectorIndex take_next();
    /// Returns the number of steps taken.
    std::size_t pass_through(SectorIndex sector, ViewerIndex source);
    void flood_onward();

    const Octant& octant_;
    BeamStore beams_;
    std::vector<Route> routes_;
    std::vector<Visit> visits_;
    std::priority_queue<SectorIndex, std::vector<SectorIndex>, std::greater<>> queue_;
    std::vector<std::uint32_t> used_routes_;
    std::vector<SectorIndex> reached_;
    std::vector<std::uint32_t> arrivals_;
};

}  // namespace bspc
