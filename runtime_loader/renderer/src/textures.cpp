#include "textures.hpp"

#include <string_view>

namespace renderer {
namespace {

GLenum format_of(const bmap::Texture& texture) {
    // In the order of bmap::Texture::Format: linear, then sRGB.
    constexpr std::array<std::array<GLenum, 2>, 5> kFormats{{
        {GL_RGBA8, GL_SRGB8_ALPHA8},
        {GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_COMPRESSED_SRGB_S3TC_DXT1_EXT},
        {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT},
        {GL_COMPRESSED_RG_RGTC2, GL_COMPRESSED_RG_RGTC2},
        {GL_RGB9_E5, GL_RGB9_E5},
    }};
    return kFormats[static_cast<std::size_t>(texture.format)][(texture.flags & bmap::Texture::kSrgb) != 0 ? 1 : 0];
}

GLenum target_of(const bmap::Texture& texture) {
    return texture.faces == 1 ? GL_TEXTURE_2D : GL_TEXTURE_CUBE_MAP;
}

void fill_with(const gl::Texture& texture, const std::array<std::uint8_t, 4>& texel) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texel.data());
}

/// Mesa's software driver has it, but is many times as slow with it.
bool has_fast_anisotropy() {
    const std::string_view driver = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic") && !driver.starts_with("llvmpipe");
}

void set_up(const gl::Sampler& sampler, decl::Wrap wrap, decl::Filter filter) {
    constexpr std::array kWrapModes{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_CLAMP_TO_BORDER};
    constexpr std::array kFilterModes{GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_NEAREST};
    const Floats4 border = wrap == decl::Wrap::zero_clamp ? Floats4{0, 0, 0, 1} : Floats4{};
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, kWrapModes[static_cast<std::size_t>(wrap)]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, kWrapModes[static_cast<std::size_t>(wrap)]);
    glSamplerParameterfv(sampler, GL_TEXTURE_BORDER_COLOR, border.data());
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, kFilterModes[static_cast<std::size_t>(filter)]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter == decl::Filter::nearest ? GL_NEAREST : GL_LINEAR);
    if (filter == decl::Filter::mipmapped && has_fast_anisotropy()) {
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
    }
}

}  // namespace

Textures::Textures(const loader::World& world) : map_(world.map()), streamer_(world), textures_(map_.textures.size()) {
    fill_with(white_, {255, 255, 255, 255});
    fill_with(flat_, {128, 128, 255, 255});
    for (std::size_t wrap = 0; wrap < kWraps; ++wrap) {
        for (std::size_t filter = 0; filter < kFilters; ++filter) {
            set_up(samplers_[wrap][filter], static_cast<decl::Wrap>(wrap), static_cast<decl::Filter>(filter));
        }
    }
}

void Textures::stream(const bmap::Point& eye, bool waits) {
    const loader::TextureChanges changes = waits ? streamer_.settle(eye) : streamer_.update(eye);
    for (const loader::LevelChange& change : changes.levels) {
        apply(change);
    }
    errors_.insert(errors_.end(), changes.errors.begin(), changes.errors.end());
}

void Textures::apply(const loader::LevelChange& change) const {
    const bmap::Texture& texture = map_.textures[change.texture];
    const GLenum target = target_of(texture);
    const GLenum format = format_of(texture);
    const auto level = static_cast<GLint>(change.level);
    // A level of no size frees its memory.
    const bool is_load = change.kind == loader::LevelChange::Kind::load;
    const auto width = static_cast<GLsizei>(is_load ? std::max(texture.width >> level, 1U) : 0);
    const auto height = static_cast<GLsizei>(is_load ? std::max(texture.height >> level, 1U) : 0);
    const std::size_t face_size = change.bytes.size() / texture.faces;

    gl::bind(gl::Unit::image, target, textures_[change.texture]);
    for (std::uint32_t face = 0; face < texture.faces; ++face) {
        const GLenum part = target == GL_TEXTURE_2D ? target : GL_TEXTURE_CUBE_MAP_POSITIVE_X + face;
        const char* bytes = change.bytes.data() + face * face_size;
        if (texture.format == bmap::Texture::Format::rgba8) {
            glTexImage2D(part, level, static_cast<GLint>(format), width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
        } else if (texture.format == bmap::Texture::Format::rgb9e5) {
            glTexImage2D(part, level, static_cast<GLint>(format), width, height, 0, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV,
                         bytes);
        } else {
            glCompressedTexImage2D(part, level, format, width, height, 0, static_cast<GLsizei>(face_size), bytes);
        }
    }
    glTexParameteri(target, GL_TEXTURE_BASE_LEVEL, is_load ? level : level + 1);
}

void Textures::bind(gl::Unit unit, const Image& image, GLenum target) const {
    if (image.texture < 0 || target_of(map_.textures[image.texture]) != target) {
        gl::bind(unit, GL_TEXTURE_2D, unit == gl::Unit::bump_image ? flat_ : white_);
        return;
    }
    gl::bind(unit, target, textures_[image.texture],
             samplers_[static_cast<std::size_t>(image.wrap)][static_cast<std::size_t>(image.filter)]);
}

int Textures::finest_level(std::int32_t texture) const {
    return texture < 0 ? -1 : static_cast<int>(streamer_.finest_level(texture));
}

}  // namespace renderer
