#pragma once

// Traces and contents. docs/collision.md says what collides. The volumes themselves are in bmap::Map::collision.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "loader/world.hpp"

namespace loader {

using bmap::Contents;

inline constexpr Contents kSolid = bmap::contents_of(decl::Content::solid);
inline constexpr Contents kStopsPlayers = kSolid | bmap::contents_of(decl::Content::player_clip);
inline constexpr Contents kStopsMonsters = kSolid | bmap::contents_of(decl::Content::monster_clip);
inline constexpr Contents kLiquid = bmap::contents_of(decl::Content::water, decl::Content::slime, decl::Content::lava);
inline constexpr Contents kTrigger = bmap::contents_of(decl::Content::trigger);
inline constexpr Contents kLadder = bmap::contents_of(decl::Content::ladder);
inline constexpr Contents kAnyContents = ~Contents{0};

/// In units: how far from a surface a trace stops, so that its end is still clear when it is rounded to floats.
inline constexpr double kTraceGap = 1.0 / 32;

/// In units. A query whose coordinates or sizes are larger than this is safe, but its answer means nothing.
inline constexpr double kFurthestQuery = 1e9;

/// What a trace sweeps: a box along the world's axes, grown by a radius. Its position is its middle. By default, a ray.
struct Shape {
    bmap::Point half_size{};
    double radius = 0;

    static constexpr Shape box(const bmap::Point& half_size) { return {half_size, 0}; }
    /// Upright. `half_height` includes the rounded end, so one that is no more than the radius gives a sphere.
    static constexpr Shape capsule(double radius, double half_height) {
        return {{0, 0, half_height > radius ? half_height - radius : 0}, radius};
    }
};

/// What a query can meet.
struct Filter {
    /// Whatever has any of these contents.
    Contents mask = kSolid;
    /// Such as the one that is moving.
    std::optional<InstanceId> ignored;
};

/// The entity of an instance that the game has added.
inline constexpr std::int32_t kNoEntity = -1;

struct Trace {
    /// How much of the way is clear: 1 if nothing is hit, and less than 1 if something is.
    double fraction = 1;
    /// Where the shape stops. It is never inside anything, unless it started there.
    bmap::Point end{};
    /// The shape overlaps something at the start. The fraction is then 0, and the normal is zero.
    bool start_solid = false;

    // The rest tell of what was hit.

    /// Of unit length, toward the shape.
    bmap::Point normal{};
    Contents contents = 0;
    /// An index into the map's collision.materials.
    std::uint32_t material = 0;
    /// Its number in the .map, which is 0 for the world and its terrain.
    std::int32_t entity = kNoEntity;
    /// Nothing for the world.
    std::optional<InstanceId> instance;

    [[nodiscard]] bool hit() const { return fraction < 1; }
};

/// An instance that a box overlaps.
struct Overlap {
    InstanceId instance;
    /// Its number in the .map.
    std::int32_t entity = kNoEntity;
    /// Of the parts that the box overlaps, within the mask.
    Contents contents = 0;
};

/// From World::collision(). The queries allocate nothing, and any number of threads may make them at once while none is
/// changing the world.
///
/// A box or a capsule that only touches a surface is clear of it, and may slide along it. A ray or a point on a surface
/// meets it, so that none slips between two brushes; but a ray may leave the surface that it starts on.
class Collision {
public:
    Collision(const Collision&) = delete;
    Collision& operator=(const Collision&) = delete;
    ~Collision();

    /// Sweeps the shape to the first thing in its way. With `from` equal to `to`, it tests whether the shape fits.
    [[nodiscard]] Trace trace(const bmap::Point& from, const bmap::Point& to, const Shape& shape = {},
                              const Filter& filter = {}) const;

    /// Of all the volumes that hold the point, the world's and the instances'. Triangles have no inside.
    [[nodiscard]] Contents contents(const bmap::Point& point) const;

    /// Finds the instances whose own volumes or triangles overlap the box, which may be a point. Returns how many there
    /// are, and writes as many as fit, in no particular order.
    std::size_t overlapping(const bmap::Point& low, const bmap::Point& high, Contents mask,
                            std::span<Overlap> found) const;

private:
    friend class World;
    struct Scene;

    Collision(const bmap::Map& map, const Pools& pools);
    /// Takes note of an instance that has been added, moved or removed.
    void update(std::uint32_t slot);

    std::unique_ptr<Scene> scene_;
};

}  // namespace loader
