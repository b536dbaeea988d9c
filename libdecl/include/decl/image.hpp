#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "decl/source.hpp"

namespace decl {

enum class ImageFunction : std::uint8_t {
    file,      ///< No function: the path names a file, with or without its extension.
    built_in,  ///< No function: the path is `_white`, `_currentRender` or the like, in that spelling.
    heightmap,
    add_normals,
    smooth_normals,
    add,
    scale,
    invert_alpha,
    invert_color,
    invert_green,
    make_intensity,
    make_alpha,
    combine_rgba,
    displace_map,
    native_layout,
    camera_layout,
    bake_ambient_diffuse,
    bake_ambient_specular,
};

/// A picture that lies within another file, as a model's may.
struct EmbeddedImage {
    std::string file;
    std::string bytes;
};

/// An image program: a path, or a function with as many inputs and numbers as it takes. Nesting is at most 32 deep.
struct Image {
    ImageFunction function = ImageFunction::built_in;
    std::string path;
    std::vector<Image> inputs;
    std::vector<float> numbers;
    Span span;  ///< Of the path or the function's name, in the declaration's file.
    /// If there is one, `path` is only a name for it. No declaration has one.
    std::shared_ptr<const EmbeddedImage> embedded;
};

/// The program as it could be written: `heightmap(textures/wall_h, 4)`.
std::string to_string(const Image& image);

enum class ImageLayout : std::uint8_t {
    flat,
    cube,         ///< Six files: `_px`, `_nx`, `_py`, `_ny`, `_pz`, `_nz`.
    camera_cube,  ///< Six files: `_forward`, `_back`, `_left`, `_right`, `_up`, `_down`.
    quake_cube,   ///< Six files: `_ft`, `_bk`, `_lf`, `_rt`, `_up`, `_dn`.
    single_cube,  ///< Six faces in one file.
    panorama,
};

enum class Wrap : std::uint8_t { repeat, clamp, zero_clamp, alpha_zero_clamp };
enum class Filter : std::uint8_t { mipmapped, linear, nearest };

/// An image and how it is sampled.
struct Texture {
    Image image;
    ImageLayout layout = ImageLayout::flat;
    Wrap wrap = Wrap::repeat;
    Filter filter = Filter::mipmapped;
    bool high_quality = false;
    bool no_picmip = false;
};

}  // namespace decl
