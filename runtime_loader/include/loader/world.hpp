#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/bmap.hpp"
#include "formats/bmap_file.hpp"
#include "formats/bmap_space.hpp"
#include "loader/animation.hpp"

namespace loader {

class Collision;
class Pools;

/// The map's instance n has the id {n}. The id of a removed instance stays invalid.
struct InstanceId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    auto operator<=>(const InstanceId&) const = default;
};

/// A loaded map, which of its portals are open, and where its instances are. Any number of threads may use its const
/// functions at once.
class World {
public:
    /// The map must come from bmap::read(), or from `file`. Every portal starts open.
    explicit World(bmap::Map map, std::unique_ptr<const bmap::File> file = nullptr);
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    [[nodiscard]] const bmap::Map& map() const { return map_; }

    /// The point's area and chunk, both -1 in solid space.
    [[nodiscard]] bmap::Leaf locate(const bmap::Point& point) const;

    /// The height and normal of the terrain at (x, y). Where terrains overlap, the highest counts.
    [[nodiscard]] std::optional<bmap::GroundPoint> ground_at(double x, double y) const;

    /// For traces: see loader/collision.hpp. Null if the file was compiled without collision. The first call builds its
    /// trees. It lasts as long as the world, even if that is moved, and follows add(), move() and remove().
    [[nodiscard]] const Collision* collision() const;

    /// Ascending runs of the chunks that may be seen from anywhere in `chunk`, with every portal open.
    /// There are no runs for a chunk that does not exist, such as -1.
    [[nodiscard]] std::span<const bmap::Range> visible_from(std::int32_t chunk) const;
    [[nodiscard]] bool may_see(std::int32_t from_chunk, std::int32_t to_chunk) const;

    /// Whether those two hold for an eye at this place. They do not in solid space, nor under a terrain or beyond its
    /// edge, from where hills hide nothing. Any chunk may be seen from there.
    [[nodiscard]] bool has_visibility_at(const bmap::Point& eye) const;

    /// Reads one mip level now. A Streamer decides which levels are needed, and reads them in the background.
    [[nodiscard]] bmap::LevelResult read_level(std::uint32_t texture, std::uint32_t level) const;

    /// The portals whose polygons reach into the box, such as a door's.
    [[nodiscard]] std::vector<std::uint32_t> portals_in(const bmap::Point& low, const bmap::Point& high) const;

    /// These throw std::out_of_range for a portal that does not exist.
    void set_open(std::uint32_t portal, bool open) { is_open_.at(portal) = open; }
    [[nodiscard]] bool is_open(std::uint32_t portal) const { return is_open_.at(portal); }

    /// The index of a declared object that the map has baked, by its name in lower case.
    [[nodiscard]] std::optional<std::uint32_t> find_object(std::string_view name) const;

    // The time that the functions below take does not depend on the number of instances, but for a logarithm once
    // collision() has been called. They throw std::out_of_range for an object or an instance that does not exist. Give
    // a placement without the scale that the object's descriptor adds.

    /// Adds an instance: to the master pool if the object is mobile, and otherwise to the pool of its chunk.
    InstanceId add(std::uint32_t object, const bmap::Placement& placement,
                   const bmap::Parameters& parameters = {1, 1, 1, 1});
    void move(InstanceId instance, const bmap::Placement& placement);
    void remove(InstanceId instance);

    /// The instance's placement as it is drawn, including the descriptor's scale.
    [[nodiscard]] const bmap::Placement& placement_of(InstanceId instance) const;
    /// An index into the map's pools.
    [[nodiscard]] std::uint32_t pool_of(InstanceId instance) const;
    /// An index into the map's objects.
    [[nodiscard]] std::uint32_t object_of(InstanceId instance) const;
    /// The chunks that the instance touches. The list is valid until the instance is moved or removed.
    [[nodiscard]] std::span<const std::uint32_t> chunks_of(InstanceId instance) const;

    /// Whether the instance's object has a skeleton.
    [[nodiscard]] bool is_animated(InstanceId instance) const;

    // The functions below also throw std::out_of_range for an instance that is not animated, and for a clip or a joint
    // that its model lacks. The message names them.

    /// The handle is valid until the world is moved.
    [[nodiscard]] Skeleton skeleton_of(InstanceId instance) const;
    /// At first, the clip that its entity names or else its idle clip, looping from the time 0.
    [[nodiscard]] AnimationState animation_of(InstanceId instance) const;
    void set_animation(InstanceId instance, const AnimationState& state);
    /// Starts a clip at that time, and fades to it over so many seconds.
    void play(InstanceId instance, std::string_view clip, double time, float fade = 0, bool loops = true);
    /// From the joint's space to the world, such as for something that a hand holds.
    [[nodiscard]] bmap::Placement joint_placement(InstanceId instance, std::string_view joint, double time) const;

private:
    friend class Culler;
    friend class Streamer;

    bmap::Map map_;
    std::unique_ptr<const bmap::File> file_;
    std::vector<bool> is_open_;
    std::unique_ptr<Pools> pools_;
    struct LazyCollision;
    std::unique_ptr<LazyCollision> collision_;
    /// Only those that the game has set.
    std::map<InstanceId, AnimationState> animations_;
};

struct OpenResult {
    std::optional<World> world;
    /// Why there is no world. It does not repeat the path.
    std::string error;
};

/// Reads and checks a .bmap. Mip levels are checked later, as each is read. The world keeps the file open, so a new
/// file may be renamed over it. For a .bmap that is in memory, give the result of bmap::read() to World.
OpenResult open(const std::filesystem::path& path);

}  // namespace loader
