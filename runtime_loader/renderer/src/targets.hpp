#pragma once

#include "gl.hpp"

namespace renderer {

/// What a frame is drawn into before it reaches the screen. The framebuffers share their depth.
class Targets {
public:
    /// Throws Error for a size that the driver cannot draw.
    Targets(int width, int height);

    [[nodiscard]] bool has_size(int width, int height) const { return width == width_ && height == height_; }

    /// Makes the textures readable by shaders.
    void bind_textures() const;

    // Each binds a framebuffer, and clears it.

    /// The depth, common.glsl's Place, and the normal of the triangle.
    void start_places() const;
    /// The sums of the layers' diffuse colours, specular colours and normals; and the scene, for their baked light.
    void start_layers() const;

    // Each binds a framebuffer as it is.

    /// Linear light.
    void use_scene() const { glBindFramebuffer(GL_DRAW_FRAMEBUFFER, scene_buffer_); }
    /// The scene as sRGB values. They take the place of the normals, which no pass needs by then.
    void use_srgb_scene() const { glBindFramebuffer(GL_DRAW_FRAMEBUFFER, srgb_scene_buffer_); }
    /// The share of ambient light that reaches each pixel, before it is blurred.
    void use_occlusion() const { glBindFramebuffer(GL_DRAW_FRAMEBUFFER, occlusion_buffer_); }
    /// sRGB, before its edges are smoothed.
    void use_picture() const { glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture_buffer_); }

private:
    int width_;
    int height_;
    gl::Texture depth_;
    gl::Texture places_;
    gl::Texture faces_;
    gl::Texture diffuse_sums_;
    gl::Texture specular_sums_;
    gl::Texture normal_sums_;
    gl::Texture occlusion_;
    gl::Texture scene_;
    gl::Texture picture_;
    gl::Framebuffer place_buffer_;
    gl::Framebuffer layer_buffer_;
    gl::Framebuffer occlusion_buffer_;
    gl::Framebuffer scene_buffer_;
    gl::Framebuffer srgb_scene_buffer_;
    gl::Framebuffer picture_buffer_;
};

}  // namespace renderer
