#pragma once

#include <string_view>

#include "decl/dialect.hpp"
#include "textures/texels.hpp"
#include "textures/texture.hpp"

namespace bspc {

/// Whether it is a built-in image that the renderer fills, such as `_currentRender`.
bool is_made_at_run_time(const decl::Image& image);

namespace textures {

/// Those that are made at run time are transparent black.
Faces built_in_image(std::string_view name, const decl::Dialect& dialect);

/// What stands in for an image that cannot be loaded.
Image placeholder_image(TextureUse use);

}  // namespace textures
}  // namespace bspc
