#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "loader/view.hpp"
#include "loader/world.hpp"

namespace loader {

struct DrawnInstance {
    /// From the eye, so that floats are precise enough anywhere in the world.
    bmap::Vector position{};
    std::array<bmap::Vector, 3> axes{};
    InstanceId id;
    const bmap::Parameters* parameters = nullptr;
};

/// One instanced draw.
struct Batch {
    /// An index into the map's surfaces. Its vertices are measured from its origin, in the instance's space.
    std::uint32_t surface = 0;
    /// Of Visible::instances. The surfaces of one mesh share theirs.
    bmap::Range instances;
    /// The front of each triangle is the side from which it is clockwise.
    bool is_mirrored = false;
    bool has_normal_map = true;
};

enum class Rejection : std::uint8_t {
    all,
    /// For comparison: no table, portals or frustum.
    only_by_distance,
};

/// What may show in a view, each thing once. The lists last until the culler is next used, or the world changes.
struct Visible {
    /// Indices of the map's arrays. A far tile of terrain comes as one of its coarser clusters.
    std::span<const std::uint32_t> chunks;
    std::span<const std::uint32_t> clusters;
    /// In order of material, then mesh.
    std::span<const Batch> batches;
    std::span<const DrawnInstance> instances;
};

/// Finds what is visible, and allocates nothing after it is made unless the world gains instances. Give each thread its
/// own.
class Culler {
public:
    /// The world must outlive it, and stay where it is.
    explicit Culler(const World& world);
    Culler(Culler&&) noexcept;
    Culler& operator=(Culler&&) noexcept;
    ~Culler();

    /// Keeps what is in the eye's row of the visibility table, and in the frustum as that is narrowed through each open
    /// portal. From solid space, such as outside the map, it keeps all that is in the frustum.
    Visible cull(const View& view, Rejection rejection = Rejection::all);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace loader
