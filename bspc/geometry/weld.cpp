#include "geometry/weld.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace bspc {
namespace {

constexpr std::uint32_t kUnassigned = std::numeric_limits<std::uint32_t>::max();

/// A position that occurs in the input, keyed by its distance along the sweep direction.
struct Site {
    double key;
    std::uint32_t first;
    std::uint32_t uses;
};

/// Square to no plane that a builder would choose, so that few points share a key. Its length is just under 1.
double sweep_key(const Vec3& point) {
    return point.dot(Vec3(0.7381627, 0.5170913, 0.4332519));
}

}  // namespace

Welded weld(std::span<const Vec3> points, double radius) {
    std::vector<Site> sorted(points.size());
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        sorted[i] = {sweep_key(points[i]), i, 1};
    }
    std::ranges::sort(sorted, [&](const Site& a, const Site& b) {
        return a.key != b.key ? a.key < b.key : comes_before(points[a.first], points[b.first]);
    });

    Welded welded{.index_of = std::vector<std::uint32_t>(points.size())};
    std::vector<Site> sites;
    sites.reserve(sorted.size());
    for (const Site& site : sorted) {
        if (!sites.empty() && sites.back().key == site.key && points[sites.back().first] == points[site.first]) {
            ++sites.back().uses;
        } else {
            sites.push_back(site);
        }
        welded.index_of[site.first] = static_cast<std::uint32_t>(sites.size() - 1);
    }

    // The most used points lead, so that the fewest move. Followers recruit nobody: chains cannot form.
    std::vector<std::uint32_t> order(sites.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, std::greater{}, [&](std::uint32_t site) { return sites[site].uses; });
    std::vector<std::uint32_t> leader_of(sites.size(), kUnassigned);
    for (const std::uint32_t leader : order) {
        if (leader_of[leader] != kUnassigned) {
            continue;
        }
        const Vec3& position = points[sites[leader].first];
        std::size_t other = leader;
        while (other > 0 && sites[leader].key - sites[other - 1].key <= radius) {
            --other;
        }
        for (; other < sites.size() && sites[other].key - sites[leader].key <= radius; ++other) {
            if (leader_of[other] == kUnassigned &&
                (points[sites[other].first] - position).squaredNorm() <= radius * radius) {
                leader_of[other] = static_cast<std::uint32_t>(welded.points.size());
            }
        }
        welded.points.push_back(position);
    }
    for (std::uint32_t& index : welded.index_of) {
        index = leader_of[index];
    }
    return welded;
}

}  // namespace bspc
