#include "renderer/renderer.hpp"

#include <algorithm>
#include <cmath>

#include "formats/bmap_baked_light.hpp"
#include "lightmap.hpp"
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

/// What every pass takes for granted.
void reset_state() {
    for (const GLenum capability : {GL_DEPTH_TEST, GL_DEPTH_CLAMP, GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_LINE,
                                    GL_TEXTURE_CUBE_MAP_SEAMLESS}) {
        glEnable(capability);
    }
    glDisable(GL_SCISSOR_TEST);
    glBlendEquation(GL_FUNC_ADD);
    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

}  // namespace

class Renderer::State {
public:
    State(const loader::World& world, std::shared_ptr<const Programs> programs)
        : world_(world),
          culler_(world),
          materials_(world.map()),
          default_effects_(default_effects(world.map())),
          world_fog_(world_fog_of(world.map())),
          poses_(world),
          list_(world, DrawList::Purpose::picture, poses_),
          lights_(world),
          shadows_(world, poses_),
          programs_(std::move(programs)),
          geometry_(world.map()),
          textures_(world),
          environments_(world.map(), textures_),
          lightmap_(world.map()),
          terrain_(world.map()) {}

    void load_shaders(const std::filesystem::path& folder) {
        programs_ = std::make_shared<Programs>(folder);
        shadows_.forget();
    }

    [[nodiscard]] const std::shared_ptr<const Programs>& programs() const { return programs_; }
    std::vector<std::string> take_errors() { return textures_.take_errors(); }

    Statistics draw(Frame frame) {
        frame.view = on_grid(frame.view);
        const Effects effects = effects_of(frame);
        const loader::View cull_view = on_grid(frame.frozen_view.value_or(frame.view));
        const loader::Visible visible = culler_.cull(cull_view, frame.rejection);
        textures_.stream(cull_view.eye, frame.waits_for_textures);
        materials_.set_time(frame.time);
        poses_.set_time(frame.time);
        set_styles(frame);
        list_.build(visible, cull_view.eye, frame.view.eye, materials_);
        lights_.build(frame, effects, list_.is_area_drawn, materials_);

        GLint output = 0;
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &output);
        reset_state();
        shadows_.update(lights_.shadows, frame.shadow_budget,
                        {cull_view.eye, materials_, *programs_, textures_, geometry_});
        const std::size_t shadow_draw_calls = geometry_.take_draw_calls();
        prepare(frame);
        render({world_.map(), frame, effects, list_, lights_, shadows_, *programs_, textures_, environments_, geometry_,
                terrain_, materials_.blends_as_in_quake()},
               output);
        return {.draw_calls = geometry_.take_draw_calls(),
                .triangles = list_.triangles,
                .chunks = visible.chunks.size(),
                .instances = visible.instances.size(),
                .lights = lights_.count,
                .texture_bytes = textures_.bytes(),
                .shadow_draw_calls = shadow_draw_calls,
                .shadow_bytes = shadows_.bytes(),
                .expression_programs = programs_->evaluator_count()};
    }

private:
    void set_styles(const Frame& frame) {
        const std::vector<float> by_time = bmap::style_brightnesses(world_.map(), frame.time);
        const std::span<const float> now = frame.style_brightnesses.empty() ? by_time : frame.style_brightnesses;
        if (!std::ranges::equal(now, style_brightnesses_)) {
            style_brightnesses_.assign(now.begin(), now.end());
            lightmap_.set_styles(style_brightnesses_);
            list_.set_styles(style_brightnesses_);
        }
    }

    /// Those that the frame asks for, and that its shading and the map allow.
    [[nodiscard]] Effects effects_of(const Frame& frame) const {
        Effects effects = frame.effects.value_or(default_effects_);
        if (frame.shading != Shading::lit) {
            effects.clear(Effect::occlusion);
            frame.shading >= Shading::baked ? effects.set(Effect::baked_light) : effects.clear(Effect::baked_light);
        }
        if (bmap::bake_of(world_.map()) == nullptr) {
            effects.clear(Effect::baked_light);
        }
        return effects;
    }

    void render(const Passes& passes, GLuint output) {
        const Frame& frame = passes.frame;
        targets_->start_places();
        geometry_.use_list(list_, *programs_, frame.time);
        passes.draw_places();
        targets_->start_layers();
        if (frame.shading == Shading::lit || frame.shading == Shading::fullbright) {
            draw_materials(passes);
        } else {
            targets_->use_scene();
            passes.draw_tints();
        }
        if (frame.shading == Shading::probes) {
            passes.draw_probes();
        }
        if (frame.has_wireframe) {
            passes.draw_wireframe();
        }
        if (!frame.lines.empty()) {
            passes.draw_lines();
        }
        const bool is_smoothed = passes.effects.has(Effect::smooth_edges);
        if (is_smoothed) {
            targets_->use_picture();
            passes.tone_map();
        }
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, output);
        is_smoothed ? passes.smooth_edges() : passes.tone_map();
    }

    void draw_materials(const Passes& passes) {
        passes.draw_layers();
        targets_->use_scene();
        // Occlusion darkens the baked and the ambient light, and not the lights that have shadows for that.
        const auto direct = std::ranges::partition_point(lights_.lights, &Light::is_ambient);
        passes.draw_lights({lights_.lights.begin(), direct});
        if (passes.effects.has(Effect::occlusion)) {
            passes.draw_occlusion(*targets_);
        }
        passes.draw_lights({direct, lights_.lights.end()});
        draw_blended_and_fog(passes);
    }

    void draw_blended_and_fog(const Passes& passes) {
        const auto first_from = [&](float sort) {
            return std::ranges::lower_bound(list_.draws, sort, {},
                                            [](const Draw& draw) { return draw.material->sort; });
        };
        const auto see_through = first_from(decl::sort::kFar);
        const auto after_fog = first_from(decl::sort::kAfterFog);
        passes.recode(*targets_, true);
        passes.draw_blended({list_.draws.begin(), see_through});
        // A pool's fog is under its surface.
        for (const QuakeFog& fog : fog_boxes_of(world_.map(), passes.frame.view.eye)) {
            passes.draw_quake_fog(fog);
        }
        passes.draw_blended({see_through, after_fog});
        if (world_fog_) {
            passes.draw_quake_fog(*world_fog_);
        }
        passes.recode(*targets_, false);
        passes.draw_fog();
        if (after_fog != list_.draws.end()) {
            passes.recode(*targets_, true);
            passes.draw_blended({after_fog, list_.draws.end()});
            passes.recode(*targets_, false);
        }
    }

    void prepare(const Frame& frame) {
        if (!targets_ || !targets_->has_size(frame.width, frame.height)) {
            targets_.emplace(frame.width, frame.height);
        }
        targets_->bind_textures();
        lightmap_.bind();
        beams_.fill(lights_.beam_texels, GL_STREAM_DRAW);
        beams_.bind(gl::Unit::beams, GL_RGBA32F);
        gl::fill(GL_UNIFORM_BUFFER, camera_, camera_block(frame.view), GL_STREAM_DRAW);
        glBindBufferBase(GL_UNIFORM_BUFFER, kCameraBinding, camera_);
    }

    const loader::World& world_;
    loader::Culler culler_;
    Materials materials_;
    Effects default_effects_;
    std::optional<QuakeFog> world_fog_;
    Poses poses_;
    DrawList list_;
    LightList lights_;
    ShadowMaps shadows_;
    std::shared_ptr<const Programs> programs_;
    Geometry geometry_;
    Textures textures_;
    Environments environments_;
    Lightmap lightmap_;
    TerrainLayers terrain_;
    std::vector<float> style_brightnesses_;
    std::optional<Targets> targets_;
    gl::Table beams_;
    gl::Buffer camera_;
};

Renderer::Renderer(const loader::World& world) {
    check_context();
    state_ = std::make_unique<State>(world, std::make_shared<Programs>());
}

Renderer::Renderer(const loader::World& world, const Renderer& other)
    : state_(std::make_unique<State>(world, other.state_->programs())) {}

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
