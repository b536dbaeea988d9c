#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "loader/view.hpp"
#include "loader/world.hpp"

namespace loader {

struct DrawnInstance {
    /// Measured from the eye, so that floats are precise enough anywhere in the world.
    bmap::Vector position{};
    std::array<bmap::Vector, 3> axes{};
    InstanceId id;
    const bmap::Parameters* parameters = nullptr;
};

/// One instanced draw.
struct Batch {
    /// An index into the map's surfaces. Its vertices are measured from its origin, in the instance's space.
    std::uint32_t surface = 0;
    /// A range of Visible::instances. The surfaces of one mesh share the same range.
    bmap::Range instances;
    /// If true, the front of each triangle is the side from which it is clockwise.
    bool is_mirrored = false;
    bool has_normal_map = true;
};

enum class Rejection : std::uint8_t {
    all,
    /// For comparison: does not cull by the visibility table, the portals or the frustum.
    only_by_distance,
};

/// What may show in a view, each thing once. The lists last until the culler is next used, or the world changes.
struct Visible {
    /// Indices into the map's chunks and clusters. A far tile of terrain comes as one of its coarser clusters.
    std::span<const std::uint32_t> chunks;
    std::span<const std::uint32_t> clusters;
    /// In order of material, then mesh.
    std::span<const Batch> batches;
    std::span<const DrawnInstance> instances;
};

/// The part of a box that is in front of some planes, which need not be of unit length.
struct Region {
    bmap::Point low{};
    bmap::Point high{};
    std::span<const bmap::Plane> planes;
    /// The instances that are found are measured from here.
    bmap::Point origin{};
};

/// Finds what is visible, and allocates nothing after it is made unless the world gains instances. Give each thread its
/// own culler.
class Culler {
public:
    /// The world must outlive the culler, and must not be moved.
    explicit Culler(const World& world);
    Culler(Culler&&) noexcept;
    Culler& operator=(Culler&&) noexcept;
    ~Culler();

    /// Keeps what the visibility table lists for the eye's chunk and what is also in the frustum, which is narrowed at
    /// each open portal. From solid space, such as outside the map, it keeps everything in the frustum.
    Visible cull(const View& view, Rejection rejection = Rejection::all);

    /// All that may be in a region, seen or not, such as what casts a light's shadows. Levels of detail and cull
    /// distances are those of cull() for this eye.
    Visible gather(const Region& region, const bmap::Point& eye);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace loader
