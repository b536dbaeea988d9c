#include "loader/culler.hpp"

#include "portal_flow.hpp"

namespace loader {

class Culler::State {
public:
    explicit State(const World& world) : world_(world), flow_(world), is_listed_(world.map().clusters.size()) {
        chunks_.reserve(world.map().chunks.size());
        clusters_.reserve(world.map().clusters.size());
    }

    Visible cull(const View& view) {
        for (const std::uint32_t cluster : clusters_) {
            is_listed_[cluster] = false;
        }
        chunks_.clear();
        clusters_.clear();

        const bmap::Leaf eye = world_.locate(view.eye);
        const bmap::Range everything{0, static_cast<std::uint32_t>(world_.map().chunks.size())};
        const auto runs = eye.chunk < 0 ? std::span(&everything, 1) : world_.visible_from(eye.chunk);
        flow_.run(view, eye);
        for (const std::uint32_t area : flow_.areas()) {
            const Frustum frustum(view, flow_.rectangle_of(area));
            const bmap::Range of_area = world_.map().areas[area].chunks;
            for (auto run = std::ranges::upper_bound(runs, of_area.first, {}, &bmap::Range::end);
                 run != runs.end() && run->first < of_area.end(); ++run) {
                const std::uint32_t end = std::min(run->end(), of_area.end());
                for (std::uint32_t chunk = std::max(run->first, of_area.first); chunk < end; ++chunk) {
                    add_chunk(chunk, frustum);
                }
            }
        }
        return {chunks_, clusters_};
    }

private:
    void add_chunk(std::uint32_t index, const Frustum& frustum) {
        const bmap::Map& map = world_.map();
        const bmap::Chunk& chunk = map.chunks[index];
        if (!frustum.may_hold(chunk.bounds[0], chunk.bounds[1])) {
            return;
        }
        chunks_.push_back(index);
        for (const std::uint32_t cluster : chunk.clusters.of(map.chunk_clusters)) {
            if (!is_listed_[cluster] && may_show(map.clusters[cluster], frustum)) {
                is_listed_[cluster] = true;
                clusters_.push_back(cluster);
            }
        }
    }

    [[nodiscard]] bool may_show(const bmap::Cluster& cluster, const Frustum& frustum) const {
        const bmap::Surface& surface = world_.map().surfaces[cluster.surface];
        // A sprite or a flare is drawn beyond its vertices.
        return world_.map().materials[surface.material].deforms.count > 0 ||
               frustum.may_hold(along(surface.origin, to_point(cluster.bounds[0])),
                                along(surface.origin, to_point(cluster.bounds[1])));
    }

    const World& world_;
    PortalFlow flow_;
    std::vector<std::uint32_t> chunks_;
    std::vector<std::uint32_t> clusters_;
    std::vector<bool> is_listed_;
};

Culler::Culler(const World& world) : state_(std::make_unique<State>(world)) {}
Culler::Culler(Culler&&) noexcept = default;
Culler& Culler::operator=(Culler&&) noexcept = default;
Culler::~Culler() = default;

Visible Culler::cull(const View& view) {
    return state_->cull(view);
}

}  // namespace loader
