#pragma once

#include "input/map_source.hpp"
#include "lighting/baking/material_light.hpp"

namespace bspc::baking {

/// Puts a map's sources of light in their places, as its surfaces are added.
class SceneLightsBuilder {
public:
    /// `materials` are those of the map. All must outlive this.
    SceneLightsBuilder(const bmap::Map& map, const MapSource& source, const LightSources& sources,
                       std::span<const MaterialLight> materials, const Context& context);

    /// Gives a sky the map's light for all skies, and its material's own.
    void add_sky_light(Finish& finish, std::optional<std::uint32_t> material) const;

    void add_surface(std::uint32_t material, const Mesh& mesh, bmap::Range triangles);

    [[nodiscard]] SceneLights finish(const Vec3& origin);

private:
    struct MaterialGlow {
        /// Null where the map's compiler is told of none.
        const Glow* told = nullptr;
        /// With its brightest channel at 1.
        Color color = Color::Zero();
        Color radiance = Color::Zero();
        bool is_drawn = false;
        std::vector<Emitter> triangles;
    };

    void add_surface_lamps(const MaterialGlow& glow);
    void add_volume_lights(const Vec3& origin);

    const bmap::Map& map_;
    const MapSource& source_;
    const LightSources& sources_;
    std::span<const MaterialLight> materials_;
    std::vector<MaterialGlow> glows_;
    SceneLights lights_;
};

}  // namespace bspc::baking
