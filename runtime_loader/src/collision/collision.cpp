#include "loader/collision.hpp"

#include <algorithm>

#include "bodies.hpp"
#include "height_tree.hpp"
#include "moving_tree.hpp"
#include "pools.hpp"

namespace loader {

/// It refers to the map's arrays but not to the map, which moves when its world does.
struct Collision::Scene {
    /// Where to find one of the pools' slots.
    struct Entry {
        std::uint32_t moving_leaf = MovingTree::kNone;
        /// Its item in `still`, if it has one, no longer counts.
        bool has_changed = false;
    };

    const Pools& pools;
    std::span<const bmap::Object> objects;
    std::span<const bmap::Instance> instances;
    std::span<const bmap::TerrainSurface> terrain_surfaces;
    std::span<const std::uint32_t> layer_materials;
    Bodies bodies;
    std::vector<HeightTree> terrains;
    /// The instances as they stood when this was built, and those that have changed since.
    BoxTree still;
    MovingTree moving;
    std::vector<Entry> entries;

    /// Nothing for a slot that is free, or whose object does not collide.
    [[nodiscard]] std::optional<BoxTree::Item> item_of(std::uint32_t index) const {
        const Pools::Slot& slot = pools.slots()[index];
        if (slot.parameters == nullptr || objects[slot.object].body < 0 || Frame(slot.placement, {}).is_flat()) {
            return std::nullopt;
        }
        const BoxTree& tree = bodies.tree_of(objects[slot.object].body);
        const auto& [x0, y0, z0, x1, y1, z1] = tree.box().limits;
        const bmap::PlacedBox box({{{x0, y0, z0}, {x1, y1, z1}}}, slot.placement);
        const Point half_size = box.half_size();
        return BoxTree::Item{FloatBox::around({difference(box.centre, half_size), along(box.centre, half_size)}), index,
                             tree.contents()};
    }

    [[nodiscard]] std::int32_t entity_of(InstanceId id) const {
        const bool is_the_maps = id.generation == 0 && id.index < instances.size();
        return is_the_maps ? static_cast<std::int32_t>(instances[id.index].entity_number) : kNoEntity;
    }

    /// Calls `visit` with the id, the body and the frame of each instance that may be met by the time `limit`.
    template <class Visit>
    void search_instances(const Sweep& sweep, Contents mask, const double& limit, const Visit& visit) const {
        const Slabs slabs(sweep.start, sweep.delta, along(sweep.half_size, {1, 1, 1}, sweep.radius + kTouch));
        const auto visit_slot = [&](std::uint32_t index) {
            const Pools::Slot& slot = pools.slots()[index];
            visit(pools.id_of(index), static_cast<std::uint32_t>(objects[slot.object].body),
                  Frame(slot.placement, sweep.start));
        };
        still.search(slabs, mask, limit, [&](std::uint32_t index) {
            if (!entries[index].has_changed) {
                visit_slot(index);
            }
        });
        moving.search(slabs, limit, visit_slot);
    }
};

Collision::Collision(const bmap::Map& map, const Pools& pools)
    : scene_(std::make_unique<Scene>(Scene{pools, map.objects, map.instances, map.collision.terrains,
                                           map.collision.layer_materials, Bodies(map.collision)})) {
    for (const bmap::Terrain& terrain : map.terrains) {
        scene_->terrains.emplace_back(bmap::TerrainView(map, terrain));
    }
    std::vector<BoxTree::Item> items;
    for (std::uint32_t slot = 0; slot < pools.slots().size(); ++slot) {
        if (const auto item = scene_->item_of(slot)) {
            items.push_back(*item);
        }
    }
    scene_->still = BoxTree(std::move(items));
    scene_->entries.resize(pools.slots().size());
}

Collision::~Collision() = default;

void Collision::update(std::uint32_t slot) {
    scene_->entries.resize(scene_->pools.slots().size());
    Scene::Entry& entry = scene_->entries[slot];
    if (entry.moving_leaf != MovingTree::kNone) {
        scene_->moving.remove(entry.moving_leaf);
    }
    const auto item = scene_->item_of(slot);
    entry = {item ? scene_->moving.insert(item->box, slot) : MovingTree::kNone, true};
}

Trace Collision::trace(const Point& from, const Point& to, const Shape& shape, const Filter& filter) const {
    const Scene& scene = *scene_;
    const Sweep sweep(from, to, shape);
    Contact contact;
    scene.bodies.sweep(0, sweep, Frame(Point{}, from), filter.mask, contact);
    for (std::size_t i = 0; i < scene.terrains.size(); ++i) {
        const bmap::TerrainSurface& surface = scene.terrain_surfaces[i];
        if ((surface.contents & filter.mask) != 0 && scene.terrains[i].sweep(sweep, contact)) {
            const Point place = along(from, sweep.delta, std::max(contact.time, 0.0));
            const std::optional<std::uint32_t> layer = scene.terrains[i].ground().layer_at(place[0], place[1]);
            contact.material = layer ? scene.layer_materials[*layer] : surface.material;
            contact.contents = surface.contents;
        }
    }
    std::optional<InstanceId> instance;
    scene.search_instances(
        sweep, filter.mask, contact.time, [&](InstanceId id, std::uint32_t body, const Frame& frame) {
            if (id != filter.ignored && scene.bodies.sweep(body, sweep, frame, filter.mask, contact)) {
                instance = id;
            }
        });
    if (contact.time == 1) {
        return {.end = to};
    }
    // All the way up to the contact is clear, so it is safe to stop anywhere short of it.
    const double fraction =
        contact.time > 0 ? std::max(0.0, contact.time - kTraceGap / std::abs(dot(contact.normal, sweep.delta))) : 0;
    return {.fraction = fraction,
            .end = along(from, sweep.delta, fraction),
            .start_solid = contact.time < 0,
            .normal = contact.normal,
            .contents = contact.contents,
            .material = contact.material,
            .entity = instance ? scene.entity_of(*instance) : 0,
            .instance = instance};
}

Contents Collision::contents(const Point& point) const {
    const Sweep sweep(point, point, {});
    Contents found = scene_->bodies.overlap(0, sweep, Frame(Point{}, point), kAnyContents);
    scene_->search_instances(sweep, kAnyContents, 0.0, [&](InstanceId, std::uint32_t body, const Frame& frame) {
        found |= scene_->bodies.overlap(body, sweep, frame, kAnyContents);
    });
    return found;
}

std::size_t Collision::overlapping(const Point& low, const Point& high, Contents mask, std::span<Overlap> found) const {
    const Point half_size = times(difference(high, low), 0.5);
    const Point middle = along(low, half_size);
    const Sweep sweep(middle, middle, Shape::box(half_size));
    std::size_t count = 0;
    scene_->search_instances(sweep, mask, 0.0, [&](InstanceId id, std::uint32_t body, const Frame& frame) {
        if (const Contents met = scene_->bodies.overlap(body, sweep, frame, mask); met != 0 && count++ < found.size()) {
            found[count - 1] = {id, scene_->entity_of(id), met};
        }
    });
    return count;
}

}  // namespace loader
