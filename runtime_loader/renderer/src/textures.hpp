#pragma once

#include <string>
#include <vector>

#include "gl.hpp"
#include "loader/streamer.hpp"
#include "materials.hpp"

namespace renderer {

/// The mip levels that the streamer has loaded, on the GPU.
class Textures {
public:
    explicit Textures(const loader::World& world);

    void stream(const bmap::Point& eye, bool waits);

    /// An image with no texture is white, or as a bump image flat.
    void bind(gl::Unit unit, const Image& image, GLenum target = GL_TEXTURE_2D) const;

    /// -1 for no texture.
    [[nodiscard]] int finest_level(std::int32_t texture) const;
    [[nodiscard]] std::size_t bytes() const { return streamer_.resident_bytes(); }
    std::vector<std::string> take_errors() { return std::exchange(errors_, {}); }

private:
    static constexpr std::size_t kWraps = 4;
    static constexpr std::size_t kFilters = 3;

    void apply(const loader::LevelChange& change) const;

    const bmap::Map& map_;
    loader::Streamer streamer_;
    std::vector<gl::Texture> textures_;
    gl::Texture white_;
    gl::Texture flat_;
    std::array<std::array<gl::Sampler, kFilters>, kWraps> samplers_;
    std::vector<std::string> errors_;
};

}  // namespace renderer
