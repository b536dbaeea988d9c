#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bmap.hpp"

class dtNavMesh;  // NOLINT(readability-identifier-naming): the name is Detour's

namespace navigation {

/// A place in Detour's space, which has its second axis up: the map's y, z and x, from the mesh's origin.
using DetourPoint = std::array<float, 3>;

/// The flags of a polygon in Detour. It has kWalkable, unless a closed door stands on it.
inline constexpr std::uint16_t kWalkable = 1;
inline constexpr std::uint16_t kDoorway = 2;

/// Where one agent can walk, and which doors are open to it. Any number of threads may use its const functions at once.
class Mesh {
public:
    /// The map must be one that was read, and `mesh` one of its own. Neither is needed afterwards. Every door starts
    /// open.
    Mesh(const bmap::Map& map, const bmap::NavigationMesh& mesh);
    Mesh(Mesh&&) noexcept;
    Mesh& operator=(Mesh&&) noexcept;
    ~Mesh();

    /// The agent's size, and the mesh's origin.
    [[nodiscard]] const bmap::NavigationMesh& record() const { return record_; }
    [[nodiscard]] std::size_t polygon_count() const { return polygon_count_; }

    /// The doors that stand in this agent's way, by their numbers in the .map, in ascending order.
    [[nodiscard]] std::vector<std::uint32_t> doors() const;
    /// It does nothing for an entity that is not one of those, so a game can call it for every door.
    void set_open(std::uint32_t entity, bool open);
    [[nodiscard]] bool is_open(std::uint32_t entity) const;

    /// For Detour's own queries, and for its crowds.
    [[nodiscard]] const dtNavMesh& detour() const { return *detour_; }
    [[nodiscard]] dtNavMesh& detour() { return *detour_; }
    [[nodiscard]] DetourPoint to_detour(const bmap::Point& point) const;
    [[nodiscard]] bmap::Point from_detour(const DetourPoint& point) const;

private:
    struct Door {
        bool is_open = true;
        std::vector<std::uint64_t> polygons;
    };

    bmap::NavigationMesh record_;
    std::size_t polygon_count_ = 0;
    std::unique_ptr<dtNavMesh> detour_;
    std::map<std::uint32_t, Door> doors_;
    /// By polygon, how many closed doors stand on it.
    std::map<std::uint64_t, int> closed_doors_;
};

struct OpenResult {
    std::optional<Mesh> mesh;
    /// Why there is no mesh.
    std::string error;
};

/// The map's mesh for the agent of that name, or with no name, for its first.
OpenResult open(const bmap::Map& map, std::string_view agent = {});

/// One of a mesh's tiles as dtNavMesh::addTile() takes it, for a game that keeps a dtNavMesh of its own. That must have
/// an origin of 0, and tiles as wide as bmap::tile_size().
std::vector<unsigned char> detour_tile(const bmap::Map& map, const bmap::NavigationMesh& mesh,
                                       const bmap::NavigationTile& tile);

}  // namespace navigation
