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
/// `baked` shows the baked light on plain grey, and `probes` adds a ball at each probe near the eye.
enum class Shading : std::uint8_t { lit, fullbright, area, chunk, lod, mip, baked, probes };

/// The parts of the picture that can be switched off.
enum class Effect : std::uint8_t {
    shadows,
    /// Without it, the map is lit as if it had none.
    baked_light,
    /// Darkens ambient and baked light in corners.
    occlusion,
    /// An ambient light whose image is a cube map gives that map's light, and not plain white.
    environment,
    /// Ambient light in each area that has a sky, unless baked light is drawn.
    sky_light,
    parallax,
    smooth_edges,
};

using Effects = decl::Flags<Effect>;

/// Those with which the map looks as it does in its own game.
Effects default_effects(const bmap::Map& map);

inline constexpr std::size_t kDefaultShadowBudget = std::size_t{256} << 20;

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
    /// In seconds, for materials and light styles.
    double time = 0;
    /// For a game that switches the map's light styles. If it is empty, bmap::style_brightnesses() gives them.
    std::span<const float> style_brightnesses;
    /// Blocks until every texture level that the view needs is loaded.
    bool waits_for_textures = false;

    Shading shading = Shading::lit;
    /// The map's default_effects() if there are none.
    std::optional<Effects> effects;
    /// The most bytes that shadow maps take.
    std::size_t shadow_budget = kDefaultShadowBudget;
    /// Linear light that falls on everything, where 1 is as in fullbright.
    float ambient = 0;
    float exposure = 1;
    bool has_flashlight = false;
    bool has_wireframe = false;
    std::span<const Line> lines;
};

struct Statistics {
    /// Summed over all passes but the shadow maps'.
    std::size_t draw_calls = 0;
    /// Each triangle is counted once, however many passes draw it.
    std::size_t triangles = 0;
    std::size_t chunks = 0;
    std::size_t instances = 0;
    std::size_t lights = 0;
    std::size_t texture_bytes = 0;
    /// 0 in a frame for which every shadow map was kept.
    std::size_t shadow_draw_calls = 0;
    std::size_t shadow_bytes = 0;
    /// Shaders that have been compiled from expressions so far.
    std::size_t expression_programs = 0;
};

class Renderer {
public:
    /// The world must outlive the renderer, and must not be moved.
    explicit Renderer(const loader::World& world);
    /// For the next level. It shares the other's shaders, and so starts much sooner. Either may be destroyed first.
    Renderer(const loader::World& world, const Renderer& other);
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

/// Whether Shading::lit has anything to light the map with: a light, baked light, or what stands in for that.
bool has_light(const bmap::Map& map);

}  // namespace renderer
