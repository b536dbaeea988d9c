#include "texture_demand.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <stdexcept>

namespace loader {

TextureDemand::TextureDemand(const World& world, const Pools& pools, const StreamerOptions& options)
    : world_(world), map_(world.map()), pools_(pools), options_(options), retained_(map_.textures.size()) {}

std::span<const Demand> TextureDemand::at(const Point& eye) {
    follow_chunks(eye);
    of_all_ = of_chunks_;
    for (const std::uint32_t slot : pools_.loose()) {
        add_instance(pools_.slots()[slot], eye);
    }
    for (std::size_t texture = 0; texture < retained_.size(); ++texture) {
        if (retained_[texture] > 0) {
            of_all_[texture].join({.now = bmap::level_of(0)});
        }
    }
    return of_all_;
}

void TextureDemand::forget_the_way_here() {
    near_.clear();
    held_.clear();
}

void TextureDemand::release(std::uint32_t texture) {
    if (retained_.at(texture) == 0) {
        throw std::out_of_range("the texture has not been retained");
    }
    --retained_[texture];
}

double TextureDemand::distance_to(std::uint32_t chunk, const Point& eye) const {
    const std::array<Point, 2>& bounds = map_.chunks[chunk].bounds;
    const auto gap = [&](std::size_t i) { return std::max({0.0, bounds[0][i] - eye[i], eye[i] - bounds[1][i]}); };
    const Point nearest{gap(0), gap(1), gap(2)};
    return std::sqrt(dot(nearest, nearest));
}

/// In solid space, the nearest.
std::uint32_t TextureDemand::chunk_for(const Point& eye) const {
    if (const std::int32_t chunk = world_.locate(eye).chunk; chunk >= 0) {
        return static_cast<std::uint32_t>(chunk);
    }
    return std::ranges::min(bmap::Range{0, static_cast<std::uint32_t>(map_.chunks.size())}.indices(), {},
                            [&](std::uint32_t chunk) { return distance_to(chunk, eye); });
}

void TextureDemand::follow_chunks(const Point& eye) {
    const std::uint32_t own = chunk_for(eye);
    // A chunk's neighbours are among those that it sees. One that is near but behind a wall is not.
    std::vector<std::uint32_t> near;
    for (const bmap::Range run : world_.visible_from(static_cast<std::int32_t>(own))) {
        for (const std::uint32_t chunk : run.indices()) {
            if (chunk != own && distance_to(chunk, eye) <= options_.look_ahead) {
                near.push_back(chunk);
            }
        }
    }
    near.insert(std::ranges::lower_bound(near, own), own);
    const std::size_t left = std::erase_if(held_, [&](std::uint32_t chunk) {
        return chunk != own && distance_to(chunk, eye) > options_.look_ahead + options_.slack;
    });
    if (left == 0 && own == own_ && near == near_) {
        return;
    }
    own_ = own;
    near_ = std::move(near);
    std::vector<std::uint32_t> held;
    std::ranges::set_union(held_, near_, std::back_inserter(held));
    held_ = std::move(held);

    of_chunks_.assign(map_.textures.size(), {});
    add_rows({&own_, 1}, &Demand::now, &bmap::TextureNeed::level);
    add_rows(near_, &Demand::soon, &bmap::TextureNeed::early_level);
    add_rows(held_, &Demand::kept, &bmap::TextureNeed::early_level);
    may_soon_show_.assign(map_.chunks.size(), false);
    for (const std::uint32_t chunk : near_) {
        for (const bmap::Range run : world_.visible_from(static_cast<std::int32_t>(chunk))) {
            std::fill_n(may_soon_show_.begin() + run.first, run.count, true);
        }
    }
}

void TextureDemand::add_rows(std::span<const std::uint32_t> chunks, float Demand::* urgency,
                             float bmap::TextureNeed::* level) {
    for (const std::uint32_t chunk : chunks) {
        for (const bmap::TextureNeed& need : map_.chunks[chunk].texture_needs.of(map_.texture_needs)) {
            Demand demand;
            demand.*urgency = need.*level;
            of_chunks_[need.texture].join(demand);
        }
    }
}

void TextureDemand::add_instance(const Pools::Slot& slot, const Point& eye) {
    const Pools::Pool& pool = pools_.pools()[slot.pool];
    const Pools::Item& item = pool.items[slot.item];
    const Point offset = along(difference(pool.origin, eye), to_point(item.centre));
    const double distance = std::sqrt(dot(offset, offset));
    const double soon = (distance - options_.look_ahead) * bmap::kEarlyShare;
    const double kept = soon - options_.slack;
    if (kept > item.cull_distance) {
        return;
    }
    const bool may_soon_show =
        std::ranges::any_of(item.chunks, [&](std::uint32_t chunk) { return may_soon_show_[chunk]; });
    const bool may_show = may_soon_show && std::ranges::any_of(item.chunks, [&](std::uint32_t chunk) {
                              return world_.may_see(static_cast<std::int32_t>(own_), static_cast<std::int32_t>(chunk));
                          });
    samplings_.clear();
    bmap::add_samplings(map_, map_.objects[slot.object], bmap::greatest_stretch(slot.placement.axes), item.radius,
                        samplings_);
    for (const bmap::Sampling& sampling : samplings_) {
        const auto level_from = [&](double to_middle, bool counts) {
            return counts && to_middle <= sampling.farthest
                       ? bmap::level_of(sampling.footprint * std::max(to_middle - item.radius, sampling.nearest))
                       : Demand::kNone;
        };
        of_all_[sampling.texture].join(
            {level_from(distance, may_show), level_from(soon, may_soon_show), level_from(kept, true)});
    }
}

}  // namespace loader
