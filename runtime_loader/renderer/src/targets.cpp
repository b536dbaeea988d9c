#include "targets.hpp"

#include <string>
#include <vector>

#include "renderer/renderer.hpp"

namespace renderer {

Targets::Targets(int width, int height) : width_(width), height_(height) {
    const auto allocate = [&](const gl::Texture& texture, GLint format, GLenum channels, GLenum type) {
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, channels, type, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    };
    allocate(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT);
    allocate(places_, GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT);
    allocate(faces_, GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_BYTE);
    allocate(diffuse_sums_, GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE);
    allocate(specular_sums_, GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE);
    allocate(normal_sums_, GL_RGBA16F, GL_RGBA, GL_FLOAT);
    allocate(occlusion_, GL_R8, GL_RED, GL_UNSIGNED_BYTE);
    allocate(scene_, GL_RGBA16F, GL_RGBA, GL_FLOAT);
    allocate(picture_, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE);

    const auto attach = [&](const gl::Framebuffer& framebuffer, std::initializer_list<GLuint> textures) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth_, 0);
        std::vector<GLenum> attachments;
        for (const GLuint texture : textures) {
            attachments.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(attachments.size()));
            glFramebufferTexture(GL_DRAW_FRAMEBUFFER, attachments.back(), texture, 0);
        }
        glDrawBuffers(static_cast<GLsizei>(attachments.size()), attachments.data());
        if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            throw Error("the driver cannot draw a picture of " + std::to_string(width) + "x" + std::to_string(height));
        }
    };
    attach(place_buffer_, {places_, faces_});
    attach(layer_buffer_, {diffuse_sums_, specular_sums_, normal_sums_, scene_});
    attach(occlusion_buffer_, {occlusion_});
    attach(scene_buffer_, {scene_});
    attach(srgb_scene_buffer_, {normal_sums_});
    attach(picture_buffer_, {picture_});
}

void Targets::bind_textures() const {
    gl::bind(gl::Unit::places, GL_TEXTURE_2D, places_);
    gl::bind(gl::Unit::faces, GL_TEXTURE_2D, faces_);
    gl::bind(gl::Unit::diffuse_sums, GL_TEXTURE_2D, diffuse_sums_);
    gl::bind(gl::Unit::specular_sums, GL_TEXTURE_2D, specular_sums_);
    gl::bind(gl::Unit::normal_sums, GL_TEXTURE_2D, normal_sums_);
    gl::bind(gl::Unit::occlusion, GL_TEXTURE_2D, occlusion_);
    gl::bind(gl::Unit::scene, GL_TEXTURE_2D, scene_);
    gl::bind(gl::Unit::picture, GL_TEXTURE_2D, picture_);
}

void Targets::start_places() const {
    constexpr std::array<GLuint, 4> kNoPlace{};
    constexpr float kFarthest = 1;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, place_buffer_);
    glViewport(0, 0, width_, height_);
    glClearBufferuiv(GL_COLOR, 0, kNoPlace.data());
    glClearBufferfv(GL_DEPTH, 0, &kFarthest);
}

void Targets::start_layers() const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, layer_buffer_);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace renderer
