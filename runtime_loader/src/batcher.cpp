#include "batcher.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace loader {
namespace {

bool is_mirrored(const std::array<bmap::Vector, 3>& axes) {
    const auto& [x, y, z] = axes;
    return dot({x[1] * y[2] - x[2] * y[1], x[2] * y[0] - x[0] * y[2], x[0] * y[1] - x[1] * y[0]}, to_point(z)) < 0;
}

}  // namespace

Batcher::Batcher(const bmap::Map& map, const Pools& pools) : map_(map), pools_(pools), cursors_(4 * map.meshes.size()) {
    used_groups_.reserve(cursors_.size());
    batches_.reserve(4 * map.surfaces.size());
    start();
}

void Batcher::start() {
    for (const std::uint32_t group : used_groups_) {
        cursors_[group] = 0;
    }
    used_groups_.clear();
    entries_.clear();
    batches_.clear();
    if (const std::size_t most = pools_.slots().size(); most > entries_.capacity()) {
        entries_.reserve(most + most / 2);
        instances_.reserve(most + most / 2);
    }
}

void Batcher::add(const Pools::Item& item, double distance) {
    const Pools::Slot& slot = pools_.slots()[item.slot];
    const bmap::Object& object = map_.objects[slot.object];
    std::uint32_t lod = object.lods.end() - 1;
    while (lod > object.lods.first && distance < map_.lods[lod].distance) {
        --lod;
    }
    const std::uint32_t group = 4 * map_.lods[lod].mesh + (is_mirrored(slot.placement.axes) ? kMirrored : 0) +
                                (distance <= object.normal_map_distance.for_radius(item.radius) ? kNormalMapped : 0);
    if (cursors_[group]++ == 0) {
        used_groups_.push_back(group);
    }
    entries_.push_back({item.slot, group});
}

void Batcher::finish(const Point& eye) {
    std::uint32_t next = 0;
    for (const std::uint32_t group : used_groups_) {
        const bmap::Range instances{next, std::exchange(cursors_[group], next)};
        next = instances.end();
        for (const std::uint32_t surface : map_.meshes[group / 4].surfaces.indices()) {
            batches_.push_back({surface, instances, (group & kMirrored) != 0, (group & kNormalMapped) != 0});
        }
    }
    std::ranges::sort(batches_, {}, [&](const Batch& batch) {
        return std::tuple{map_.surfaces[batch.surface].material, batch.surface, batch.is_mirrored,
                          batch.has_normal_map};
    });
    instances_.resize(entries_.size());
    for (const auto [index, group] : entries_) {
        const Pools::Slot& slot = pools_.slots()[index];
        const auto [x, y, z] = difference(slot.placement.origin, eye);
        instances_[cursors_[group]++] = {{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)},
                                         slot.placement.axes,
                                         pools_.id_of(index),
                                         slot.parameters};
    }
}

}  // namespace loader
