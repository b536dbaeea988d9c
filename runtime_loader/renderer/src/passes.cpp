#include "passes.hpp"

#include <algorithm>
#include <cmath>

namespace renderer {
namespace {

using decl::BlendFactor;
using decl::StageFlag;
using gl::Unit;

constexpr decl::Blend kReplace{};
constexpr decl::Blend kAdd{BlendFactor::one, BlendFactor::one};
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

/// For the blends that would come out otherwise in linear light than they do in the engines.
enum class Correction : std::uint8_t { none, doubling, darkening };

Correction correction_for(decl::Blend blend) {
    if (blend == decl::Blend{BlendFactor::destination_color, BlendFactor::source_color}) {
        return Correction::doubling;
    }
    return blend == decl::Blend{BlendFactor::zero, BlendFactor::one_minus_source_color} ? Correction::darkening
                                                                                        : Correction::none;
}

bool may_touch(const Light& light, const bmap::Surface& surface, const Instance& instance) {
    bmap::Vector centre = instance.position;
    double radius = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const bmap::Vector& along = instance.axes[axis];
        const float middle = (surface.bounds[0][axis] + surface.bounds[1][axis]) / 2;
        std::ranges::transform(centre, along, centre.begin(), [&](float at, float step) { return at + middle * step; });
        radius += (surface.bounds[1][axis] - middle) * std::sqrt(dot(along, along));
    }
    return light.may_touch(centre, radius);
}

void set_stage(const Program& program, std::string_view name, const StageValue& stage) {
    const std::string prefix(name);
    program.set(prefix + ".color", stage.color);
    program.set(prefix + ".transform", stage.transform);
    program.set(prefix + ".vertex_color", stage.vertex_color);
    program.set(prefix + ".alpha_test", stage.alpha_test);
}

}  // namespace

void Passes::set_layer(const Program& program, const Layer& layer, bool has_normal_map) const {
    set_stage(program, "bump", layer.bump);
    set_stage(program, "diffuse", layer.diffuse);
    set_stage(program, "specular", layer.specular);
    textures.bind(Unit::bump_image, has_normal_map ? layer.bump.image : Image{});
    textures.bind(Unit::diffuse_image, layer.diffuse.image);
    textures.bind(Unit::specular_image, layer.specular.image);
}

void Passes::draw_places() const {
    set_state(GL_LEQUAL, kReplace, kWritesDepth);
    for (const Draw& draw : list.draws) {
        if (draw.is_translucent()) {
            continue;
        }
        const Program& program = programs.use(draw.look->cut_outs.empty() ? ProgramId::depth : ProgramId::cut_out);
        program.set("spectrum", draw.material->spectrum);
        program.set("is_fogged", bmap::has_flag(draw.material->flags, decl::MaterialFlag::no_fog) ? 0 : 1);
        if (draw.look->cut_outs.empty()) {
            geometry.draw(draw, draw.material->polygon_offset);
        }
        for (const StageValue& stage : draw.look->cut_outs) {
            set_stage(program, "stage", stage);
            textures.bind(Unit::image, stage.image);
            geometry.draw(draw, draw.material->polygon_offset);
        }
    }
}

void Passes::draw_layers() const {
    glEnable(GL_FRAMEBUFFER_SRGB);
    for (const Draw& draw : list.draws) {
        if (draw.is_translucent()) {
            continue;
        }
        const Program& program = programs.use(draw.has_normal_map ? ProgramId::bumped_layer : ProgramId::layer);
        for (const Layer& layer : draw.look->layers) {
            // The first replaces, so that two surfaces in one plane are not twice as bright.
            set_state(GL_EQUAL, &layer == draw.look->layers.data() ? kReplace : kAdd);
            set_layer(program, layer, draw.has_normal_map);
            geometry.draw(draw, draw.material->polygon_offset);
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
    set_stage(program, "light", light.stage);
    textures.bind(Unit::light_image, light.stage.image);
    textures.bind(Unit::falloff_image, light.falloff);
    if (draw != nullptr) {
        geometry.draw(*draw, draw->material->polygon_offset);
    } else {
        geometry.draw_box();
    }
}

void Passes::draw_lights() const {
    set_state(GL_GEQUAL, kAdd);
    const Program& program = programs.use(ProgramId::light);
    for (const Light& light : lights.lights) {
        draw_with_light(program, light);
    }
}

void Passes::draw_translucent_layers(const Draw& draw) const {
    set_state(GL_LEQUAL, kAdd);
    const Program& program = programs.use(ProgramId::lit_layer);
    for (const Light& light : lights.lights) {
        const auto is_touched = [&](const Instance& instance) {
            return may_touch(light, map.surfaces[draw.surface], instance);
        };
        if ((light.rays == Rays::even || light.spectrum == (draw.material->spectrum & 255)) &&
            std::ranges::any_of(draw.instances.of(list.instances), is_touched)) {
            for (const Layer& layer : draw.look->layers) {
                set_layer(program, layer, draw.has_normal_map);
                draw_with_light(program, light, &draw);
            }
        }
    }
}

void Passes::draw_unlit(const Draw& draw, const UnlitStage& stage) const {
    // On a perforated surface, an equal depth leaves the holes alone.
    const bool is_apart =
        draw.is_translucent() || stage.polygon_offset != 0 || bmap::has_flag(stage.flags, StageFlag::ignore_alpha_test);
    set_state(is_apart ? GL_LEQUAL : GL_EQUAL, stage.blend, stage.flags);
    const bool is_cube = stage.mapping >= Mapping::sky;
    const Program& program = programs.use(is_cube ? ProgramId::unlit_cube : ProgramId::unlit);
    set_stage(program, "stage", stage.value);
    program.set("mapping", static_cast<int>(stage.mapping));
    program.set("correction", static_cast<int>(correction_for(stage.blend)));
    program.set("sky_rotation", stage.sky_rotation);
    textures.bind(Unit::image, stage.value.image, is_cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D);
    geometry.draw(draw, stage.polygon_offset != 0 ? stage.polygon_offset : draw.material->polygon_offset);
}

void Passes::draw_blended(std::span<const Draw> draws) const {
    for (const Draw& draw : draws) {
        if (draw.is_translucent() && !draw.look->layers.empty()) {
            draw_translucent_layers(draw);
        }
        for (const UnlitStage& stage : draw.look->unlit) {
            draw_unlit(draw, stage);
        }
    }
}

void Passes::draw_fog() const {
    for (const Light& light : lights.blend_lights) {
        set_state(GL_GEQUAL, light.blend);
        draw_with_light(programs.use(ProgramId::blend_light), light);
    }
    const auto [right, up, forward] =
        std::array{to_floats(frame.view.right, frame.view.half_width), to_floats(frame.view.up, frame.view.half_height),
                   to_floats(frame.view.forward)};
    set_state(GL_ALWAYS, kCover);
    const Program& program = programs.use(ProgramId::fog);
    program.set("to_ray",
                std::array{right[0], right[1], right[2], up[0], up[1], up[2], forward[0], forward[1], forward[2]});
    for (const Light& fog : lights.fogs) {
        program.set("to_light", fog.to_light);
        program.set("fog_color", std::span(fog.stage.color).first(3));
        program.set("fog_distance", fog.stage.color[3] > 1 ? fog.stage.color[3] : kDefaultFogDistance);
        geometry.draw_screen();
    }
}

void Passes::draw_tints() const {
    set_state(GL_EQUAL, kReplace);
    const Program& program = programs.use(ProgramId::tint);
    program.set("shading", static_cast<int>(frame.shading));
    for (const Draw& draw : list.draws) {
        if (!draw.is_translucent()) {
            const Look& look = *draw.look;
            const StageValue& stage = look.layers.empty() ? look.unlit.front().value : look.layers.front().diffuse;
            program.set("mip_level", textures.finest_level(stage.image.texture));
            geometry.draw(draw, draw.material->polygon_offset);
        }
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

}  // namespace renderer
