#include "loader/culler.hpp"

#include "batcher.hpp"
#include "formats/bmap_light.hpp"
#include "formats/bmap_space.hpp"
#include "portal_flow.hpp"

namespace loader {
namespace {

/// From a point to a box.
double squared_distance(const Point& point, const Point& low, const Point& high) {
    const auto gap = [&](std::size_t i) { return std::max({0.0, low[i] - point[i], point[i] - high[i]}); };
    const Point nearest{gap(0), gap(1), gap(2)};
    return dot(nearest, nearest);
}

/// False only if none of the box is in the region.
bool may_touch(const Region& region, const Point& low, const Point& high) {
    const auto overlaps = [&](std::size_t i) { return low[i] <= region.high[i] && high[i] >= region.low[i]; };
    const Point half = times(difference(high, low), 0.5);
    return overlaps(0) && overlaps(1) && overlaps(2) &&
           std::ranges::all_of(region.planes, [&](const bmap::Plane& plane) {
               return distance(plane, along(low, half)) + dot(absolute(normal_of(plane)), half) >= 0;
           });
}

/// The compiler lists each such surface in every chunk of its area, where there is a far distance.
bool shows_sky(const bmap::Map& map, const bmap::Material& material) {
    return bmap::is_sky(material.flags, material.sort, material.stages.of(map.stages));
}

/// For each area, the clusters that show however far away they are.
std::vector<std::vector<std::uint32_t>> find_skies(const bmap::Map& map) {
    std::vector<std::vector<std::uint32_t>> skies(map.areas.size());
    for (std::size_t index = 0; index < skies.size(); ++index) {
        if (const bmap::Area& area = map.areas[index]; area.far_distance > 0 && area.chunks.count > 0) {
            std::ranges::copy_if(map.chunks[area.chunks.first].clusters.of(map.chunk_clusters),
                                 std::back_inserter(skies[index]), [&](std::uint32_t cluster) {
                                     return shows_sky(
                                         map, map.materials[map.surfaces[map.clusters[cluster].surface].material]);
                                 });
        }
    }
    return skies;
}

}  // namespace

class Culler::State {
public:
    State(const World& world, const Pools& pools)
        : world_(world),
          map_(world.map()),
          pools_(pools),
          flow_(world),
          batcher_(map_, pools),
          frusta_(map_.areas.size()),
          skies_(find_skies(map_)),
          frustum_of_(map_.chunks.size()),
          is_listed_(map_.clusters.size()) {
        open_chunks_.reserve(map_.chunks.size());
        chunks_.reserve(map_.chunks.size());
        listed_.reserve(map_.clusters.size());
        clusters_.reserve(map_.clusters.size());
    }

    Visible cull(const View& view, Rejection rejection) {
        forget_last_frame();
        const bool rejects = rejection == Rejection::all;
        const bmap::Leaf eye = rejects ? world_.locate(view.eye) : bmap::Leaf{};
        const bmap::Range everything{0, static_cast<std::uint32_t>(map_.chunks.size())};
        const auto runs =
            rejects && world_.has_visibility_at(view.eye) ? world_.visible_from(eye.chunk) : std::span(&everything, 1);
        flow_.run(view, eye);
        for (const std::uint32_t area : flow_.areas()) {
            frusta_[area] = rejects ? Frustum(view, flow_.rectangle_of(area)) : Frustum();
            add_clusters(skies_[area], view.eye, frusta_[area]);
            const bmap::Range of_area = map_.areas[area].chunks;
            for (auto run = std::ranges::upper_bound(runs, of_area.first, {}, &bmap::Range::end);
                 run != runs.end() && run->first < of_area.end(); ++run) {
                const std::uint32_t end = std::min(run->end(), of_area.end());
                for (std::uint32_t chunk = std::max(run->first, of_area.first); chunk < end; ++chunk) {
                    add_chunk(chunk, view.eye, frusta_[area]);
                }
            }
        }
        add_instances(view.eye, rejects ? Frustum(view, Rectangle::whole(view)) : Frustum());
        return {chunks_, clusters_, batcher_.batches(), batcher_.instances()};
    }

    Visible gather(const Region& region, const Point& eye) {
        forget_last_frame();
        for (std::uint32_t index = 0; index < map_.chunks.size(); ++index) {
            if (const bmap::Chunk& chunk = map_.chunks[index]; may_touch(region, chunk.bounds[0], chunk.bounds[1])) {
                chunks_.push_back(index);
                gather_clusters(chunk, region, eye);
            }
        }
        for (const Pools::Pool& pool : pools_.pools()) {
            if (may_touch(region, pool.low, pool.high)) {
                gather_instances(pool, region, eye);
            }
        }
        batcher_.finish(region.origin);
        return {chunks_, clusters_, batcher_.batches(), batcher_.instances()};
    }

private:
    void gather_clusters(const bmap::Chunk& chunk, const Region& region, const Point& eye) {
        for (const std::uint32_t index : chunk.clusters.of(map_.chunk_clusters)) {
            const auto& [low, high] = map_.clusters[index].bounds;
            const Point& origin = map_.surfaces[map_.clusters[index].surface].origin;
            if (!is_listed_[index] && may_touch(region, along(origin, to_point(low)), along(origin, to_point(high)))) {
                list(index, eye);
            }
        }
    }

    void gather_instances(const Pools::Pool& pool, const Region& region, const Point& eye) {
        for (const Pools::Item& item : pool.items) {
            const Point centre = along(pool.origin, to_point(item.centre));
            const double away = length(along(difference(pool.origin, eye), to_point(item.centre)));
            if (away <= item.cull_distance &&
                may_touch(region, along(centre, {1, 1, 1}, -item.radius), along(centre, {1, 1, 1}, item.radius))) {
                batcher_.add(item, away);
            }
        }
    }

    void forget_last_frame() {
        for (const std::uint32_t cluster : listed_) {
            is_listed_[cluster] = false;
        }
        for (const std::uint32_t chunk : open_chunks_) {
            frustum_of_[chunk] = nullptr;
        }
        open_chunks_.clear();
        chunks_.clear();
        listed_.clear();
        clusters_.clear();
        batcher_.start();
    }

    void add_chunk(std::uint32_t index, const Point& eye, const Frustum& frustum) {
        const bmap::Chunk& chunk = map_.chunks[index];
        if (const double far = map_.areas[chunk.area].far_distance;
            far > 0 && squared_distance(eye, chunk.bounds[0], chunk.bounds[1]) > far * far) {
            return;
        }
        // An instance may show where its chunk does not, as when it stands in a wall that is not drawn.
        open_chunks_.push_back(index);
        frustum_of_[index] = &frustum;
        if (!frustum.may_hold(chunk.bounds[0], chunk.bounds[1])) {
            return;
        }
        chunks_.push_back(index);
        add_clusters(chunk.clusters.of(map_.chunk_clusters), eye, frustum);
    }

    void add_clusters(std::span<const std::uint32_t> clusters, const Point& eye, const Frustum& frustum) {
        for (const std::uint32_t cluster : clusters) {
            if (!is_listed_[cluster] && may_show(map_.clusters[cluster], frustum)) {
                list(cluster, eye);
            }
        }
    }

    void list(std::uint32_t cluster, const Point& eye) {
        is_listed_[cluster] = true;
        listed_.push_back(cluster);
        clusters_.push_back(level_of(cluster, eye));
    }

    [[nodiscard]] std::uint32_t level_of(std::uint32_t index, const Point& eye) const {
        for (const bmap::Cluster* cluster = &map_.clusters[index]; cluster->coarser >= 0;) {
            const auto next = static_cast<std::uint32_t>(cluster->coarser);
            cluster = &map_.clusters[next];
            if (squared_distance(difference(eye, map_.surfaces[cluster->surface].origin), to_point(cluster->bounds[0]),
                                 to_point(cluster->bounds[1])) < double{cluster->distance} * cluster->distance) {
                break;
            }
            index = next;
        }
        return index;
    }

    [[nodiscard]] bool may_show(const bmap::Cluster& cluster, const Frustum& frustum) const {
        const bmap::Surface& surface = map_.surfaces[cluster.surface];
        // A sprite or a flare is drawn beyond its vertices.
        return map_.materials[surface.material].deforms.count > 0 ||
               frustum.may_hold(along(surface.origin, to_point(cluster.bounds[0])),
                                along(surface.origin, to_point(cluster.bounds[1])));
    }

    [[nodiscard]] bool may_show(const Pools::Pool& pool, const Point& eye, const Frustum& frustum) const {
        return squared_distance(eye, pool.low, pool.high) <= pool.cull_distance * pool.cull_distance &&
               frustum.may_hold(pool.low, pool.high) &&
               std::ranges::any_of(pool.chunks, [&](std::uint32_t chunk) { return frustum_of_[chunk] != nullptr; });
    }

    void add_instances(const Point& eye, const Frustum& whole) {
        for (const Pools::Pool& pool : pools_.pools()) {
            const bool is_master = &pool == &pools_.pools().back();
            if (!is_master && !may_show(pool, eye, whole)) {
                continue;
            }
            const Point origin = difference(pool.origin, eye);
            for (const Pools::Item& item : pool.items) {
                const Point offset = along(origin, to_point(item.centre));
                const double squared = dot(offset, offset);
                if (squared <= double{item.cull_distance} * item.cull_distance &&
                    std::ranges::any_of(item.chunks, [&](std::uint32_t chunk) {
                        return frustum_of_[chunk] != nullptr &&
                               frustum_of_[chunk]->may_hold_sphere(offset, item.radius);
                    })) {
                    batcher_.add(item, std::sqrt(squared));
                }
            }
        }
        batcher_.finish(eye);
    }

    const World& world_;
    const bmap::Map& map_;
    const Pools& pools_;
    PortalFlow flow_;
    Batcher batcher_;
    /// By area.
    std::vector<Frustum> frusta_;
    std::vector<std::vector<std::uint32_t>> skies_;
    /// By chunk. Null where the table or the portals rule it out; the others are in open_chunks_.
    std::vector<const Frustum*> frustum_of_;
    std::vector<std::uint32_t> open_chunks_;
    std::vector<std::uint32_t> chunks_;
    std::vector<std::uint32_t> clusters_;
    /// At their finest.
    std::vector<std::uint32_t> listed_;
    std::vector<bool> is_listed_;
};

Culler::Culler(const World& world) : state_(std::make_unique<State>(world, *world.pools_)) {}
Culler::Culler(Culler&&) noexcept = default;
Culler& Culler::operator=(Culler&&) noexcept = default;
Culler::~Culler() = default;

Visible Culler::cull(const View& view, Rejection rejection) {
    return state_->cull(view, rejection);
}

Visible Culler::gather(const Region& region, const bmap::Point& eye) {
    return state_->gather(region, eye);
}

}  // namespace loader
