#include "visibility/flow.hpp"

#include <algorithm>

#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// Round a cycle, a bundle may go on growing by less and less. After this many times it takes all that it ever could.
constexpr int kMostTimesSent = 32;

/// Whether some of the window lies on that side of the plane: in front for a sign of 1, and behind for -1.
bool reaches(const Window& window, const Plane& plane, double sign) {
    const auto height = [&](const Coordinates& point) { return sign * plane.distance(to_vector(point)); };
    if (!window.outline.empty()) {
        return std::ranges::any_of(window.outline,
                                   [&](const Coordinates& point) { return height(point) > -kRounding; });
    }
    Coordinates corner{};
    for (int axis = 0; axis < 3; ++axis) {
        corner[axis] = sign * plane.normal[axis] > 0 ? window.high[axis] : window.low[axis];
    }
    return height(corner) > 0;
}

/// A line crosses a plane once, so it must meet the two in the right order. Between axial planes, the bundle sees to
/// it.
bool can_follow(const Octant::Passage& first, const Octant::Passage& second) {
    if (first.window.outline.empty() && second.window.outline.empty()) {
        return true;
    }
    return first.plane != second.plane.flipped() && reaches(second.window, first.plane, 1) &&
           reaches(first.window, second.plane, -1);
}

}  // namespace

Flow::Flow(const Octant& octant)
    : octant_(octant), traffic_(octant.passages().size()), visits_(octant.sectors().size()) {}

bool Flow::run(ChunkGroupIndex source, std::size_t& budget, std::vector<ChunkGroupIndex>& seen) {
    // A line that comes back into the source is followed from where it leaves for the last time.
    for (const SectorIndex sector : octant_.sectors_of(source)) {
        const bmap::Range exits = octant_.sectors()[sector].exits;
        for (const std::uint32_t exit : exits.indices()) {
            if (const Octant::Passage& passage = octant_.passages()[exit];
                octant_.sectors()[passage.to].group != source) {
                send(exit, bundles_.all_through(passage.window));
            }
        }
    }
    while (!queue_.empty() && budget > 0) {
        budget -= std::min(budget, pass_through(take_next(), source));
    }
    const bool finished = queue_.empty();
    flood_onward();

    for (const SectorIndex sector : reached_) {
        seen.push_back(octant_.sectors()[sector].group);
        visits_[sector].is_reached = false;
        visits_[sector].is_queued = false;
        visits_[sector].arrivals.clear();
    }
    for (const std::uint32_t passage : used_passages_) {
        traffic_[passage] = {};
    }
    reached_.clear();
    used_passages_.clear();
    bundles_.clear();
    return finished;
}

void Flow::send(std::uint32_t passage, const Bundle& bundle) {
    Traffic& traffic = traffic_[passage];
    if (!traffic.bundle) {
        used_passages_.push_back(passage);
    }
    traffic.bundle =
        ++traffic.times_sent < kMostTimesSent ? bundle : bundles_.all_through(octant_.passages()[passage].window);
    const SectorIndex sector = octant_.passages()[passage].to;
    if (!std::exchange(traffic.is_fresh, true)) {
        visits_[sector].arrivals.push_back(passage);
    }
    reach(sector);
}

void Flow::reach(SectorIndex sector) {
    if (!std::exchange(visits_[sector].is_reached, true)) {
        reached_.push_back(sector);
    }
    if (!std::exchange(visits_[sector].is_queued, true)) {
        queue_.push(sector);
    }
}

SectorIndex Flow::take_next() {
    const SectorIndex sector = queue_.top();
    queue_.pop();
    return sector;
}

std::size_t Flow::pass_through(SectorIndex sector, ChunkGroupIndex source) {
    visits_[sector].is_queued = false;
    arrivals_.assign(visits_[sector].arrivals.begin(), visits_[sector].arrivals.end());
    visits_[sector].arrivals.clear();
    for (const std::uint32_t arrival : arrivals_) {
        traffic_[arrival].is_fresh = false;
    }
    const bmap::Range exits = octant_.sectors()[sector].exits;
    for (const std::uint32_t exit : exits.indices()) {
        const Octant::Passage& passage = octant_.passages()[exit];
        if (octant_.sectors()[passage.to].group == source || traffic_[exit].times_sent == kMostTimesSent) {
            continue;
        }
        for (const std::uint32_t arrival : arrivals_) {
            if (can_follow(octant_.passages()[arrival], passage)) {
                bundles_.gather(*traffic_[arrival].bundle, passage.window);
            }
        }
        if (const std::optional<Bundle> bundle = bundles_.merge(traffic_[exit].bundle)) {
            send(exit, *bundle);
        }
    }
    return arrivals_.size() * exits.count;
}

/// A sector stays marked as queued, so each is taken once.
void Flow::flood_onward() {
    while (!queue_.empty()) {
        for (const Octant::Passage& passage : octant_.sectors()[take_next()].exits.of(octant_.passages())) {
            reach(passage.to);
        }
    }
}

}  // namespace bspc
