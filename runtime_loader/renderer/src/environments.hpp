#pragma once

#include <map>

#include "textures.hpp"

namespace renderer {

/// For each cube map that gives ambient light: a small cube of the light on a surface, by its normal.
class Environments {
public:
    Environments(const bmap::Map& map, const Textures& textures) : map_(map), textures_(textures) {}

    /// Makes that of one of the map's cube maps readable by environment.glsl. It is worked out at its first use.
    void bind(std::int32_t texture);

private:
    const bmap::Map& map_;
    const Textures& textures_;
    std::map<std::int32_t, gl::Texture> cubes_;
};

}  // namespace renderer
