#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/bmap.hpp"
#include "formats/bmap_file.hpp"
#include "formats/bmap_space.hpp"

namespace loader {

class Pools;

/// The map's instance n starts as {n}. The id of one that has been removed stays invalid.
struct InstanceId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    auto operator<=>(const InstanceId&) const = default;
};

/// A loaded map, which of its portals are open, and where its instances are. Any number of threads may use its const
/// functions at once.
class World {
public:
    /// The map must be one that bmap::read() returned, or the file did. Every portal starts open.
    explicit World(bmap::Map map, std::unique_ptr<const bmap::File> file = nullptr);
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    [[nodiscard]] const bmap::Map& map() const { return map_; }

    /// The point's area and chunk, both -1 in solid space.
    [[nodiscard]] bmap::Leaf locate(const bmap::Point& point) const;

    /// The height and normal of the terrain there, or of the highest where there are several.
    [[nodiscard]] std::optional<bmap::GroundPoint> ground_at(double x, double y) const;

    /// Ascending runs of the chunks that may be seen from anywhere in this one, with every portal open.
    /// There are none for a chunk that does not exist, such as -1.
    [[nodiscard]] std::span<const bmap::Range> visible_from(std::int32_t chunk) const;
    [[nodiscard]] bool may_see(std::int32_t from_chunk, std::int32_t to_chunk) const;

    /// One mip level, read now. A Streamer says which are needed, and reads them in the background.
    [[nodiscard]] bmap::LevelResult read_level(std::uint32_t texture, std::uint32_t level) const;

    /// The portals whose polygons reach into the box, such as a door's.
    [[nodiscard]] std::vector<std::uint32_t> portals_in(const bmap::Point& low, const bmap::Point& high) const;

    /// These throw std::out_of_range for a portal that does not exist.
    void set_open(std::uint32_t portal, bool open) { is_open_.at(portal) = open; }
    [[nodiscard]] bool is_open(std::uint32_t portal) const { return is_open_.at(portal); }

    /// The index of a declared object that the map has baked, by its name in lower case.
    [[nodiscard]] std::optional<std::uint32_t> find_object(std::string_view name) const;

    // The time that these take does not depend on how many instances there are. They throw std::out_of_range for an
    // object or an instance that does not exist. A placement is given without the size that the object adds to it.

    /// Goes into the master pool if the object is mobile, and otherwise into the pool of the chunk that it is in.
    InstanceId add(std::uint32_t object, const bmap::Placement& placement,
                   const bmap::Parameters& parameters = {1, 1, 1, 1});
    void move(InstanceId instance, const bmap::Placement& placement);
    void remove(InstanceId instance);

    /// With its size, as it is drawn.
    [[nodiscard]] const bmap::Placement& placement_of(InstanceId instance) const;
    /// An index into the map's pools.
    [[nodiscard]] std::uint32_t pool_of(InstanceId instance) const;
    /// An index into the map's objects.
    [[nodiscard]] std::uint32_t object_of(InstanceId instance) const;
    /// Those that it touches. The list lasts until it is moved or removed.
    [[nodiscard]] std::span<const std::uint32_t> chunks_of(InstanceId instance) const;

private:
    friend class Culler;
    friend class Streamer;

    bmap::Map map_;
    std::unique_ptr<const bmap::File> file_;
    std::vector<bool> is_open_;
    std::unique_ptr<Pools> pools_;
};

struct OpenResult {
    std::optional<World> world;
    /// Why there is no world. It does not repeat the path.
    std::string error;
};

/// Reads and checks a .bmap, but for its textures' levels, which are checked as each is read. The world keeps the file
/// open, so another may be renamed over it. For one that is in memory, give the result of bmap::read() to World.
OpenResult open(const std::filesystem::path& path);

}  // namespace loader
