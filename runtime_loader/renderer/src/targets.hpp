#pragma once

#include "gl.hpp"

namespace renderer {

/// What a frame is drawn into before it reaches the screen. The three framebuffers share their depth.
class Targets {
public:
    /// Throws Error for a size that the driver cannot draw.
    Targets(int width, int height);

    [[nodiscard]] bool has_size(int width, int height) const { return width == width_ && height == height_; }

    /// Makes the textures readable by shaders.
    void bind_textures() const;

    // Each binds a framebuffer, and clears it.

    /// The depth, and common.glsl's Place.
    void start_places() const;
    /// The sums of the layers' diffuse colours, specular colours and normals.
    void start_layers() const;
    /// Linear light.
    void start_scene() const;

private:
    int width_;
    int height_;
    gl::Texture depth_;
    gl::Texture places_;
    gl::Texture diffuse_sums_;
    gl::Texture specular_sums_;
    gl::Texture normal_sums_;
    gl::Texture scene_;
    gl::Framebuffer place_buffer_;
    gl::Framebuffer layer_buffer_;
    gl::Framebuffer scene_buffer_;
};

}  // namespace renderer
