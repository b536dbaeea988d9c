#pragma once

// What terrain.glsl needs to draw the layers of a terrain.

#include <optional>
#include <vector>

#include "draw_list.hpp"
#include "programs.hpp"

namespace renderer {

class TerrainLayers {
public:
    explicit TerrainLayers(const bmap::Map& map);

    /// Sets terrain.glsl's uniforms for one coat of any surface. A layer's shares are uploaded when it is first drawn.
    void bind(const Program& program, std::uint32_t surface, const Coat& coat, const bmap::Point& eye);

private:
    void bind_shares(std::uint32_t share, const bmap::TerrainTile& tile);

    const bmap::Map& map_;
    /// By surface: whether any of it is steep enough to be projected on from the side.
    std::vector<bool> is_steep_;
    /// For each of the map's layer_shares.
    std::vector<std::optional<gl::Texture>> textures_;
};

}  // namespace renderer
