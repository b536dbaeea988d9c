#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/bmap.hpp"

namespace loader {

/// A loaded map, and which of its portals are open. Any number of threads may use its const functions at once.
class World {
public:
    /// The map must be one that bmap::read() returned. Every portal starts open.
    explicit World(bmap::Map map);

    [[nodiscard]] const bmap::Map& map() const { return map_; }

    /// The point's area and chunk, both -1 in solid space.
    [[nodiscard]] bmap::Leaf locate(const bmap::Point& point) const;

    /// Ascending runs of the chunks that may be seen from anywhere in this one, with every portal open.
    /// There are none for a chunk that does not exist, such as -1.
    [[nodiscard]] std::span<const bmap::Range> visible_from(std::int32_t chunk) const;
    [[nodiscard]] bool may_see(std::int32_t from_chunk, std::int32_t to_chunk) const;

    /// The portals whose polygons reach into the box, such as a door's.
    [[nodiscard]] std::vector<std::uint32_t> portals_in(const bmap::Point& low, const bmap::Point& high) const;

    /// These throw std::out_of_range for a portal that does not exist.
    void set_open(std::uint32_t portal, bool open) { is_open_.at(portal) = open; }
    [[nodiscard]] bool is_open(std::uint32_t portal) const { return is_open_.at(portal); }

private:
    bmap::Map map_;
    std::vector<bool> is_open_;
};

struct OpenResult {
    std::optional<World> world;
    /// Why there is no world. It does not repeat the path.
    std::string error;
};

/// Reads and checks a .bmap. For one that is in memory, give the result of bmap::read() to World.
OpenResult open(const std::filesystem::path& path);

}  // namespace loader
