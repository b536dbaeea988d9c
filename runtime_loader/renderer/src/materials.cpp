#include "materials.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "quake_shaders.hpp"
#include "quake_skies.hpp"

namespace renderer {
namespace {

using decl::StageKind;

constexpr auto kFirstParameter = static_cast<std::size_t>(decl::Variable::parm0);

/// What stands in for a sky, and for any other surface, that has nothing else to draw. Linear.
constexpr Floats4 kPlainSky{0.25F, 0.36F, 0.55F, 1};
constexpr Floats4 kPlainSurface{0.1F, 0.1F, 0.11F, 1};

/// The half floats that are drawn into overflow at 65,504.
constexpr float kBrightest = 64;

/// The others need a view, a video or a GPU program of their own, or are the flat bump stage that changes nothing.
bool is_supported(const bmap::Map& map, const bmap::Stage& stage) {
    using enum StageKind;
    constexpr decl::Flags kKinds{unlit, bump, diffuse, specular, glow, reflection, skybox, attenuation_xy, parallax};
    constexpr decl::Flags kScreenMappings{decl::TexGen::screen, decl::TexGen::screen2, decl::TexGen::glass_warp};
    return stage.texture >= 0 && !is_missing_sky_box(map, stage) && kKinds.has(stage.kind) &&
           !kScreenMappings.has(stage.tex_gen) && !has_property(map, stage.properties, "fragmentProgram") &&
           (stage.kind != bump || !bmap::has_flag(stage.flags, decl::StageFlag::implicit));
}

/// As it is modelled, a flare or a particle emitter is only a quadrilateral that nobody is meant to see.
bool is_hidden(const bmap::Map& map, const bmap::Material& material) {
    return bmap::has_flag(material.flags, decl::MaterialFlag::no_draw) ||
           std::ranges::any_of(std::array{"flare", "particle", "particle2", "projectionShadow"},
                               [&](const char* deform) { return has_property(map, material.deforms, deform); });
}

/// For a material none of whose stages is supported.
Look stand_in(const bmap::Map& map, const bmap::Material& material) {
    if (is_quake_sky(map, material) || material.sort == decl::sort::kPortalSky) {
        return {.unlit = {{.value = {.color = kPlainSky}}}};
    }
    const bool is_solid = material.coverage != decl::Coverage::translucent && material.stages.count > 0;
    if (is_solid || material.gui.count > 0) {
        return {.layers = {{.diffuse = {.color = kPlainSurface}}}};
    }
    return {};
}

Mapping mapping_of(const bmap::Stage& stage) {
    using enum decl::TexGen;
    if (stage.layout == decl::ImageLayout::flat) {
        if (stage.tex_gen == vector) {
            return Mapping::planar;
        }
        return stage.tex_gen == environment ? Mapping::sphere : Mapping::own_coordinates;
    }
    if (stage.kind == StageKind::reflection || stage.tex_gen == reflect || stage.tex_gen == reflect2) {
        return Mapping::reflection;
    }
    return stage.tex_gen == normal ? Mapping::normal : Mapping::sky;
}

/// The sky spins about an axis that leans from the vertical and itself goes round. Angles are in radians.
std::array<float, 9> wobble(float lean, float round, float spin) {
    std::array<float, 9> columns{1, 0, 0, 0, 1, 0, 0, 0, 1};
    const auto turn = [&](std::size_t a, std::size_t b, float angle) {
        for (std::size_t column = 0; column < columns.size(); column += 3) {
            const float first = columns[column + a];
            columns[column + a] = std::cos(angle) * first - std::sin(angle) * columns[column + b];
            columns[column + b] = std::sin(angle) * first + std::cos(angle) * columns[column + b];
        }
    };
    turn(0, 1, -round);
    turn(0, 2, lean);
    turn(0, 1, round + spin);
    return columns;
}

/// A bump stage starts a layer, and so does a second diffuse or specular stage, with the same bump.
void add_to_layers(std::vector<Layer>& layers, Layer& last, decl::Flags<StageKind>& filled, StageKind kind,
                   const StageValue& value) {
    if (kind == StageKind::bump || filled.has(kind)) {
        if (filled.bits() != 0) {
            layers.push_back(last);
        }
        last = {.bump = kind == StageKind::bump ? value : last.bump};
        filled = {};
    }
    if (kind != StageKind::bump) {
        (kind == StageKind::diffuse ? last.diffuse : last.specular) = value;
        filled.set(kind);
    }
}

bool cuts_out(const bmap::Material& material, const bmap::Stage& stage) {
    return stage.alpha_test.count > 0 && material.coverage == decl::Coverage::perforated;
}

}  // namespace

float to_linear(float srgb) {
    return srgb <= 0.04045F ? std::max(srgb, 0.0F) / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

Materials::Materials(const bmap::Map& map)
    : map_(map),
      blends_as_in_quake_(is_of_a_quake_game(map)),
      parameter_use_(map, blends_as_in_quake_),
      coder_(map, blends_as_in_quake_ ? 1 : kBrightest) {
    main_textures_.reserve(map.materials.size());
    for (const bmap::Material& material : map.materials) {
        const auto stages = material.stages.of(map.stages);
        auto main = std::ranges::find(stages, StageKind::diffuse, &bmap::Stage::kind);
        main = main != stages.end() ? main : stages.begin();
        main_textures_.push_back(main != stages.end() ? main->texture : -1);
    }
}

void Materials::set_time(double seconds) {
    time_ = seconds;
    looks_.clear();
}

const Look& Materials::look_of(std::uint32_t material, const bmap::Parameters& parameters, ParameterSet on_gpu) {
    const ParameterBits used = bits_of(parameter_use_.read_by(material) & ~on_gpu, parameters);
    const auto [entry, is_new] = looks_.try_emplace({material, on_gpu.to_ullong(), used});
    if (is_new) {
        std::ranges::copy(std::bit_cast<bmap::Parameters>(used), variables_.begin() + kFirstParameter);
        on_gpu_ = on_gpu;
        entry->second = evaluate(map_.materials[material]);
        entry->second.coded_stages = std::exchange(coded_stages_, {});
    }
    return entry->second;
}

double Materials::evaluate_wide(bmap::Program program) {
    if (program.count == 0) {
        return 0;
    }
    stack_.resize(std::max<std::size_t>(stack_.size(), program.count));
    const double value = decl::evaluate_at(time_, program.of(map_.instructions), {variables_, map_.tables}, stack_);
    return std::isfinite(value) ? value : 0;
}

bool Materials::is_switched_on_gpu(const bmap::Stage& stage) const {
    return (parameters_read_by(map_, stage.condition) & on_gpu_).any();
}

StageValue Materials::with_code(StageValue value, const StageCode* code) {
    if (code != nullptr) {
        value.code = code;
        value.slot = static_cast<int>(coded_stages_.size());
        coded_stages_.push_back(value);
    }
    return value;
}

StageValue Materials::evaluate(const bmap::Stage& stage, StageRole role) {
    StageValue value{.image = {stage.texture, stage.wrap, stage.filter}};
    for (std::size_t channel = 0; channel < 3; ++channel) {
        value.color[channel] =
            std::min(to_linear(evaluate(stage.color[channel])), blends_as_in_quake_ ? 1 : kBrightest);
    }
    value.color[3] = evaluate(stage.color[3]);
    std::vector<Transform> transforms;
    for (const auto& [kind, s, t] : stage.transforms.of(map_.transforms)) {
        transforms.push_back(transform_of(kind, evaluate_wide(s), evaluate_wide(t)));
    }
    value.transform = narrowed(product_of(transforms), stage.wrap);
    value.ripple = ripple_of(map_, stage, transforms, time_);
    value.vertex_color = vertex_color_of(map_, stage);
    if (stage.alpha_test.count > 0) {
        const float sign = bmap::has_flag(stage.flags, decl::StageFlag::inverse_alpha_test) ? -1 : 1;
        value.alpha_test = {sign, -sign * evaluate(stage.alpha_test)};
    }
    return with_code(value, coder_.code_of(stage, role, on_gpu_));
}

UnlitStage Materials::evaluate_unlit(const bmap::Material& material, const bmap::Stage& stage) {
    UnlitStage unlit{evaluate(stage, StageRole::unlit),
                     {stage.source_factor, stage.destination_factor},
                     stage.flags,
                     stage.polygon_offset,
                     mapping_of(stage)};
    if (stage.kind == StageKind::glow) {
        unlit.blend = {decl::BlendFactor::one, decl::BlendFactor::one};
    }
    draw_as_in_quake(unlit, map_, material, stage);
    map_as_sky(unlit, map_, material);
    for (const auto& [keyword, range] : stage.properties.of(map_.properties)) {
        if (const auto arguments = range.of(map_.arguments); map_.text(keyword) == "wobbleSky" && range.count == 3) {
            // Degrees, and two rates in turns a minute.
            const double minutes = time_ / 60;
            unlit.sky_rotation = wobble(evaluate(arguments[0].expression) * kTurn / 360,
                                        kTurn * phase_of(evaluate(arguments[1].expression) * minutes),
                                        kTurn * phase_of(evaluate(arguments[2].expression) * minutes));
        }
    }
    return unlit;
}

Parallax Materials::evaluate_parallax(const bmap::Stage& stage) {
    constexpr std::array<std::pair<std::string_view, float Parallax::*>, 5> kSettings{{
        {"min", &Parallax::min},
        {"max", &Parallax::max},
        {"grazingAngle", &Parallax::grazing_angle},
        {"linearSteps", &Parallax::linear_steps},
        {"refineSteps", &Parallax::refine_steps},
    }};
    Parallax parallax{evaluate(stage, StageRole::layer)};
    for (const auto& [keyword, arguments] : stage.properties.of(map_.properties)) {
        for (const auto& [name, member] : kSettings) {
            if (map_.text(keyword) == name && arguments.count == 1) {
                parallax.*member = evaluate(map_.arguments[arguments.first].expression);
            }
        }
    }
    return parallax;
}

Look Materials::evaluate_stages(const bmap::Material& material, std::span<const bmap::Stage* const> stages) {
    Look look;
    Layer last;
    decl::Flags<StageKind> filled;
    const std::size_t lightmapped = count_lightmapped_stages(map_, material, stages);
    for (std::size_t index = 0; index < stages.size(); ++index) {
        const bmap::Stage& stage = *stages[index];
        if (index < lightmapped && is_lightmap(map_, stage)) {
            continue;
        }
        if (cuts_out(material, stage)) {
            look.cut_outs.push_back(evaluate(stage, StageRole::cut_out));
        }
        const StageKind kind = index < lightmapped ? StageKind::diffuse : stage.kind;
        if (kind == StageKind::bump || kind == StageKind::diffuse || kind == StageKind::specular) {
            add_to_layers(look.layers, last, filled, kind, evaluate(stage, StageRole::layer));
            last.covers = last.covers || (kind == StageKind::diffuse && blends_by_alpha(stage));
        } else if (kind == StageKind::parallax) {
            last.parallax = evaluate_parallax(stage);
        } else {
            look.unlit.push_back(evaluate_unlit(material, stage));
        }
    }
    if (filled.bits() != 0) {
        look.layers.push_back(last);
    }
    return look;
}

/// A surface has no holes while none of its cut-outs is on, and is not there at all while no stage is on. Where that
/// depends on the instance, one more cut-out with no image stands for the whole surface.
void Materials::add_whole_surface(Look& look, const bmap::Material& material,
                                  std::span<const bmap::Stage* const> stages) {
    if (on_gpu_.none() || material.coverage == decl::Coverage::translucent) {
        return;
    }
    StageCoder::Stages cut_outs;
    StageCoder::Stages shown;
    for (const bmap::Stage* stage : stages) {
        if (cuts_out(material, *stage)) {
            cut_outs.push_back(stage);
        }
        if (stage->kind != StageKind::bump && stage->kind != StageKind::parallax) {
            shown.push_back(stage);
        }
    }
    const auto is_switched = [&](const bmap::Stage* stage) { return is_switched_on_gpu(*stage); };
    if (!std::ranges::all_of(cut_outs, is_switched)) {
        return;
    }
    if (!std::ranges::all_of(shown, is_switched)) {
        shown.clear();
    }
    if (!cut_outs.empty()) {
        look.shadow_cut_outs.push_back(with_code({}, coder_.code_of_switch(cut_outs, {})));
    }
    if (!shown.empty()) {
        look.cut_outs.push_back(with_code({}, coder_.code_of_switch(cut_outs, shown)));
    } else {
        look.cut_outs = look.shadow_cut_outs;
    }
}

Look Materials::evaluate(const bmap::Material& material) {
    if (is_hidden(map_, material)) {
        return {};
    }
    std::vector<const bmap::Stage*> stages;
    for (const bmap::Stage& stage : material.stages.of(map_.stages)) {
        if (is_supported(map_, stage)) {
            stages.push_back(&stage);
        }
    }
    if (stages.empty()) {
        return stand_in(map_, material);
    }
    std::erase_if(stages, [&](const bmap::Stage* stage) {
        return !is_switched_on_gpu(*stage) && evaluate(stage->condition) == 0;
    });
    Look look = evaluate_stages(material, stages);
    if (is_quake_sky(map_, material) && material.coverage == decl::Coverage::opaque && look.layers.empty() &&
        (look.unlit.empty() || !look.unlit.front().covers())) {
        look.unlit.insert(look.unlit.begin(), {.value = {.color = kPlainSky}});
    }
    if (blends_as_in_quake_) {
        test_depth_as_in_quake(look, material);
    }
    look.shadow_cut_outs = look.cut_outs;
    add_whole_surface(look, material, stages);
    look.deforms = deforms_of(map_, material, time_, [&](bmap::Program program) { return evaluate(program); });
    return look;
}

}  // namespace renderer
