#include "space/brushes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// A written plane, either way round, with the vertices of all the faces on it.
struct Candidate {
    PlaneId id{};
    Plane plane;
    std::span<const Vec3> vertices;
    Box bounds;
    bool on_grid = false;

    [[nodiscard]] double distance_to(const Plane& other) const {
        double furthest = 0;
        for (const Vec3& vertex : vertices) {
            furthest = std::max(furthest, std::abs(other.distance(vertex)));
        }
        return furthest;
    }
};

/// Replaces the plane by an axial one on the editors' finest grid, where its faces all but lie on one.
void snap_to_grid(Candidate& candidate) {
    constexpr double kStepsPerUnit = 8;
    Eigen::Index axis = 0;
    candidate.plane.normal.maxCoeff(&axis);
    const Plane axial{Vec3::Unit(axis), -std::round(candidate.bounds.center()[axis] * kStepsPerUnit) / kStepsPerUnit};
    if ((axial.normal - candidate.plane.normal).norm() <= kSnapAngle && candidate.distance_to(axial) <= kGridSnap) {
        candidate.plane = axial;
        candidate.on_grid = true;
    }
}

std::vector<Candidate> gather_candidates(const PlaneTable& written, std::span<const Cell> cells,
                                         std::vector<Vec3>& storage) {
    const auto for_each_corner = [&](const auto& visit) {
        for (const Cell& cell : cells) {
            for (const Vertex& vertex : cell) {
                for (const PlaneId plane : vertex.planes) {
                    visit(index_of(plane) / 2, vertex.position);
                }
            }
        }
    };
    std::vector<std::size_t> starts(written.size() / 2 + 1);
    for_each_corner([&](std::size_t pair, const Vec3&) { ++starts[pair]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    storage.resize(starts.back());
    for_each_corner([&](std::size_t pair, const Vec3& position) { storage[--starts[pair]] = position; });

    std::vector<Candidate> candidates;
    for (std::uint32_t pair = 0; pair + 1 < starts.size(); ++pair) {
        const PlaneId id{2 * pair};
        Candidate candidate{id, written[id], std::span(storage).subspan(starts[pair], starts[pair + 1] - starts[pair])};
        if (candidate.vertices.empty()) {
            continue;
        }
        candidate.bounds = bounds_of_all(candidate.vertices);
        snap_to_grid(candidate);
        candidates.push_back(candidate);
    }
    return candidates;
}

/// The planes that others may join, bucketed by normal and ordered by d.
class Leaders {
public:
    explicit Leaders(const PlaneTable& planes) : planes_(planes) {}

    void add(PlaneId id) {
        // Which way round is the unflipped one can differ between near planes, so both are listed.
        for (const PlaneId way : {id, flipped(id)}) {
            Bucket& bucket = buckets_[key_of(planes_[way].normal)];
            bucket.normals.extend(planes_[way].normal);
            bucket.by_d.emplace(planes_[way].d, way);
        }
    }

    [[nodiscard]] std::optional<PlaneId> nearest_to(const Candidate& candidate) const {
        Nearest nearest;
        const Key low = key_of(candidate.plane.normal.array() - kSnapAngle);
        const Key high = key_of(candidate.plane.normal.array() + kSnapAngle);
        for (int x = low[0]; x <= high[0]; ++x) {
            for (int y = low[1]; y <= high[1]; ++y) {
                for (int z = low[2]; z <= high[2]; ++z) {
                    if (const auto bucket = buckets_.find({x, y, z}); bucket != buckets_.end()) {
                        search(bucket->second, candidate, nearest);
                    }
                }
            }
        }
        return nearest.id;
    }

private:
    using Key = std::array<int, 3>;

    struct Bucket {
        Box normals;
        std::multimap<double, PlaneId> by_d;
    };

    struct Nearest {
        std::optional<PlaneId> id;
        double distance = kSnap;
    };

    static Key key_of(const Vec3& normal) {
        const Vec3 cell = (normal / (8 * kSnapAngle)).array().round();
        return {static_cast<int>(cell.x()), static_cast<int>(cell.y()), static_cast<int>(cell.z())};
    }

    void search(const Bucket& bucket, const Candidate& candidate, Nearest& nearest) const {
        // A plane of this bucket that passes near the candidate has its d in this range.
        const Vec3& point = candidate.vertices.front();
        const double middle = -bucket.normals.center().dot(point);
        const double reach = bucket.normals.sizes().dot(point.cwiseAbs()) / 2 + kSnap;
        for (auto entry = bucket.by_d.lower_bound(middle - reach);
             entry != bucket.by_d.end() && entry->first <= middle + reach; ++entry) {
            const Plane& leader = planes_[entry->second];
            if ((leader.normal - candidate.plane.normal).squaredNorm() > kSnapAngle * kSnapAngle ||
                std::abs(leader.distance(point)) > kSnap) {
                continue;
            }
            if (const double distance = candidate.distance_to(leader); distance < nearest.distance) {
                nearest = {entry->second, distance};
            }
        }
    }

    const PlaneTable& planes_;
    std::map<Key, Bucket> buckets_;
};

}  // namespace

std::vector<PlaneId> snap_planes(const PlaneTable& written, std::span<const Cell> cells, PlaneTable& snapped) {
    std::vector<Vec3> storage;
    std::vector<Candidate> candidates = gather_candidates(written, cells, storage);
    // Planes on the grid lead, then those that reach furthest, since they are the best known and the hardest to move.
    std::ranges::sort(candidates, [&](const Candidate& a, const Candidate& b) {
        const auto rank = [](const Candidate& c) { return std::pair{c.on_grid, c.bounds.sizes().squaredNorm()}; };
        return rank(a) != rank(b) ? rank(a) > rank(b) : comes_before(written[a.id], written[b.id]);
    });

    std::vector<PlaneId> new_ids(written.size());
    Leaders leaders(snapped);
    for (const Candidate& candidate : candidates) {
        std::optional<PlaneId> leader = leaders.nearest_to(candidate);
        if (!leader) {
            leader = snapped.add(candidate.plane);
            leaders.add(*leader);
        }
        new_ids[index_of(candidate.id)] = *leader;
        new_ids[index_of(flipped(candidate.id))] = flipped(*leader);
    }
    return new_ids;
}

}  // namespace bspc
