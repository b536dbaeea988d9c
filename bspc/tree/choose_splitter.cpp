#include "tree/choose_splitter.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace bspc {
namespace {

// Sampling both the planes and the fragments that judge them keeps the choice at a constant cost for each node.
constexpr std::size_t kMostCandidates = 16;
constexpr std::size_t kMostWitnesses = 48;

// Costs are in faces, against 1 for each face that the plane uses up. The values gave the fewest leaves on real maps.
constexpr double kCutCost = 2.5;
constexpr double kImbalanceCost = 0.1;
constexpr double kSlantCost = 1;
/// Shared among a fragment's remaining faces: the sooner one is enclosed, the sooner it swallows those inside it.
constexpr double kClosingReward = 30;

/// Spreads `wanted` picks evenly over `count` items.
std::size_t pick(std::size_t index, std::size_t wanted, std::size_t count) {
    return wanted >= count ? index : (2 * index + 1) * count / (2 * wanted);
}

std::pair<double, double> distance_range(const Fragment& fragment, const Plane& plane, bool axial) {
    const double middle = plane.distance(fragment.bounds.center());
    const double reach = plane.normal.cwiseAbs().dot(fragment.bounds.sizes()) / 2;
    if (axial || std::abs(middle) > reach) {
        return {middle - reach, middle + reach};
    }
    double lowest = kFurthestPlane;
    double highest = -kFurthestPlane;
    for (const Vertex& vertex : fragment.cell) {
        const double distance = plane.distance(vertex.position);
        lowest = std::min(lowest, distance);
        highest = std::max(highest, distance);
    }
    return {lowest, highest};
}

double cost_of(const PlaneTable& planes, PlaneId candidate, std::span<const Fragment> fragments) {
    const Plane& plane = planes[candidate];
    const bool axial = plane.axis().has_value();
    double front = 0;
    double back = 0;
    double cut = 0;
    double used = 0;
    const std::size_t witnesses = std::min(fragments.size(), kMostWitnesses);
    for (std::size_t i = 0; i < witnesses; ++i) {
        const Fragment& fragment = fragments[pick(i, witnesses, fragments.size())];
        const auto [lowest, highest] = distance_range(fragment, plane, axial);
        const auto faces = static_cast<double>(fragment.faces.size());
        if (lowest < -kUncertainDistance && highest > kUncertainDistance) {
            cut += faces;
            continue;
        }
        (highest > kUncertainDistance ? front : back) += faces;
        if (std::min(std::abs(lowest), std::abs(highest)) <= kUncertainDistance &&
            std::ranges::any_of(fragment.faces, [&](PlaneId face) { return coplanar(face, candidate); })) {
            used += 1 + kClosingReward / faces;
        }
    }
    return kCutCost * cut - used + kImbalanceCost * std::abs(front - back) + (axial ? 0 : kSlantCost);
}

}  // namespace

PlaneId choose_splitter(const PlaneTable& planes, std::span<const Fragment> fragments) {
    if (fragments.size() == 1 && fragments[0].faces.size() == 1) {
        return unflipped(fragments[0].faces[0]);
    }
    thread_local std::vector<PlaneId> candidates;
    candidates.clear();
    const std::size_t sources = std::min(fragments.size(), kMostCandidates);
    const std::size_t each = kMostCandidates / sources;
    for (std::size_t i = 0; i < sources; ++i) {
        const std::vector<PlaneId>& faces = fragments[pick(i, sources, fragments.size())].faces;
        const std::size_t wanted = std::min(each, faces.size());
        for (std::size_t j = 0; j < wanted; ++j) {
            const PlaneId candidate = unflipped(faces[(i + pick(j, wanted, faces.size())) % faces.size()]);
            if (std::ranges::find(candidates, candidate) == candidates.end()) {
                candidates.push_back(candidate);
            }
        }
    }
    PlaneId best{};
    double least = std::numeric_limits<double>::infinity();
    for (const PlaneId candidate : candidates) {
        if (const double cost = cost_of(planes, candidate, fragments); cost < least) {
            least = cost;
            best = candidate;
        }
    }
    return best;
}

}  // namespace bspc
