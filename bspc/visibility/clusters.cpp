#include "visibility/chunks.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "base/parallel.hpp"
#include "geometry/axial_tree.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// Finds the chunks of one area that come within kTouching of a triangle.
class ChunkFinder {
public:
    /// `index` is of the bounds of the area's chunks.
    ChunkFinder(const Chunks& chunks, AreaId area, const AxialTree& index)
        : chunks_(chunks),
          index_(index),
          area_(area),
          of_area_(std::ranges::equal_range(chunks.list, area, {}, &Chunk::area)) {}

    const std::vector<ChunkId>& touched_by(const std::array<Vec3, 3>& corners) {
        touched_.clear();
        if (of_area_.size() > 1 && is_near_several(padded(bounds_of_all(corners), kTouching))) {
            descend(corners);
        }
        // A surface that is never clipped may have triangles deep in a wall.
        if (touched_.empty()) {
            const auto nearest = std::ranges::min_element(
                of_area_, {}, [&](const Chunk& chunk) { return chunk.bounds.squaredExteriorDistance(corners[0]); });
            touched_.push_back(static_cast<ChunkId>(&*nearest - chunks_.list.data()));
        }
        sort_unique(touched_);
        return touched_;
    }

private:
    /// A convex polygon in points_, and the subtree that it has reached.
    struct Task {
        ChunkTree::Link link;
        std::size_t first;
        std::size_t end;
    };

    /// Most triangles are near the bounds of only one chunk, which this then takes.
    bool is_near_several(const Box& box) {
        return index_.visit(box, [&](std::uint32_t number) {
            const auto chunk = static_cast<ChunkId>(&of_area_[number] - chunks_.list.data());
            if (touched_.empty()) {
                touched_.push_back(chunk);
            }
            return chunk != touched_[0];
        });
    }

    void descend(const std::array<Vec3, 3>& corners) {
        touched_.clear();
        points_.assign(corners.begin(), corners.end());
        pending_.assign(1, {chunks_.tree.root, 0, 3});
        while (!pending_.empty()) {
            Task task = pending_.back();
            pending_.pop_back();
            points_.resize(task.end);
            while (task.link >= 0) {
                const ChunkTree::Node& node = chunks_.tree.nodes[task.link];
                const auto [lowest, highest] = distance_range(std::span(points_).subspan(task.first), node.plane);
                if (lowest > kTouching || highest < -kTouching) {
                    task.link = lowest > kTouching ? node.front : node.back;
                    continue;
                }
                add_part_behind(task, node.plane, node.back);
                add_part_behind(task, node.plane.flipped(), node.front);
                break;
            }
            if (task.link < 0 && is_wanted(task.link)) {
                touched_.push_back(*ChunkTree::id_in(task.link));
            }
        }
    }

    [[nodiscard]] bool is_wanted(ChunkTree::Link leaf) const {
        const std::optional<ChunkId> chunk = ChunkTree::id_in(leaf);
        return chunk && chunks_.list[*chunk].area == area_;
    }

    void add_part_behind(const Task& task, const Plane& plane, ChunkTree::Link link) {
        if (link < 0 && !is_wanted(link)) {
            return;
        }
        const std::size_t first = points_.size();
        Vec3 previous = points_[task.end - 1];
        double before = plane.distance(previous) - kTouching;
        for (std::size_t i = task.first; i < task.end; ++i) {
            const Vec3 point = points_[i];
            const double distance = plane.distance(point) - kTouching;
            if ((distance > 0) != (before > 0)) {
                points_.emplace_back(previous + (point - previous) * (before / (before - distance)));
            }
            if (distance <= 0) {
                points_.push_back(point);
            }
            previous = point;
            before = distance;
        }
        pending_.push_back({link, first, points_.size()});
    }

    const Chunks& chunks_;
    const AxialTree& index_;
    AreaId area_;
    std::span<const Chunk> of_area_;
    std::vector<Vec3> points_;
    std::vector<Task> pending_;
    std::vector<ChunkId> touched_;
};

std::vector<Cluster> cluster_surface(const Surface& surface, std::uint32_t index, const Chunks& chunks,
                                     const AxialTree& index_of_area, std::vector<Triangle>& ordered) {
    std::map<std::vector<ChunkId>, std::vector<Triangle>> groups;
    ChunkFinder finder(chunks, surface.area, index_of_area);
    for (const Triangle& triangle : surface.triangles) {
        const auto corner = [&](std::size_t i) { return surface.vertices[triangle[i]].position; };
        groups[finder.touched_by({corner(0), corner(1), corner(2)})].push_back(triangle);
    }
    if (surface.is_quads) {
        // Their order must not change, so they are one cluster.
        std::set<ChunkId> touched;
        for (const auto& group : groups) {
            touched.insert(group.first.begin(), group.first.end());
        }
        return {{index, 0, static_cast<std::uint32_t>(surface.triangles.size()), {touched.begin(), touched.end()}}};
    }
    std::vector<Cluster> clusters;
    ordered.clear();
    for (const auto& [touched, triangles] : groups) {
        clusters.push_back(
            {index, static_cast<std::uint32_t>(ordered.size()), static_cast<std::uint32_t>(triangles.size()), touched});
        ordered.insert(ordered.end(), triangles.begin(), triangles.end());
    }
    return clusters;
}

/// One cluster of the whole surface, in the chunks of its area that reach into the box.
Cluster whole_cluster(const Surface& surface, std::uint32_t index, const Chunks& chunks, const Box& box) {
    Cluster cluster{index, 0, static_cast<std::uint32_t>(surface.triangles.size())};
    for (const Chunk& chunk : std::ranges::equal_range(chunks.list, surface.area, {}, &Chunk::area)) {
        if (chunk.bounds.intersects(box)) {
            cluster.chunks.push_back(static_cast<ChunkId>(&chunk - chunks.list.data()));
        }
    }
    return cluster;
}

/// A tile only borders on its neighbours' chunks, and need not be drawn with them.
Box inside_of_tile(const Surface& surface) {
    const Box box = surface.bounds();
    const Vec3 inset = Vec3(kSnap, kSnap, -kTouching).cwiseMin(box.sizes() / 4);
    return {box.min() + inset, box.max() - inset};
}

}  // namespace

Clusters cluster_triangles(std::span<const Surface> surfaces, const Chunks& chunks,
                           const std::function<double(const Surface&)>& reach_of) {
    Clusters clusters{.triangles = map_parallel(surfaces, [](const Surface& surface) { return surface.triangles; })};
    const auto areas = runs_of(std::span(chunks.list), &Chunk::area);
    const auto indices = map_parallel(areas, [](std::span<const Chunk> of_area) {
        std::vector<Box> bounds(of_area.size());
        std::ranges::transform(of_area, bounds.begin(), &Chunk::bounds);
        return std::make_unique<AxialTree>(std::move(bounds));
    });
    clusters.list = concatenate(map_parallel(surfaces, [&](const Surface& surface) -> std::vector<Cluster> {
        const auto index = static_cast<std::uint32_t>(&surface - surfaces.data());
        if (surface.is_tile) {
            return {whole_cluster(surface, index, chunks, inside_of_tile(surface))};
        }
        if (const double reach = reach_of(surface); reach > 0) {
            Cluster whole = whole_cluster(surface, index, chunks, padded(surface.bounds(), reach + kTouching));
            if (!whole.chunks.empty()) {
                return {std::move(whole)};
            }
        }
        return cluster_surface(surface, index, chunks, *indices[surface.area], clusters.triangles[index]);
    }));
    return clusters;
}

}  // namespace bspc
