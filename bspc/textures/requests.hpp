#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "decl/material.hpp"
#include "textures/texture.hpp"

namespace bspc {

/// Whether a material is on a surface or is a light's `texture`, which its declaration need not say.
enum class MaterialRole : std::uint8_t { surface, light };

struct MaterialRequests {
    /// One for each stage. Nothing where the picture is made at run time: a video, a view, `_currentRender`.
    std::vector<std::optional<TextureRequest>> stages;
    std::optional<TextureRequest> light_falloff;
};

MaterialRequests texture_requests(const decl::Material& material, MaterialRole role = MaterialRole::surface);

}  // namespace bspc
