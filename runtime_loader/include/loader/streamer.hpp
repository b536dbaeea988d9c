#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "formats/bmap_textures.hpp"
#include "loader/world.hpp"

namespace loader {

struct StreamerOptions {
    /// The most bytes that are resident or on their way. The levels that are always resident count, but stay even if
    /// they alone exceed the budget.
    std::uint64_t budget = std::numeric_limits<std::uint64_t>::max();
    /// In units. The levels of a neighbouring chunk are asked for when the eye is this near to it.
    double look_ahead = 256;
    /// In units. Unless the budget is short, a level stays until the eye is at least this far from where it was asked
    /// for.
    double slack = 768;
};

struct LevelChange {
    enum class Kind : std::uint8_t { load, unload };

    Kind kind = Kind::load;
    /// An index into the map's textures. bmap::level_size() gives the level's width and height.
    std::uint32_t texture = 0;
    std::uint32_t level = 0;
    /// For a load, the level's texels, laid out as in bmap::LevelResult.
    std::string bytes;
};

struct TextureChanges {
    /// Apply these changes in order. A texture gains levels from its coarsest up, and loses them from its finest down.
    std::vector<LevelChange> levels;
    /// A message for each level that could not be read. The level is not tried again, and its texture gets no finer. A
    /// failed level that is always resident is loaded as zeros.
    std::vector<std::string> errors;
};

/// Turns the texture table, the eye's movement and the instances that the game has moved into levels to load and to
/// unload. It keeps no copy of the levels. The first changes that it returns load all the levels that are always
/// resident.
///
/// Use it from one thread, while no thread is changing the world. It reads on a thread of its own.
class Streamer {
public:
    /// The world must outlive the streamer, and must not be moved.
    explicit Streamer(const World& world, const StreamerOptions& options = {});
    Streamer(Streamer&&) noexcept;
    Streamer& operator=(Streamer&&) noexcept;
    ~Streamer();

    /// Call once a frame. Requests the levels that this eye position needs, and returns the levels that have arrived or
    /// are to be unloaded. Only the first call waits for the file.
    TextureChanges update(const bmap::Point& eye);

    /// Like update(), but waits until every requested level has arrived.
    TextureChanges update_and_wait(const bmap::Point& eye);

    /// For a screenshot or a teleport: waits, and unloads every level that this eye position does not request. What is
    /// then resident does not depend on where the eye has been, on where it looks, or on the portals.
    TextureChanges settle(const bmap::Point& eye);

    /// Counts a use that the map does not know of, such as a HUD's. Every level of a retained texture is requested.
    /// These throw std::out_of_range for a texture that does not exist, or a release with nothing to release.
    void retain(std::uint32_t texture);
    void release(std::uint32_t texture);

    // The functions below describe the state after the last changes that were returned.

    /// The texture's finest resident level. All coarser levels are resident too.
    [[nodiscard]] std::uint32_t finest_level(std::uint32_t texture) const;
    [[nodiscard]] std::uint64_t resident_bytes() const;
    /// The size of the levels that have been asked for, and have not yet arrived.
    [[nodiscard]] std::uint64_t pending_bytes() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace loader
