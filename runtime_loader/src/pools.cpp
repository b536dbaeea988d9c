#include "pools.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "formats/bmap_space.hpp"

namespace loader {
namespace {

float to_float(double value) {
    constexpr double kLargest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -kLargest, kLargest));
}

}  // namespace

Pools::Pools(const bmap::Map& map) : pools_(map.pools.size()), slots_(map.instances.size()) {
    for (std::uint32_t pool = 0; pool < pools_.size(); ++pool) {
        const bmap::Pool& stored = map.pools[pool];
        pools_[pool].origin = pool < map.chunks.size() ? map.chunks[pool].point : Point{};
        pools_[pool].items.reserve(stored.instances.count);
        for (const std::uint32_t index : stored.instances.indices()) {
            const bmap::Instance& instance = map.instances[index];
            const bmap::Variant& variant = map.variants[instance.variant];
            slots_[index] = {.placement = stored.placement_of(instance),
                             .object = variant.object,
                             .parameters = &variant.parameters,
                             .pool = pool};
            insert(map, index, map.reaches[instance.reach].of(map.reach_chunks));
        }
    }
}

const Pools::Slot& Pools::slot_of(InstanceId id) const {
    if (const Slot& slot = slots_.at(id.index); slot.parameters != nullptr && slot.generation == id.generation) {
        return slot;
    }
    throw std::out_of_range("the instance has been removed");
}

InstanceId Pools::add(const bmap::Map& map, std::uint32_t object, const bmap::Placement& placement,
                      const bmap::Parameters& parameters) {
    const bmap::Vector scale = bmap::draw_scale(map.objects.at(object).scale, placement.origin);
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.emplace_back();
    }
    const std::uint32_t index = free_slots_.back();
    free_slots_.pop_back();
    Slot& slot = slots_[index];
    slot.own = std::make_unique<Own>(Own{scale, parameters});
    slot.object = object;
    slot.parameters = &slot.own->parameters;
    place(map, index, placement);
    return id_of(index);
}

void Pools::move(const bmap::Map& map, InstanceId id, const bmap::Placement& placement) {
    take_out(slot_of(id));
    if (Slot& slot = slots_[id.index]; !slot.own) {
        slot.own = std::make_unique<Own>(Own{bmap::draw_scale(map.objects[slot.object].scale, slot.placement.origin)});
    }
    place(map, id.index, placement);
}

void Pools::remove(InstanceId id) {
    take_out(slot_of(id));
    slots_[id.index] = {.generation = id.generation + 1};
    free_slots_.push_back(id.index);
}

void Pools::place(const bmap::Map& map, std::uint32_t index, const bmap::Placement& placement) {
    Slot& slot = slots_[index];
    const bmap::Object& object = map.objects[slot.object];
    slot.placement = bmap::scaled(placement, slot.own->scale);
    const std::uint32_t home = bmap::find_chunks(map, {object.bounds, slot.placement}, slot.own->chunks);
    slot.pool = (object.flags & bmap::Object::kMobile) != 0 ? static_cast<std::uint32_t>(map.chunks.size()) : home;
    insert(map, index, slot.own->chunks);
}

void Pools::insert(const bmap::Map& map, std::uint32_t index, std::span<const std::uint32_t> chunks) {
    // A float's step at the edge of the world.
    constexpr double kRounding = 1.0 / 32;
    Slot& slot = slots_[index];
    Pool& pool = pools_[slot.pool];
    const bmap::Object& object = map.objects[slot.object];
    const bmap::PlacedBox box(object.bounds, slot.placement);
    const Point offset = difference(box.centre, pool.origin);
    const double radius = box.radius();
    const Item item{{to_float(offset[0]), to_float(offset[1]), to_float(offset[2])},
                    to_float(radius + kRounding),
                    to_float(object.cull_distance.for_radius(radius) + kRounding),
                    index,
                    chunks};

    const Point half_size = box.half_size();
    const bool is_first = pool.chunks.empty();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double low = box.centre[axis] - half_size[axis];
        const double high = box.centre[axis] + half_size[axis];
        pool.low[axis] = is_first ? low : std::min(pool.low[axis], low);
        pool.high[axis] = is_first ? high : std::max(pool.high[axis], high);
    }
    pool.cull_distance = std::max<double>(pool.cull_distance, item.cull_distance);
    // The master pool is never rejected whole, and its list would grow to every chunk.
    for (const std::uint32_t chunk : slot.pool < map.chunks.size() ? chunks : chunks.first(0)) {
        if (const auto at = std::ranges::lower_bound(pool.chunks, chunk); at == pool.chunks.end() || *at != chunk) {
            pool.chunks.insert(at, chunk);
        }
    }
    slot.item = static_cast<std::uint32_t>(pool.items.size());
    pool.items.push_back(item);
    if (is_loose(slot)) {
        slot.loose = static_cast<std::uint32_t>(loose_.size());
        loose_.push_back(index);
    }
}

void Pools::take_out(const Slot& slot) {
    std::vector<Item>& items = pools_[slot.pool].items;
    slots_[items.back().slot].item = slot.item;
    items[slot.item] = items.back();
    items.pop_back();
    if (is_loose(slot)) {
        slots_[loose_.back()].loose = slot.loose;
        loose_[slot.loose] = loose_.back();
        loose_.pop_back();
    }
}

}  // namespace loader
