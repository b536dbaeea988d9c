#pragma once

// The probes' light on what has no lightmap. There is no GL in here.

#include <optional>
#include <vector>

#include "formats/bmap_baked_light.hpp"
#include "formats/bmap_space.hpp"
#include "loader/world.hpp"

namespace renderer {

/// The direct and bounced light on surfaces that face +x, +y and +z, and then -x, -y and -z.
using PackedCube = std::array<bmap::PackedLight, 6>;

/// Keeps what it has sampled for a thing until that moves, or a style changes.
class Probes {
public:
    explicit Probes(const loader::World& world) : world_(world), map_(world.map()) {}

    void set_styles(bmap::StyleBrightnesses brightnesses);

    /// Both are black without baked light.
    PackedCube at_instance(loader::InstanceId instance);
    PackedCube at_world_surface(std::uint32_t surface);

private:
    struct Sample {
        bmap::Point place{};
        PackedCube light{};
    };

    PackedCube at(const bmap::PlacedBox& box, std::vector<std::optional<Sample>>& kept, std::size_t index) const;

    const loader::World& world_;
    const bmap::Map& map_;
    std::vector<float> brightnesses_;
    std::vector<std::optional<Sample>> of_instances_;
    std::vector<std::optional<Sample>> of_surfaces_;
};

PackedCube light_of(const bmap::Probe& probe);

}  // namespace renderer
