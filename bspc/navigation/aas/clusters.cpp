// The game routes within one cluster at a time, and from cluster to cluster through portals. It needs that no link
// joins two clusters, that a portal is linked to exactly two, and that two linked portals have the same two.
//
// It does not need a cluster to be connected. So where a portal would break a rule, two clusters take one number, and
// the portal remains for its door to close.

#include "navigation/aas/clusters.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"
#include "base/lists.hpp"
#include "navigation/aas/floors.hpp"

namespace bspc::aas {
namespace {

using formats::Aas;

class Clusterer {
public:
    explicit Clusterer(Aas& aas) : areas_(aas.areas), sets_(aas.areas.size()), neighbours_(aas.areas.size()) {
        for (std::uint32_t area = 1; area < areas_.size(); ++area) {
            if (!is_usable(area) || areas_[area].links.empty()) {
                areas_[area].contents &= ~Aas::Area::kPortal;
            }
        }
        for (std::uint32_t area = 1; area < areas_.size(); ++area) {
            for (const Aas::Link& link : areas_[area].links) {
                const auto to = static_cast<std::uint32_t>(link.to);
                if (!is_portal(area) && !is_portal(to)) {
                    sets_.join(area, to);
                } else {
                    neighbours_[area].push_back(to);
                    neighbours_[to].push_back(area);
                }
            }
        }
        order_portals(aas);
        open_dead_ends();
    }

    /// Each change may call for others, and the mildest is always tried first.
    void settle() {
        while (absorb_one_sided() || unite_surplus() || absorb_stranded()) {
        }
    }

    [[nodiscard]] bool is_usable(std::uint32_t area) const {
        return (areas_[area].flags & (Aas::Area::kWalkable | Aas::Area::kFlyable)) != 0;
    }
    [[nodiscard]] bool is_portal(std::uint32_t area) const { return (areas_[area].contents & Aas::Area::kPortal) != 0; }
    /// A cluster goes by its lowest area.
    std::uint32_t cluster_of(std::uint32_t area) { return sets_.find(area); }

    std::vector<std::uint32_t> clusters_beside(std::uint32_t portal) {
        std::vector<std::uint32_t> clusters;
        for (const std::uint32_t area : neighbours_[portal]) {
            if (!is_portal(area)) {
                clusters.push_back(sets_.find(area));
            }
        }
        sort_unique(clusters);
        return clusters;
    }

private:
    /// Where several areas lie in a row through one areaportal, the last to be absorbed stays a portal. The Dark Mod
    /// looks for it at the middle of the door, so those furthest from the middle go first.
    void order_portals(const Aas& aas) {
        DisjointSets groups(areas_.size());
        for (std::uint32_t area = 1; area < areas_.size(); ++area) {
            if (is_portal(area)) {
                portals_.push_back(area);
                for (const std::uint32_t other : neighbours_[area]) {
                    groups.join(area, is_portal(other) ? other : area);
                }
            }
        }
        std::vector<Box> of_group(areas_.size());
        std::vector<Box> own(areas_.size());
        groups_.resize(areas_.size());
        for (const std::uint32_t area : portals_) {
            own[area] = bounds_of_all(floors_of(aas, static_cast<int>(area)),
                                      [](const Polygon& floor) { return bounds_of(floor); });
            of_group[groups.find(area)].extend(own[area]);
            groups_[groups.find(area)].push_back(area);
        }
        std::ranges::stable_sort(portals_, std::greater{}, [&](std::uint32_t area) {
            const Vec3 middle = of_group[groups.find(area)].center();
            return own[area].isEmpty() ? kInfinity : own[area].squaredExteriorDistance(middle);
        });
    }

    /// A cupboard may lie wholly within its door's areaportal. The back of it becomes a cluster, or the room would
    /// absorb all of it and leave the door nothing to close.
    void open_dead_ends() {
        for (const std::vector<std::uint32_t>& group : groups_) {
            std::vector<std::uint32_t> clusters;
            std::vector<std::uint32_t> inwards;
            for (const std::uint32_t portal : group) {
                if (const std::vector<std::uint32_t> beside = clusters_beside(portal); !beside.empty()) {
                    clusters.insert(clusters.end(), beside.begin(), beside.end());
                    inwards.push_back(portal);
                }
            }
            sort_unique(clusters);
            if (clusters.size() != 1 || inwards.size() == group.size()) {
                continue;
            }
            for (std::size_t i = 0; i < inwards.size(); ++i) {
                for (const std::uint32_t next : neighbours_[inwards[i]]) {
                    if (is_portal(next) && std::ranges::count(inwards, next) == 0) {
                        inwards.push_back(next);
                    }
                }
            }
            absorb(inwards.back());
        }
    }

    void absorb(std::uint32_t portal) {
        for (const std::uint32_t cluster : clusters_beside(portal)) {
            sets_.join(portal, cluster);
        }
        areas_[portal].contents &= ~Aas::Area::kPortal;
        std::erase(portals_, portal);
    }

    bool absorb_one_sided() {
        const std::vector<std::uint32_t> before = portals_;
        for (const std::uint32_t portal : before) {
            if (clusters_beside(portal).size() == 1) {
                absorb(portal);
            }
        }
        return portals_.size() < before.size();
    }

    /// Finds a portal that has more than two clusters beside it and the portals that it is linked to, and unites the
    /// two of those that have the fewest portals. Such a one is most often a window's sill, or the top of a crate.
    bool unite_surplus() {
        std::vector<int> portal_count(areas_.size());
        for (const std::uint32_t portal : portals_) {
            for (const std::uint32_t cluster : clusters_beside(portal)) {
                ++portal_count[cluster];
            }
        }
        for (const std::uint32_t portal : portals_) {
            std::vector<std::uint32_t> clusters = clusters_beside(portal);
            for (const std::uint32_t other : neighbours_[portal]) {
                if (is_portal(other) && clusters.size() == 2) {
                    std::ranges::copy(clusters_beside(other), std::back_inserter(clusters));
                    sort_unique(clusters);
                }
            }
            if (clusters.size() > 2) {
                std::ranges::stable_sort(clusters, {}, [&](std::uint32_t cluster) { return portal_count[cluster]; });
                sets_.join(clusters[0], clusters[1]);
                return true;
            }
        }
        return false;
    }

    /// One that is linked only to other portals.
    bool absorb_stranded() {
        const auto found =
            std::ranges::find_if(portals_, [&](std::uint32_t portal) { return clusters_beside(portal).empty(); });
        if (found == portals_.end()) {
            return false;
        }
        absorb(*found);
        return true;
    }

    std::vector<Aas::Area>& areas_;
    DisjointSets sets_;
    /// By links in either direction. Complete only for the portals.
    std::vector<std::vector<std::uint32_t>> neighbours_;
    std::vector<std::uint32_t> portals_;
    /// The areas in areaportals that were linked to each other at the start, by the lowest of each group.
    std::vector<std::vector<std::uint32_t>> groups_;
};

}  // namespace

void form_clusters(Aas& aas) {
    Clusterer clusterer(aas);
    clusterer.settle();
    aas.clusters.resize(1);
    aas.portals.resize(1);
    for (std::uint32_t index = 1; index < aas.areas.size(); ++index) {
        if (clusterer.is_usable(index) && !clusterer.is_portal(index)) {
            const std::uint32_t first = clusterer.cluster_of(index);
            if (first == index) {
                aas.areas[index].cluster = static_cast<int>(aas.clusters.size());
                aas.clusters.emplace_back();
            }
            Aas::Area& area = aas.areas[index];
            area.cluster = aas.areas[first].cluster;
            area.number_in_cluster = aas.clusters[area.cluster].area_count++;
        }
    }
    std::vector<std::vector<int>> portals_of(aas.clusters.size());
    for (std::uint32_t index = 1; index < aas.areas.size(); ++index) {
        if (clusterer.is_portal(index)) {
            const auto number = static_cast<int>(aas.portals.size());
            aas.areas[index].cluster = -number;
            Aas::Portal& portal = aas.portals.emplace_back(Aas::Portal{static_cast<int>(index)});
            const std::vector<std::uint32_t> beside = clusterer.clusters_beside(index);
            for (std::size_t side = 0; side < 2; ++side) {
                const int cluster = portal.clusters[side] = aas.areas[beside[side]].cluster;
                portal.number_in_cluster[side] = aas.clusters[cluster].area_count++;
                portals_of[cluster].push_back(number);
            }
        }
    }
    for (std::size_t cluster = 1; cluster < aas.clusters.size(); ++cluster) {
        aas.clusters[cluster].first_portal = static_cast<int>(aas.portal_index.size());
        aas.clusters[cluster].portal_count = static_cast<int>(portals_of[cluster].size());
        std::ranges::copy(portals_of[cluster], std::back_inserter(aas.portal_index));
    }
}

}  // namespace bspc::aas
