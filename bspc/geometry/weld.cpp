#include "geometry/point_index.hpp"

#include <algorithm>
#include <bit>
#include <boost/sort/pdqsort/pdqsort.hpp>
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
    return point.dot(Vec3(0.7381627, 0.5170913, 0.4332519)) + 0.0;
}

/// Lists the distinct positions in the order of their keys, and gives each point the first one that is equal to it.
void find_sites(std::span<const Vec3> points, std::vector<Site>& sites, std::span<std::uint32_t> first_of) {
    thread_local std::vector<std::uint32_t> slots;
    const auto bits = static_cast<unsigned>(std::bit_width(2 * points.size() + 1));
    slots.assign(std::size_t{1} << bits, kUnassigned);
    sites.clear();
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        const double key = sweep_key(points[i]);
        std::size_t at = (std::bit_cast<std::uint64_t>(key) * 0x9E3779B97F4A7C15U) >> (64 - bits);
        while (slots[at] != kUnassigned && points[sites[slots[at]].first] != points[i]) {
            at = (at + 1) & (slots.size() - 1);
        }
        if (slots[at] == kUnassigned) {
            slots[at] = static_cast<std::uint32_t>(sites.size());
            sites.push_back({key, i, 0});
        }
        ++sites[slots[at]].uses;
        first_of[i] = sites[slots[at]].first;
    }
    boost::sort::pdqsort_branchless(sites.begin(), sites.end(), [&](const Site& a, const Site& b) {
        if (a.key == b.key) [[unlikely]] {
            return comes_before(points[a.first], points[b.first]);
        }
        return a.key < b.key;
    });
}

/// A stable counting sort, by falling number of uses.
void order_by_uses(std::span<const Site> sites, std::vector<std::uint32_t>& order) {
    thread_local std::vector<std::uint32_t> starts;
    const std::uint32_t most = sites.empty() ? 0 : std::ranges::max(sites, {}, &Site::uses).uses;
    starts.assign(most + 1, 0);
    for (const Site& site : sites) {
        ++starts[most - site.uses + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    order.resize(sites.size());
    for (std::uint32_t i = 0; i < sites.size(); ++i) {
        order[starts[most - sites[i].uses]++] = i;
    }
}

}  // namespace

Welded weld(std::span<const Vec3> points, double radius) {
    // Most calls are for a few points, so the storage is kept between them.
    thread_local std::vector<Site> sites;
    thread_local std::vector<std::uint32_t> order;
    thread_local std::vector<std::uint32_t> leader_of;
    Welded welded{.index_of = std::vector<std::uint32_t>(points.size())};
    find_sites(points, sites, welded.index_of);

    // The most used points lead, so that the fewest move. Followers recruit nobody: chains cannot form.
    order_by_uses(sites, order);
    leader_of.assign(points.size(), kUnassigned);
    welded.points.reserve(sites.size());
    for (const std::uint32_t leader : order) {
        if (leader_of[sites[leader].first] != kUnassigned) {
            continue;
        }
        const Vec3& position = points[sites[leader].first];
        std::size_t other = leader;
        while (other > 0 && sites[leader].key - sites[other - 1].key <= radius) {
            --other;
        }
        for (; other < sites.size() && sites[other].key - sites[leader].key <= radius; ++other) {
            const std::uint32_t point = sites[other].first;
            if (leader_of[point] == kUnassigned && (points[point] - position).squaredNorm() <= radius * radius) {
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
