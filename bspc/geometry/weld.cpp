#include "geometry/point_index.hpp"

#include <algorithm>
#include <bit>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <numeric>

#include "base/scratch.hpp"

namespace bspc {
namespace {

/// A position that occurs in the input, keyed by its distance along the sweep direction.
struct Site {
    double key;
    std::uint32_t first;
    std::uint32_t uses;
};

/// Square to no plane that a builder would choose, so that few points share a key. Its length is just under 1.
double sweep_key(const Vec3& point) {
    return point.dot(Vec3(0.7381627, 0.5170913, 0.4332519)) + 0.0;
}

/// Lists the distinct positions in the order of their keys, and gives each point the first one that is equal to it.
std::vector<Site> find_sites(std::span<const Vec3> points, std::span<std::uint32_t> first_of) {
    IndexTable table(points.size());
    std::vector<Site> sites;
    sites.reserve(points.size());
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        const double key = sweep_key(points[i]);
        const auto is_here = [&](std::uint32_t other) { return points[sites[other].first] == points[i]; };
        std::uint32_t& site = table.slot_for(std::bit_cast<std::uint64_t>(key), is_here);
        if (site == kNoIndex) {
            site = static_cast<std::uint32_t>(sites.size());
            sites.push_back({key, i, 0});
        }
        ++sites[site].uses;
        first_of[i] = sites[site].first;
    }
    boost::sort::pdqsort_branchless(sites.begin(), sites.end(), [&](const Site& a, const Site& b) {
        if (a.key == b.key) [[unlikely]] {
            return comes_before(points[a.first], points[b.first]);
        }
        return a.key < b.key;
    });
    return sites;
}

/// A stable counting sort, by falling number of uses.
std::vector<std::uint32_t> order_by_uses(std::span<const Site> sites) {
    const std::uint32_t most = sites.empty() ? 0 : std::ranges::max(sites, {}, &Site::uses).uses;
    std::vector<std::uint32_t> starts(most + 1);
    for (const Site& site : sites) {
        ++starts[most - site.uses + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> order(sites.size());
    for (std::uint32_t i = 0; i < sites.size(); ++i) {
        order[starts[most - sites[i].uses]++] = i;
    }
    return order;
}

}  // namespace

Welded weld(std::span<const Vec3> points, double radius) {
    Welded welded{.index_of = std::vector<std::uint32_t>(points.size())};
    const std::vector<Site> sites = find_sites(points, welded.index_of);

    // Each point moves to a leader, and the most used points lead, so that the fewest move. A point that has moved
    // leads no others, so chains cannot form.
    std::vector<std::uint32_t> leader_of(points.size(), kNoIndex);
    welded.points.reserve(sites.size());
    for (const std::uint32_t leader : order_by_uses(sites)) {
        if (leader_of[sites[leader].first] != kNoIndex) {
            continue;
        }
        const Vec3& position = points[sites[leader].first];
        std::size_t other = leader;
        while (other > 0 && sites[leader].key - sites[other - 1].key <= radius) {
            --other;
        }
        for (; other < sites.size() && sites[other].key - sites[leader].key <= radius; ++other) {
            const std::uint32_t point = sites[other].first;
            if (leader_of[point] == kNoIndex && (points[point] - position).squaredNorm() <= radius * radius) {
                leader_of[point] = static_cast<std::uint32_t>(welded.points.size());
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
