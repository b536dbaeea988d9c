#include "passes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/bmap_baked_light.hpp"
#include "quake_skies.hpp"

namespace renderer {
namespace {

using decl::BlendFactor;
using decl::StageFlag;
using gl::Unit;

constexpr decl::Blend kReplace{};
constexpr decl::Blend kAdd{BlendFactor::one, BlendFactor::one};
constexpr decl::Blend kMultiply{BlendFactor::destination_color, BlendFactor::zero};
constexpr decl::Blend kCover{BlendFactor::source_alpha, BlendFactor::one_minus_source_alpha};

/// In units, for a fog light whose alpha gives none.
constexpr float kDefaultFogDistance = 500;

void set_blend(decl::Blend blend) {
    // In the order of decl::BlendFactor.
    constexpr std::array<GLenum, 11> kFactors{
        GL_ZERO,
        GL_ONE,
        GL_SRC_COLOR,
        GL_ONE_MINUS_SRC_COLOR,
        GL_SRC_ALPHA,
        GL_ONE_MINUS_SRC_ALPHA,
        GL_DST_COLOR,
        GL_ONE_MINUS_DST_COLOR,
        GL_DST_ALPHA,
        GL_ONE_MINUS_DST_ALPHA,
        GL_SRC_ALPHA_SATURATE,
    };
    gl::set_enabled(GL_BLEND, blend != kReplace);
    glBlendFunc(kFactors[static_cast<std::size_t>(blend.source)],
                kFactors[static_cast<std::size_t>(blend.destination)]);
}

/// The flags are a stage's.
void set_state(GLenum depth_test, decl::Blend blend, std::uint64_t flags = 0) {
    const auto unless = [&](StageFlag mask) -> GLboolean { return bmap::has_flag(flags, mask) ? GL_FALSE : GL_TRUE; };
    glDepthFunc(bmap::has_flag(flags, StageFlag::ignore_depth) ? GL_ALWAYS : depth_test);
    glDepthMask(bmap::has_flag(flags, StageFlag::depth_write) ? GL_TRUE : GL_FALSE);
    glColorMask(unless(StageFlag::mask_red), unless(StageFlag::mask_green), unless(StageFlag::mask_blue),
                unless(StageFlag::mask_alpha));
    set_blend(blend);
}

constexpr std::uint64_t kWritesDepth = decl::Flags{StageFlag::depth_write}.bits();

/// The scene's alpha stays 1, for the stages that blend by it.
constexpr std::uint64_t kKeepsAlpha = decl::Flags{StageFlag::mask_alpha}.bits();

enum class BakedSource : std::uint8_t { none, lightmap, probes };

/// For the blends that would come out otherwise in linear light than they do in the engines.
enum class Correction : std::uint8_t { none, doubling, darkening };

Correction correction_for(decl::Blend blend) {
    if (blend == decl::Blend{BlendFactor::destination_color, BlendFactor::source_color}) {
        return Correction::doubling;
    }
    return blend == decl::Blend{BlendFactor::zero, BlendFactor::one_minus_source_color} ? Correction::darkening
                                                                                        : Correction::none;
}

bool may_touch(const Light& light, const Draw& draw, const Instance& instance) {
    bmap::Vector centre = instance.position;
    double radius = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const bmap::Vector& along = instance.axes[axis];
        const float middle = (draw.bounds[0][axis] + draw.bounds[1][axis]) / 2;
        std::ranges::transform(centre, along, centre.begin(), [&](float at, float step) { return at + middle * step; });
        radius += (draw.bounds[1][axis] - middle) * std::sqrt(dot(along, along));
    }
    return light.may_touch(centre, radius);
}

/// Three columns: the view's right and up, out to the picture's edges, and its forward.
std::array<float, 9> to_ray(const loader::View& view) {
    const auto [right, up, forward] = std::array{to_floats(view.right, view.half_width),
                                                 to_floats(view.up, view.half_height), to_floats(view.forward)};
    return {right[0], right[1], right[2], up[0], up[1], up[2], forward[0], forward[1], forward[2]};
}

}  // namespace

void Passes::set_baked_light(const Program& program, const Draw& draw, bool is_wanted) const {
    BakedSource source = BakedSource::none;
    if (is_wanted && effects.has(Effect::baked_light)) {
        source = bmap::has_lightmap(map, map.surfaces[draw.surface]) ? BakedSource::lightmap : BakedSource::probes;
        program.set("baked_curve", std::array{bmap::bake_of(map)->gamma, bmap::bake_of(map)->ceiling});
    }
    program.set("baked_source", static_cast<int>(source));
}

void Passes::set_layer(const Program& program, const Layer& layer, bool has_normal_map) const {
    program.set("bump", layer.bump);
    program.set("diffuse", layer.diffuse);
    program.set("specular", layer.specular);
    textures.bind(Unit::bump_image, has_normal_map ? layer.bump.image : Image{});
    textures.bind(Unit::diffuse_image, layer.diffuse.image);
    textures.bind(Unit::specular_image, layer.specular.image);

    const Parallax& parallax = layer.parallax;
    const bool has_relief = has_normal_map && parallax.heights.image.texture >= 0 && effects.has(Effect::parallax);
    const auto steps = [](float count, float least) { return static_cast<int>(std::clamp(count, least, 128.0F)); };
    program.set("parallax_steps",
                std::array{has_relief ? steps(parallax.linear_steps, 1) : 0, steps(parallax.refine_steps, 0)});
    if (has_relief) {
        program.set("parallax", parallax.heights);
        program.set("parallax_shape", std::array{parallax.min, parallax.max, parallax.grazing_angle});
        textures.bind(Unit::height_image, parallax.heights.image);
    }
}

void Passes::draw_places() const {
    set_state(GL_LEQUAL, kReplace, kWritesDepth);
    for (const Draw& draw : list.draws) {
        if (draw.is_translucent()) {
            continue;
        }
        const Program& program = programs.use(draw.look->cut_outs.empty() ? ProgramId::depth : ProgramId::cut_out);
        const bool is_clear =
            bmap::has_flag(draw.material->flags, decl::MaterialFlag::no_fog) || is_quake_sky(map, *draw.material);
        program.set("spectrum", draw.material->spectrum);
        program.set("is_fogged", is_clear ? 0 : 1);
        program.set("shadows_itself", shadows_itself(*draw.material) ? 1 : 0);
        if (draw.look->cut_outs.empty()) {
            geometry.draw(draw, draw.material->polygon_offset);
        }
        for (const StageValue& stage : draw.look->cut_outs) {
            program.set("stage", stage);
            textures.bind(Unit::image, stage.image);
            geometry.draw(draw, draw.material->polygon_offset);
        }
    }
}

void Passes::draw_opaque_layers(const Draw& draw) const {
    // The first replaces, so that two surfaces in one plane are not twice as bright.
    bool is_first = true;
    for (const Coat& coat : draw.coats.of(list.coats)) {
        const Program& program = programs.use(coat.has_normal_map ? ProgramId::bumped_layer : ProgramId::layer);
        set_baked_light(program, draw);
        terrain.bind(program, draw.surface, coat, frame.view.eye);
        for (const Layer& layer : coat.look->layers) {
            const decl::Blend blend = layer.covers && &layer != coat.look->layers.data() ? kCover : kAdd;
            set_state(GL_EQUAL, std::exchange(is_first, false) ? kReplace : blend, kKeepsAlpha);
            set_layer(program, layer, coat.has_normal_map);
            geometry.draw(draw, draw.material->polygon_offset);
        }
    }
}

void Passes::draw_layers() const {
    glEnable(GL_FRAMEBUFFER_SRGB);
    for (const Draw& draw : list.draws) {
        if (!draw.is_translucent()) {
            draw_opaque_layers(draw);
        }
    }
    glDisable(GL_FRAMEBUFFER_SRGB);
}

void Passes::draw_with_light(const Program& program, const Light& light, const Draw* draw) const {
    const auto softness = [](const Image& image, bool is_hard) { return image.texture < 0 && !is_hard ? 1.0F : 0.0F; };
    program.set("box", light.box);
    program.set("to_light", light.to_light);
    program.set("rays", static_cast<int>(light.rays));
    program.set("source", light.source);
    program.set("light_spectrum", light.spectrum);
    program.set("has_highlights", light.has_highlights ? 1 : 0);
    program.set("softness",
                std::array{softness(light.stage.image, light.is_hard[0]), softness(light.falloff, light.is_hard[1])});
    program.set("beam_texels", light.beam_texels);
    program.set("light", light.stage);
    textures.bind(Unit::light_image, light.stage.image);
    textures.bind(Unit::falloff_image, light.falloff);
    program.set("has_environment", light.environment >= 0 ? 1 : 0);
    if (light.environment >= 0) {
        environments.bind(light.environment);
    }
    shadows.bind(program, light.shadow < 0 ? nullptr : &lights.shadows[light.shadow], frame.view.eye);
    if (draw != nullptr) {
        geometry.draw(*draw, draw->material->polygon_offset);
    } else {
        geometry.draw_box();
    }
}

void Passes::draw_lights(std::span<const Light> some) const {
    set_state(GL_GEQUAL, kAdd);
    const Program& program = programs.use(ProgramId::light);
    for (const Light& light : some) {
        draw_with_light(program, light);
    }
}

void Passes::draw_occlusion(const Targets& targets) const {
    targets.use_occlusion();
    set_state(GL_ALWAYS, kReplace);
    programs.use(ProgramId::occlusion)
        .set("focal_length", static_cast<float>(frame.height / (2 * frame.view.half_height)));
    geometry.draw_screen();
    targets.use_scene();
    set_state(GL_ALWAYS, kMultiply);
    programs.use(ProgramId::occlusion_blur);
    geometry.draw_screen();
}

const Program& Passes::use_blending(ProgramId id) const {
    const Program& program = programs.use(id);
    program.set("is_scene_srgb", blends_in_srgb ? 1 : 0);
    return program;
}

void Passes::recode(const Targets& targets, bool to_srgb) const {
    if (blends_in_srgb) {
        to_srgb ? targets.use_srgb_scene() : targets.use_scene();
        set_state(GL_ALWAYS, kReplace);
        programs.use(to_srgb ? ProgramId::to_srgb : ProgramId::to_linear);
        geometry.draw_screen();
    }
}

void Passes::draw_translucent_layers(const Draw& draw, const Coat& coat) const {
    set_state(GL_LEQUAL, kAdd);
    if (effects.has(Effect::baked_light)) {
        const Program& program = use_blending(ProgramId::baked_layer);
        set_baked_light(program, draw);
        terrain.bind(program, draw.surface, coat, frame.view.eye);
        for (const Layer& layer : coat.look->layers) {
            set_layer(program, layer, coat.has_normal_map);
            geometry.draw(draw, draw.material->polygon_offset);
        }
    }
    const Program& program = use_blending(ProgramId::lit_layer);
    terrain.bind(program, draw.surface, coat, frame.view.eye);
    program.set("shadows_itself", shadows_itself(*draw.material) ? 1 : 0);
    for (const Light& light : lights.lights) {
        const auto is_touched = [&](const Instance& instance) { return may_touch(light, draw, instance); };
        if ((light.rays == Rays::even || light.spectrum == (draw.material->spectrum & 255)) &&
            std::ranges::any_of(draw.instances.of(list.instances), is_touched)) {
            for (const Layer& layer : coat.look->layers) {
                set_layer(program, layer, coat.has_normal_map);
                draw_with_light(program, light, &draw);
            }
        }
    }
}

void Passes::draw_unlit(const Draw& draw, const Coat& coat, const UnlitStage& stage) const {
    // On a perforated surface, an equal depth leaves the holes alone.
    const bool is_apart =
        draw.is_translucent() || stage.polygon_offset != 0 || bmap::has_flag(stage.flags, StageFlag::ignore_alpha_test);
    // A terrain's layers each give their share, so none may replace another.
    const decl::Blend blend = draw.coats.count > 1 && stage.blend == kReplace ? kAdd : stage.blend;
    set_state(is_apart ? GL_LEQUAL : GL_EQUAL, blend, stage.flags);
    const bool is_cube = stage.mapping >= Mapping::sky;
    const Program& program = use_blending(is_cube ? ProgramId::unlit_cube : ProgramId::unlit);
    program.set("stage", stage.value);
    set_baked_light(program, draw, stage.takes_baked_light);
    terrain.bind(program, draw.surface, coat, frame.view.eye);
    const bool multiplies =
        blend.source == BlendFactor::destination_color || blend.destination == BlendFactor::source_color;
    program.set("neutral", multiplies ? 1.0F : 0.0F);
    program.set("mapping", static_cast<int>(stage.mapping));
    program.set("correction", static_cast<int>(blends_in_srgb ? Correction::none : correction_for(stage.blend)));
    program.set("sky_rotation", stage.sky_rotation);
    program.set("planar_axes", stage.planar_axes);
    program.set("has_highlight_alpha", stage.has_highlight_alpha ? 1 : 0);
    program.set("cloud_height", stage.cloud_height);
    // Both layers of Quake's sky have come round by then.
    program.set("sky_time", static_cast<float>(std::fmod(frame.time, 16)));
    textures.bind(Unit::image, stage.value.image, is_cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D);
    geometry.draw(draw, stage.polygon_offset != 0 ? stage.polygon_offset : draw.material->polygon_offset);
}

void Passes::draw_blended(std::span<const Draw> draws) const {
    for (const Draw& draw : draws) {
        for (const Coat& coat : draw.coats.of(list.coats)) {
            if (draw.is_translucent() && !coat.look->layers.empty()) {
                draw_translucent_layers(draw, coat);
            }
            for (const UnlitStage& stage : coat.look->unlit) {
                draw_unlit(draw, coat, stage);
            }
        }
    }
}

void Passes::draw_fog() const {
    for (const Light& light : lights.blend_lights) {
        set_state(GL_GEQUAL, light.blend);
        draw_with_light(programs.use(ProgramId::blend_light), light);
    }
    set_state(GL_ALWAYS, kCover);
    const Program& program = programs.use(ProgramId::fog);
    program.set("to_ray", to_ray(frame.view));
    for (const Light& fog : lights.fogs) {
        program.set("to_light", fog.to_light);
        program.set("fog_color", std::span(fog.stage.color).first(3));
        program.set("fog_distance", fog.stage.color[3] > 1 ? fog.stage.color[3] : kDefaultFogDistance);
        geometry.draw_screen();
    }
}

void Passes::draw_quake_fog(const QuakeFog& fog) const {
    set_state(GL_ALWAYS, kCover, kKeepsAlpha);
    const Program& program = use_blending(ProgramId::quake_fog);
    program.set("to_ray", to_ray(frame.view));
    program.set("fog_low", from_eye(fog.bounds[0], frame.view.eye));
    program.set("fog_high", from_eye(fog.bounds[1], frame.view.eye));
    program.set("fog_color", fog.color);
    program.set("fog_curve", static_cast<int>(fog.curve));
    program.set("fog_density", fog.density);
    program.set("fog_cover", fog.cover);
    program.set("fog_range", std::array{fog.start, fog.end});
    geometry.draw_screen();
}

void Passes::draw_tints() const {
    set_state(GL_EQUAL, kReplace);
    const Program& program = programs.use(ProgramId::tint);
    program.set("shading", static_cast<int>(frame.shading));
    for (const Draw& draw : list.draws) {
        if (!draw.is_translucent()) {
            const Look& look = *draw.look;
            const StageValue& stage = look.layers.empty() ? look.unlit.front().value : look.layers.front().diffuse;
            set_baked_light(
                program, draw,
                !bmap::is_sky(draw.material->flags, draw.material->sort, draw.material->stages.of(map.stages)));
            program.set("mip_level", textures.finest_level(stage.image.texture));
            geometry.draw(draw, draw.material->polygon_offset);
        }
    }
}

void Passes::draw_probes() const {
    if (const bmap::Bake* bake = bmap::bake_of(map)) {
        set_state(GL_LEQUAL, kReplace, kWritesDepth);
        programs.use(ProgramId::probe).set("baked_curve", std::array{bake->gamma, bake->ceiling});
        geometry.draw_probes(frame.view.eye);
    }
}

void Passes::draw_wireframe() const {
    constexpr float kLift = 2;
    set_state(GL_LEQUAL, kReplace);
    programs.use(ProgramId::wire);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    for (const Draw& draw : list.draws) {
        geometry.draw(draw, draw.material->polygon_offset + kLift);
    }
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void Passes::draw_lines() const {
    const Program& program = programs.use(ProgramId::line);
    for (const auto& [depth_test, opacity] : {std::pair<GLenum, float>{GL_GREATER, 0.15F}, {GL_LEQUAL, 1}}) {
        set_state(depth_test, kCover);
        program.set("opacity", opacity);
        geometry.draw_lines(frame.lines, frame.view.eye);
    }
}

void Passes::tone_map() const {
    set_state(GL_ALWAYS, kReplace);
    programs.use(ProgramId::tone_map).set("exposure", frame.exposure);
    geometry.draw_screen();
}

void Passes::smooth_edges() const {
    set_state(GL_ALWAYS, kReplace);
    programs.use(ProgramId::smooth_edges);
    geometry.draw_screen();
}

}  // namespace renderer
