#include "renderer/renderer.hpp"

#include <algorithm>
#include <cmath>

#include "passes.hpp"
#include "targets.hpp"

namespace renderer {
namespace {

/// In units. Nearer surfaces are not cut away, but all get the same depth.
constexpr float kNearDistance = 2;

/// The world's vertices are on this grid. From an eye that is on it too, a point that two surfaces share comes out the
/// same for both, whatever their origins, and no crack opens.
loader::View on_grid(loader::View view) {
    constexpr double kSteps = 1024;
    std::ranges::for_each(view.eye, [](double& coordinate) { coordinate = std::round(coordinate * kSteps) / kSteps; });
    return view;
}

/// common.glsl's Camera. There is no far plane.
std::array<float, 20> camera_block(const loader::View& view) {
    const bmap::Vector right = to_floats(view.right, 1 / view.half_width);
    const bmap::Vector up = to_floats(view.up, 1 / view.half_height);
    const bmap::Vector forward = to_floats(view.forward);
    const bmap::Vector eye = to_floats(view.eye);
    return {right[0],   up[0],  forward[0],
            forward[0],  //
            right[1],   up[1],  forward[1],
            forward[1],  //
            right[2],   up[2],  forward[2],
            forward[2],  //
            0,          0,      -2 * kNearDistance,
            0,  //
            eye[0],     eye[1], eye[2],
            0};
}

void check_context() {
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
        throw Error("the driver does not have OpenGL 3.3");
    }
    for (const char* extension : {"GL_EXT_texture_compression_s3tc", "GL_EXT_texture_sRGB"}) {
        if (!epoxy_has_gl_extension(extension)) {
            throw Error(std::string("the driver does not have ") + extension);
        }
    }
}

}  // namespace

class Renderer::State {
public:
    explicit State(const loader::World& world)
        : world_(world),
          culler_(world),
          materials_(world.map()),
          list_(world),
          lights_(world),
          geometry_(world.map()),
          textures_(world) {}

    void load_shaders(const std::filesystem::path& folder) { programs_ = Programs(folder); }

    std::vector<std::string> take_errors() { return textures_.take_errors(); }

    Statistics draw(Frame frame) {
        frame.view = on_grid(frame.view);
        const loader::View cull_view = on_grid(frame.frozen_view.value_or(frame.view));
        const loader::Visible visible = culler_.cull(cull_view, frame.rejection);
        textures_.stream(cull_view.eye, frame.waits_for_textures);
        materials_.set_time(frame.time);
        list_.build(visible, cull_view.eye, frame.view.eye, materials_);
        lights_.build(frame, list_.is_area_drawn, materials_);
        render(frame);
        return {.draw_calls = geometry_.draw_calls(),
                .triangles = list_.triangles,
                .chunks = visible.chunks.size(),
                .instances = visible.instances.size(),
                .lights = lights_.count,
                .texture_bytes = textures_.bytes()};
    }

private:
    void render(const Frame& frame) {
        GLint output = 0;
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &output);
        prepare(frame);
        const Passes passes{world_.map(), frame, list_, lights_, programs_, textures_, geometry_};

        targets_->start_places();
        passes.draw_places();
        if (frame.shading == Shading::lit || frame.shading == Shading::fullbright) {
            targets_->start_layers();
            passes.draw_layers();
            targets_->start_scene();
            passes.draw_lights();
            const auto after_fog = std::ranges::partition_point(
                list_.draws, [](const Draw& draw) { return draw.material->sort < decl::sort::kAfterFog; });
            passes.draw_blended({list_.draws.begin(), after_fog});
            passes.draw_fog();
            passes.draw_blended({after_fog, list_.draws.end()});
        } else {
            targets_->start_scene();
            passes.draw_tints();
        }
        if (frame.has_wireframe) {
            passes.draw_wireframe();
        }
        if (!frame.lines.empty()) {
            passes.draw_lines();
        }
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, output);
        passes.tone_map();
    }

    void prepare(const Frame& frame) {
        if (!targets_ || !targets_->has_size(frame.width, frame.height)) {
            targets_.emplace(frame.width, frame.height);
        }
        targets_->bind_textures();
        geometry_.start_frame(list_);
        beams_.fill(lights_.beam_texels, GL_STREAM_DRAW);
        beams_.bind(gl::Unit::beams, GL_RGBA32F);
        gl::fill(GL_UNIFORM_BUFFER, camera_, camera_block(frame.view), GL_STREAM_DRAW);
        glBindBufferBase(GL_UNIFORM_BUFFER, kCameraBinding, camera_);
        for (const GLenum capability : {GL_DEPTH_TEST, GL_DEPTH_CLAMP, GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_LINE,
                                        GL_TEXTURE_CUBE_MAP_SEAMLESS}) {
            glEnable(capability);
        }
        glDisable(GL_SCISSOR_TEST);
        glBlendEquation(GL_FUNC_ADD);
        glDepthMask(GL_TRUE);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }

    const loader::World& world_;
    loader::Culler culler_;
    Materials materials_;
    DrawList list_;
    LightList lights_;
    Programs programs_;
    Geometry geometry_;
    Textures textures_;
    std::optional<Targets> targets_;
    gl::Table beams_;
    gl::Buffer camera_;
};

Renderer::Renderer(const loader::World& world) {
    check_context();
    state_ = std::make_unique<State>(world);
}

Renderer::~Renderer() = default;

void Renderer::load_shaders(const std::filesystem::path& folder) {
    state_->load_shaders(folder);
}

Statistics Renderer::draw(const Frame& frame) {
    return state_->draw(frame);
}

std::vector<std::string> Renderer::take_errors() {
    return state_->take_errors();
}

}  // namespace renderer
