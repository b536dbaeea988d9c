#include "lightmap.hpp"

#include <string>

#include "renderer/renderer.hpp"

namespace renderer {

Lightmap::Lightmap(const bmap::Map& map) : map_(map) {
    const bmap::Bake* bake = bmap::bake_of(map);
    if (bake == nullptr) {
        return;
    }
    const auto width = static_cast<GLsizei>(bake->width);
    const auto height = static_cast<GLsizei>(bake->height);
    GLint longest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    if (std::max(width, height) > longest) {
        throw Error("the driver cannot hold a lightmap of " + std::to_string(width) + "x" + std::to_string(height));
    }
    const auto upload = [&](const gl::Texture& texture, GLint format, GLenum type, const void* texels) {
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGB, type, texels);
        gl::set_clamped_and_linear(GL_TEXTURE_2D);
    };
    upload(direct_, GL_RGB9_E5, GL_UNSIGNED_INT_5_9_9_9_REV, map.baked_light.direct.data());
    upload(bounced_, GL_RGB9_E5, GL_UNSIGNED_INT_5_9_9_9_REV, map.baked_light.bounced.data());
    upload(directions_, GL_RGB8, GL_UNSIGNED_BYTE, map.baked_light.directions.data());
}

void Lightmap::set_styles(bmap::StyleBrightnesses brightnesses) {
    const bmap::BakedLight& baked = map_.baked_light;
    if (baked.styled_texels.empty()) {
        return;
    }
    if (styled_.empty()) {
        styled_ = baked.direct;
    }
    bmap::add_styles(map_, brightnesses, styled_);
    const bmap::Bake& bake = *bmap::bake_of(map_);
    gl::bind(gl::Unit::direct_light, GL_TEXTURE_2D, direct_);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, static_cast<GLsizei>(bake.width), static_cast<GLsizei>(bake.height), GL_RGB,
                    GL_UNSIGNED_INT_5_9_9_9_REV, styled_.data());
}

void Lightmap::bind() const {
    gl::bind(gl::Unit::direct_light, GL_TEXTURE_2D, direct_);
    gl::bind(gl::Unit::bounced_light, GL_TEXTURE_2D, bounced_);
    gl::bind(gl::Unit::light_directions, GL_TEXTURE_2D, directions_);
}

}  // namespace renderer
