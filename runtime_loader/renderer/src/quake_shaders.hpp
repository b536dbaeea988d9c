#pragma once

// What the lightmaps and the blending of Quake and Quake 3 mean for a material's stages. There is no GL in here.

#include "materials.hpp"

namespace renderer {

/// By its baked light, or by a material that only such a game has.
bool is_of_a_quake_game(const bmap::Map& map);

bool is_lightmap(const bmap::Map& map, const bmap::Stage& stage);
bool blends_by_alpha(const bmap::Stage& stage);

/// A Quake 3 shader usually starts with an image and `$lightmap`, in either order, one multiplying the other. A terrain
/// blends more images into the first. Those images are diffuse stages in all but name. Returns their number with the
/// `$lightmap`, or 0. `stages` are those that are drawn now.
std::size_t count_lightmapped_stages(const bmap::Map& map, const bmap::Material& material,
                                     std::span<const bmap::Stage* const> stages);

/// For StageValue::vertex_color. Quake 3 chooses for the colour and the alpha apart.
Floats4 vertex_color_of(const bmap::Map& map, const bmap::Stage& stage);

/// Gives a stage that has a texture its baked light, and what its `alphaGen` and `tcGen` need.
void draw_as_in_quake(UnlitStage& unlit, const bmap::Map& map, const bmap::Material& material,
                      const bmap::Stage& stage);

/// Quake 3 has no pass that lays down depth: each stage that does not blend hides what is behind it, and an alpha test
/// makes holes only in its own stage.
void test_depth_as_in_quake(Look& look, const bmap::Material& material);

}  // namespace renderer
