#include "loader/world.hpp"

#include <algorithm>
#include <mutex>

#include "formats/bmap_space.hpp"
#include "loader/collision.hpp"
#include "pools.hpp"

#include "formats/bmap_terrain.hpp"

namespace loader {
namespace {

/// Keeps the part where sign * (coordinate - limit) is not positive.
std::vector<Point> clipped(std::span<const Point> polygon, std::size_t axis, double limit, double sign) {
    std::vector<Point> part;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Point& from = polygon[i];
        const Point& to = polygon[(i + 1) % polygon.size()];
        const double start = sign * (from[axis] - limit);
        const double end = sign * (to[axis] - limit);
        if (start <= 0) {
            part.push_back(from);
        }
        if ((start > 0) != (end > 0)) {
            part.push_back(along(from, difference(to, from), start / (start - end)));
        }
    }
    return part;
}

}  // namespace

struct World::LazyCollision {
    std::once_flag once;
    std::unique_ptr<Collision> built;

    void update(InstanceId instance) const {
        if (built) {
            built->update(instance.index);
        }
    }
};

World::World(bmap::Map map, std::unique_ptr<const bmap::File> file)
    : map_(std::move(map)),
      file_(std::move(file)),
      is_open_(map_.portals.size(), true),
      pools_(std::make_unique<Pools>(map_)),
      collision_(std::make_unique<LazyCollision>()) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

bmap::Leaf World::locate(const Point& point) const {
    return bmap::locate(map_, point);
}

std::optional<bmap::GroundPoint> World::ground_at(double x, double y) const {
    std::optional<bmap::GroundPoint> highest;
    for (const bmap::Terrain& terrain : map_.terrains) {
        const auto ground = bmap::TerrainView(map_, terrain).ground_at(x, y);
        if (ground && (!highest || ground->height > highest->height)) {
            highest = ground;
        }
    }
    return highest;
}

const Collision* World::collision() const {
    if (!map_.collision.bodies.empty()) {
        std::call_once(collision_->once, [&] { collision_->built.reset(new Collision(map_, *pools_)); });
    }
    return collision_->built.get();
}

std::span<const bmap::Range> World::visible_from(std::int32_t chunk) const {
    if (chunk < 0 || static_cast<std::size_t>(chunk) >= map_.chunks.size()) {
        return {};
    }
    return map_.chunks[chunk].visible.of(map_.visible_runs);
}

bool World::may_see(std::int32_t from_chunk, std::int32_t to_chunk) const {
    const auto runs = visible_from(from_chunk);
    const auto target = static_cast<std::uint32_t>(to_chunk);
    const auto run = std::ranges::upper_bound(runs, target, {}, &bmap::Range::end);
    return run != runs.end() && run->first <= target;
}

bool World::has_visibility_at(const Point& eye) const {
    const bmap::Leaf leaf = locate(eye);
    if (leaf.chunk < 0 || map_.areas[leaf.area].terrain < 0) {
        return leaf.chunk >= 0;
    }
    // The table allows for the lines through holes, so a hole counts as ground here.
    const bmap::Terrain& terrain = map_.terrains[map_.areas[leaf.area].terrain];
    const auto ground = bmap::ground_at(terrain, terrain.heights.of(map_.heights), eye[0], eye[1]);
    return ground && eye[2] >= ground->height;
}

bmap::LevelResult World::read_level(std::uint32_t texture, std::uint32_t level) const {
    return file_ ? file_->read_level(map_, texture, level) : bmap::read_level(map_, texture, level);
}

std::vector<std::uint32_t> World::portals_in(const Point& low, const Point& high) const {
    std::vector<std::uint32_t> found;
    for (std::uint32_t portal = 0; portal < map_.portals.size(); ++portal) {
        const auto points = map_.portals[portal].points.of(map_.portal_points);
        std::vector<Point> polygon(points.begin(), points.end());
        for (std::size_t axis = 0; axis < 3; ++axis) {
            polygon = clipped(clipped(polygon, axis, low[axis], -1), axis, high[axis], 1);
        }
        if (!polygon.empty()) {
            found.push_back(portal);
        }
    }
    return found;
}

std::optional<std::uint32_t> World::find_object(std::string_view name) const {
    const auto found =
        std::ranges::find(map_.objects, name, [&](const bmap::Object& object) { return map_.text(object.name); });
    if (name.empty() || found == map_.objects.end()) {
        return std::nullopt;
    }
    return found - map_.objects.begin();
}

InstanceId World::add(std::uint32_t object, const bmap::Placement& placement, const bmap::Parameters& parameters) {
    const InstanceId instance = pools_->add(map_, object, placement, parameters);
    collision_->update(instance);
    return instance;
}

void World::move(InstanceId instance, const bmap::Placement& placement) {
    pools_->move(map_, instance, placement);
    collision_->update(instance);
}

void World::remove(InstanceId instance) {
    pools_->remove(instance);
    animations_.erase(instance);
    collision_->update(instance);
}

const bmap::Placement& World::placement_of(InstanceId instance) const {
    return pools_->slot_of(instance).placement;
}

std::uint32_t World::pool_of(InstanceId instance) const {
    return pools_->slot_of(instance).pool;
}

std::uint32_t World::object_of(InstanceId instance) const {
    return pools_->slot_of(instance).object;
}

std::span<const std::uint32_t> World::chunks_of(InstanceId instance) const {
    const Pools::Slot& slot = pools_->slot_of(instance);
    return pools_->pools()[slot.pool].items[slot.item].chunks;
}

OpenResult open(const std::filesystem::path& path) {
    auto file = std::make_unique<bmap::File>(path);
    bmap::ReadResult result = file->read_map();
    if (!result.map) {
        return {.error = std::move(result.error)};
    }
    return {World(std::move(*result.map), std::move(file))};
}

}  // namespace loader
