#pragma once

// What is asked of the baker, and what it makes.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "decl/image.hpp"
#include "decl/material.hpp"

namespace bspc {

enum class TextureUse : std::uint8_t {
    color,            ///< Alpha is not read, and is left out.
    specular,         ///< The same, but its placeholder is black.
    color_and_alpha,  ///< Alpha is a channel like the others.
    blended,          ///< Alpha is opacity, so clear texels do not tint coarser levels.
    alpha_tested,     ///< The same, and every level lets the same share of texels pass.
    normal,
    data,  ///< A light's projection or falloff, or other numbers: not sRGB, and never compressed.
};

struct TextureRequest {
    decl::Texture texture;  ///< Its wrap and filter belong to the sampler, and do not change what is baked.
    TextureUse use = TextureUse::color;
    float alpha_threshold = 0.5F;  ///< For `alpha_tested`: a texel passes if its alpha is above this.
};

/// The block formats take 8, 16 and 16 bytes for each 4 x 4 texels. BC1 is always opaque. BC5 holds a normal's X and Y.
enum class TextureFormat : std::uint8_t { rgba8, bc1, bc3, bc5, rgb9e5 };

struct BakedTexture {
    std::string name;  ///< The first request's program, in lower case. Two uses of an image may share a name.
    TextureFormat format = TextureFormat::rgba8;
    bool srgb = false;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t faces = 1;  ///< 1 for the flat layout, and 6 for all others.
    bool placeholder = false;

    /// From the finest down to 1 x 1. Level n is max(1, width >> n) by max(1, height >> n). It holds its faces in
    /// GL's order, +X, -X, +Y, -Y, +Z, -Z, each from the image's top row (t = 0) down, with no padding between rows.
    std::vector<std::vector<std::uint8_t>> levels;

    bool operator==(const BakedTexture&) const = default;
};

struct TextureFault {
    enum class Kind : std::uint8_t { missing, unreadable };

    Kind kind = Kind::missing;
    decl::Span span;      ///< Of the image at fault, within the request's program.
    std::string message;  ///< Whole, and naming the image or its file.
};

/// Whether a material is on a surface or is a light's `texture`, which its declaration need not say.
enum class MaterialRole : std::uint8_t { surface, light };

struct MaterialRequests {
    /// One for each stage. Nothing where the picture is made at run time: a video, a view, `_currentRender`.
    std::vector<std::optional<TextureRequest>> stages;
    std::optional<TextureRequest> light_falloff;
};

MaterialRequests texture_requests(const decl::Material& material, MaterialRole role = MaterialRole::surface);

}  // namespace bspc
