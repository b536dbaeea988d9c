#pragma once

// Draws a loader::World with OpenGL 3.3 core. Everything here needs a current context, and throws renderer::Error.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "loader/culler.hpp"

namespace renderer {

/// The context lacks something, or a shader does not compile.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// `area`, `chunk`, `lod` and `mip` give a colour to each area, chunk, level of detail or finest loaded mip level.
enum class Shading : std::uint8_t { lit, fullbright, area, chunk, lod, mip };

/// A line that is drawn over the scene, and drawn dimly where the scene hides it.
struct Line {
    bmap::Point from{};
    bmap::Point to{};
    /// sRGB.
    bmap::Vector color{1, 1, 1};
};

struct Frame {
    loader::View view;
    /// The view for which to cull, pick levels of detail and stream, if it differs from `view`.
    std::optional<loader::View> frozen_view;
    loader::Rejection rejection = loader::Rejection::all;
    int width = 1;
    int height = 1;
    /// In seconds, for materials.
    double time = 0;
    /// Blocks until every texture level that the view needs is loaded.
    bool waits_for_textures = false;

    Shading shading = Shading::lit;
    /// Linear light that falls on everything, where 1 is as in fullbright.
    float ambient = 0;
    float exposure = 1;
    bool has_flashlight = false;
    bool has_wireframe = false;
    std::span<const Line> lines;
};

struct Statistics {
    /// Summed over all passes.
    std::size_t draw_calls = 0;
    /// Each triangle is counted once, however many passes draw it.
    std::size_t triangles = 0;
    std::size_t chunks = 0;
    std::size_t instances = 0;
    std::size_t lights = 0;
    std::size_t texture_bytes = 0;
};

class Renderer {
public:
    /// The world must outlive the renderer, and must not be moved.
    explicit Renderer(const loader::World& world);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Takes the GLSL from this folder in place of the built-in shaders. If loading throws, the old shaders stay.
    void load_shaders(const std::filesystem::path& folder);

    /// Fills the bound framebuffer with sRGB colours. The framebuffer needs no depth buffer, and is left bound. Other
    /// GL state is not preserved.
    Statistics draw(const Frame& frame);

    /// A message for each texture level that could not be read since the last call.
    std::vector<std::string> take_errors();

private:
    class State;
    std::unique_ptr<State> state_;
};

/// Whether Shading::lit has anything to light the map with: a light, or what stands in for lightmaps.
bool has_light(const bmap::Map& map);

}  // namespace renderer
