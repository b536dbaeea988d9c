#pragma once

#include <vector>

#include "formats/bmap_baked_light.hpp"
#include "gl.hpp"

namespace renderer {

/// The layers of the map's lightmap atlas that are drawn, on the GPU.
class Lightmap {
public:
    /// Throws Error for an atlas that the driver cannot hold.
    explicit Lightmap(const bmap::Map& map);

    void set_styles(bmap::StyleBrightnesses brightnesses);

    /// Makes them readable by baked.glsl.
    void bind() const;

private:
    const bmap::Map& map_;
    /// The direct light with the styles' light, in a map that has styles.
    std::vector<bmap::PackedLight> styled_;
    gl::Texture direct_;
    gl::Texture bounced_;
    gl::Texture directions_;
};

}  // namespace renderer
