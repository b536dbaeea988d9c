// A sweep cuts each piece out of those that it overlaps. That would take quadratic time for a pile, so a pile is first
// halved, again and again, until one piece covers most of the others in each part.

#include "geometry/overlaps.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// Pieces in order along their longest axis.
class Sweep {
public:
    explicit Sweep(std::span<const Polygon> pieces) {
        sorted_.reserve(pieces.size());
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            sorted_.push_back({bounds_of(pieces[i]), i});
        }
        bounds_ = bounds_of_all(sorted_, &Entry::bounds);
        bounds_.sizes().maxCoeff(&axis_);
        std::ranges::sort(sorted_, {},
                          [&](const Entry& entry) { return std::pair{entry.bounds.min()[axis_], entry.piece}; });
    }

    /// The plane to halve the pieces by, if they are a pile.
    [[nodiscard]] std::optional<Plane> middle_of_pile() {
        constexpr std::size_t kMostOverlapsOfEach = 16;
        if (sorted_.size() <= 4 * kMostOverlapsOfEach || bounds_.sizes()[axis_] < kSnap) {
            return std::nullopt;
        }
        std::size_t overlaps = 0;
        for (auto entry = sorted_.begin(); entry != sorted_.end(); ++entry) {
            for_each_later_overlap(entry, [&](const Entry&) { ++overlaps; });
            if (overlaps > kMostOverlapsOfEach * sorted_.size()) {
                return Plane::through(bounds_.center(), Vec3::Unit(axis_));
            }
        }
        return std::nullopt;
    }

    /// Appends what is left of each piece outside the earlier ones. It moves from the pieces.
    void cut(std::span<Polygon> pieces, const Vec3& normal, std::vector<Polygon>& result) {
        for (auto entry = sorted_.begin(); entry != sorted_.end(); ++entry) {
            // What covers it has cut the later pieces already.
            if (entry->remains && entry->remains->empty()) {
                continue;
            }
            std::vector<Plane> edges;
            for_each_later_overlap(entry, [&](Entry& later) {
                if (edges.empty()) {
                    edges = edge_planes(pieces[entry->piece], normal);
                }
                if (edges.size() < 3 || lies_outside(pieces[later.piece], edges)) {
                    return;
                }
                if (!later.remains) {
                    later.remains.emplace(1, pieces[later.piece]);
                }
                subtract(*later.remains, edges);
            });
            if (entry->remains) {
                std::ranges::move(*entry->remains, std::back_inserter(result));
            } else {
                result.push_back(std::move(pieces[entry->piece]));
            }
        }
    }

private:
    struct Entry {
        Box bounds;
        std::size_t piece;
        /// What is left of it, once it has been cut.
        std::optional<std::vector<Polygon>> remains;
    };

    void for_each_later_overlap(std::vector<Entry>::iterator entry, const auto& visit) {
        const Box reach = padded(entry->bounds, kRounding);
        for (auto later = entry + 1; later != sorted_.end() && later->bounds.min()[axis_] < reach.max()[axis_];
             ++later) {
            // Boxes of pieces that merely touch overlap in one dimension at most.
            const Vec3 shared = reach.intersection(later->bounds).sizes();
            if (shared.minCoeff() >= 0 && (shared.array() > 4 * kRounding).count() >= 2) {
                visit(*later);
            }
        }
    }

    std::vector<Entry> sorted_;
    Box bounds_;
    Eigen::Index axis_ = 0;
};

void drop_those_within_the_largest(std::vector<Polygon>& pieces, const Vec3& normal) {
    Polygon largest = *std::ranges::max_element(pieces, {}, area_of);
    const std::vector<Plane> edges = edge_planes(largest, normal);
    if (edges.size() < 3) {
        return;
    }
    std::erase_if(pieces, [&](const Polygon& piece) {
        return std::ranges::all_of(edges,
                                   [&](const Plane& edge) { return distance_range(piece, edge).second <= kRounding; });
    });
    pieces.push_back(std::move(largest));
}

std::array<std::vector<Polygon>, 2> halves_of(std::vector<Polygon> pieces, const Plane& plane) {
    std::array<std::vector<Polygon>, 2> halves;
    for (Polygon& piece : pieces) {
        if (const auto [lowest, highest] = distance_range(piece, plane); lowest < -kRounding && highest > kRounding) {
            PolygonHalves parts = split(piece, plane, kRounding);
            halves[0].push_back(std::move(parts.front));
            halves[1].push_back(std::move(parts.back));
        } else {
            halves[lowest + highest > 0 ? 0 : 1].push_back(std::move(piece));
        }
    }
    return halves;
}

}  // namespace

std::vector<Polygon> without_overlaps(std::vector<Polygon> pieces, const Vec3& normal) {
    std::vector<Polygon> result;
    result.reserve(pieces.size());
    // Long slivers that all cross would be cut without end, and are better left to the sweep.
    constexpr std::size_t kMostHalvingsOfEach = 256;
    std::size_t allowance = kMostHalvingsOfEach * pieces.size();
    std::vector<std::vector<Polygon>> pending;
    while (!pieces.empty()) {
        Sweep sweep(pieces);
        if (const std::optional<Plane> middle = pieces.size() <= allowance ? sweep.middle_of_pile() : std::nullopt) {
            allowance -= pieces.size();
            drop_those_within_the_largest(pieces, normal);
            for (std::vector<Polygon>& half : halves_of(std::move(pieces), *middle)) {
                if (!half.empty()) {
                    pending.push_back(std::move(half));
                }
            }
        } else {
            sweep.cut(pieces, normal, result);
        }
        pieces = {};
        if (!pending.empty()) {
            pieces = std::move(pending.back());
            pending.pop_back();
        }
    }
    return result;
}

}  // namespace bspc
