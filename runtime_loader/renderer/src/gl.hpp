#pragma once

// Owners of GL's objects.

#include <epoxy/gl.h>

#include <cstddef>
#include <span>
#include <utility>

namespace renderer::gl {

/// The parameters are GL's pair of functions, which libepoxy holds in variables.
template <auto& generate, auto& destroy>
class Object {
public:
    Object() { generate(1, &name_); }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() { destroy(1, &name_); }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;
using Sampler = Object<glGenSamplers, glDeleteSamplers>;
using Texture = Object<glGenTextures, glDeleteTextures>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;

/// Texture units. Each sampler in the shaders has its own, so that bindings last from one program to the next.
enum class Unit : GLuint {
    image,
    bump_image,
    diffuse_image,
    specular_image,
    height_image,
    light_image,
    falloff_image,
    environment,
    shadow_map,
    direct_light,
    bounced_light,
    light_directions,
    places,
    faces,
    diffuse_sums,
    specular_sums,
    normal_sums,
    occlusion,
    scene,
    picture,
    tree,
    beams,
    sprites,
    numbers,
    rows,
    weights,
    bones,
    shares,
};

/// Where surface.vert looks for its Deforms block.
inline constexpr GLuint kDeformsBinding = 1;

inline void bind(Unit unit, GLenum target, GLuint texture, GLuint sampler = 0) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLuint>(unit));
    glBindTexture(target, texture);
    glBindSampler(static_cast<GLuint>(unit), sampler);
}

/// For the bound texture, which has no mip levels.
inline void set_clamped_and_linear(GLenum target) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

/// Leaves the buffer bound.
template <class Array>
void fill(GLenum target, const Buffer& buffer, const Array& array, GLenum usage) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(std::span(array).size_bytes()), array.data(), usage);
}

/// An array that shaders read with texelFetch.
class Table {
public:
    template <class Array>
    void fill(const Array& array, GLenum usage) {
        gl::fill(GL_TEXTURE_BUFFER, buffer_, array, usage);
    }

    void bind(Unit unit, GLenum format) const {
        gl::bind(unit, GL_TEXTURE_BUFFER, texture_);
        glTexBuffer(GL_TEXTURE_BUFFER, format, buffer_);
    }

    [[nodiscard]] const Buffer& buffer() const { return buffer_; }

private:
    Buffer buffer_;
    Texture texture_;
};

/// GL takes an offset into a buffer as a pointer.
inline const void* offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

inline void set_enabled(GLenum capability, bool is_enabled) {
    (is_enabled ? glEnable : glDisable)(capability);
}

}  // namespace renderer::gl
