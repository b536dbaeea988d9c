#include "materials.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace renderer {
namespace {

using decl::StageKind;
using Transform = std::array<float, 6>;

constexpr auto kFirstParameter = static_cast<std::size_t>(decl::Variable::parm0);
constexpr float kTurn = 2 * std::numbers::pi_v<float>;

/// What stands in for a sky, and for any other surface, that has nothing else to draw. Linear.
constexpr Floats4 kPlainSky{0.25F, 0.36F, 0.55F, 1};
constexpr Floats4 kPlainSurface{0.1F, 0.1F, 0.11F, 1};

/// The half floats that are drawn into overflow at 65,504.
constexpr float kBrightest = 64;

bool has_property(const bmap::Map& map, bmap::Range properties, std::string_view keyword) {
    return std::ranges::any_of(properties.of(map.properties),
                               [&](const bmap::Property& property) { return map.text(property.keyword) == keyword; });
}

/// The others need a view, a video or a GPU program of their own, or are the flat bump stage that changes nothing.
bool is_supported(const bmap::Map& map, const bmap::Stage& stage) {
    using enum StageKind;
    constexpr decl::Flags kKinds{unlit, bump, diffuse, specular, glow, reflection, skybox, attenuation_xy};
    constexpr decl::Flags kScreenMappings{decl::TexGen::screen, decl::TexGen::screen2, decl::TexGen::glass_warp};
    return stage.texture >= 0 && kKinds.has(stage.kind) && !kScreenMappings.has(stage.tex_gen) &&
           !has_property(map, stage.properties, "fragmentProgram") &&
           (stage.kind != bump || !bmap::has_flag(stage.flags, decl::StageFlag::implicit));
}

/// As it is modelled, a flare or a particle emitter is only a quadrilateral that nobody is meant to see.
bool is_hidden(const bmap::Map& map, const bmap::Material& material) {
    return bmap::has_flag(material.flags, decl::MaterialFlag::no_draw) ||
           std::ranges::any_of(std::array{"flare", "particle", "particle2", "projectionShadow"},
                               [&](const char* deform) { return has_property(map, material.deforms, deform); });
}

bool is_quake_sky(const bmap::Map& map, const bmap::Material& material) {
    return bmap::has_flag(material.flags, decl::MaterialFlag::sky) ||
           has_property(map, material.properties, "skyParms");
}

/// Whether nothing that was drawn before it shows through.
bool covers(const UnlitStage& stage) {
    return stage.blend == decl::Blend{} && stage.value.alpha_test == StageValue{}.alpha_test;
}

/// A Quake 3 shader usually starts with an image and `$lightmap`, in either order, one multiplying the other. Returns
/// the image's stage, which is a diffuse stage in all but name, or null.
const bmap::Stage* lightmapped_stage(const bmap::Map& map, const bmap::Material& material) {
    using enum decl::BlendFactor;
    const auto stages = material.stages.of(map.stages);
    if (stages.size() < 2 || material.coverage == decl::Coverage::translucent) {
        return nullptr;
    }
    const auto blends = [](const bmap::Stage& stage, decl::BlendFactor source, decl::BlendFactor destination) {
        return stage.kind == StageKind::unlit && stage.source_factor == source &&
               stage.destination_factor == destination;
    };
    const auto is_lightmap = [&](const bmap::Stage& stage) { return map.text(stage.image) == "$lightmap"; };
    const bool is_product = blends(stages[0], one, zero) &&
                            (blends(stages[1], destination_color, zero) || blends(stages[1], zero, source_color));
    if (!is_product || is_lightmap(stages[0]) == is_lightmap(stages[1])) {
        return nullptr;
    }
    const bmap::Stage& image = stages[is_lightmap(stages[0]) ? 1 : 0];
    return is_supported(map, image) && image.tex_gen != decl::TexGen::environment ? &image : nullptr;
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

Transform transform_of(decl::TextureTransform::Kind kind, float s, float t) {
    const auto about_middle = [](float a, float b, float c, float d) {
        return Transform{a, b, c, d, (1 - a - c) / 2, (1 - b - d) / 2};
    };
    switch (kind) {
        using enum decl::TextureTransform::Kind;
        case translate:
            return {1, 0, 0, 1, s, t};
        case scale:
            return {s, 0, 0, t, 0, 0};
        case center_scale:
            return about_middle(s, 0, 0, t);
        case shear:
            return about_middle(1, t, s, 1);
        case rotate:
            break;
    }
    const float angle = kTurn * (s - std::floor(s));
    return about_middle(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle));
}

Transform product(const Transform& a, const Transform& b) {
    Transform result{0, 0, 0, 0, a[4], a[5]};
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] += a[i % 2] * b[i - i % 2] + a[2 + i % 2] * b[i - i % 2 + 1];
    }
    return result;
}

Mapping mapping_of(const bmap::Stage& stage) {
    using enum decl::TexGen;
    if (stage.layout == decl::ImageLayout::flat) {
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

bool reads_any_parameter(const bmap::Map& map, const bmap::Stage& stage) {
    const auto reads = [&](bmap::Program program) {
        return std::ranges::any_of(program.of(map.instructions), [](decl::Instruction instruction) {
            return instruction.opcode == decl::Opcode::variable &&
                   instruction.operand - kFirstParameter < std::tuple_size_v<bmap::Parameters>;
        });
    };
    return reads(stage.condition) || reads(stage.alpha_test) || std::ranges::any_of(stage.color, reads) ||
           std::ranges::any_of(stage.transforms.of(map.transforms), [&](const bmap::TextureTransform& transform) {
               return reads(transform.s) || reads(transform.t);
           });
}

}  // namespace

float to_linear(float srgb) {
    return srgb <= 0.04045F ? std::max(srgb, 0.0F) / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

Materials::Materials(const bmap::Map& map) : map_(map) {
    for (const bmap::Material& material : map.materials) {
        const auto stages = material.stages.of(map.stages);
        reads_parameters_.push_back(
            std::ranges::any_of(stages, [&](const bmap::Stage& stage) { return reads_any_parameter(map, stage); }));
        auto main = std::ranges::find(stages, StageKind::diffuse, &bmap::Stage::kind);
        main = main != stages.end() ? main : stages.begin();
        main_textures_.push_back(main != stages.end() ? main->texture : -1);
    }
}

void Materials::set_time(double seconds) {
    variables_[static_cast<std::size_t>(decl::Variable::time)] = static_cast<float>(seconds);
    looks_.clear();
}

const Look& Materials::look_of(std::uint32_t material, const bmap::Parameters& parameters) {
    const bmap::Parameters used = reads_parameters(material) ? parameters : bmap::Parameters{};
    const auto [entry, is_new] = looks_.try_emplace({material, used});
    if (is_new) {
        std::ranges::copy(parameters, variables_.begin() + kFirstParameter);
        entry->second = evaluate(map_.materials[material]);
    }
    return entry->second;
}

float Materials::evaluate(bmap::Program program) {
    if (program.count == 0) {
        return 0;
    }
    stack_.resize(std::max<std::size_t>(stack_.size(), program.count));
    const float value = decl::evaluate(program.of(map_.instructions), {variables_, map_.tables}, stack_);
    return std::isfinite(value) ? value : 0;
}

StageValue Materials::evaluate(const bmap::Stage& stage) {
    StageValue value{.image = {stage.texture, stage.wrap, stage.filter}};
    for (std::size_t channel = 0; channel < 3; ++channel) {
        value.color[channel] = std::min(to_linear(evaluate(stage.color[channel])), kBrightest);
    }
    value.color[3] = evaluate(stage.color[3]);
    for (const auto& [kind, s, t] : stage.transforms.of(map_.transforms)) {
        value.transform = product(value.transform, transform_of(kind, evaluate(s), evaluate(t)));
    }
    if (stage.wrap == decl::Wrap::repeat) {
        // An image that has scrolled for an hour would otherwise lose its precision.
        value.transform[4] -= std::trunc(value.transform[4]);
        value.transform[5] -= std::trunc(value.transform[5]);
    }
    if (stage.vertex_color != decl::VertexColor::ignore) {
        value.vertex_color =
            stage.vertex_color == decl::VertexColor::modulate ? std::array{0.0F, 1.0F} : std::array{1.0F, -1.0F};
    }
    if (stage.alpha_test.count > 0) {
        const float sign = bmap::has_flag(stage.flags, decl::StageFlag::inverse_alpha_test) ? -1 : 1;
        value.alpha_test = {sign, -sign * evaluate(stage.alpha_test)};
    }
    return value;
}

UnlitStage Materials::evaluate_unlit(const bmap::Stage& stage) {
    UnlitStage unlit{evaluate(stage),
                     {stage.source_factor, stage.destination_factor},
                     stage.flags,
                     stage.polygon_offset,
                     mapping_of(stage)};
    if (stage.kind == StageKind::glow) {
        unlit.blend = {decl::BlendFactor::one, decl::BlendFactor::one};
    }
    for (const auto& [keyword, range] : stage.properties.of(map_.properties)) {
        if (const auto arguments = range.of(map_.arguments); map_.text(keyword) == "wobbleSky" && range.count == 3) {
            // Degrees, and two rates in turns a minute.
            const float minutes = variables_[static_cast<std::size_t>(decl::Variable::time)] / 60;
            unlit.sky_rotation = wobble(evaluate(arguments[0].expression) * kTurn / 360,
                                        evaluate(arguments[1].expression) * kTurn * minutes,
                                        evaluate(arguments[2].expression) * kTurn * minutes);
        }
    }
    return unlit;
}

Look Materials::evaluate(const bmap::Material& material) {
    if (is_hidden(map_, material)) {
        return {};
    }
    const auto stages = material.stages.of(map_.stages);
    if (std::ranges::none_of(stages, [&](const bmap::Stage& stage) { return is_supported(map_, stage); })) {
        return stand_in(map_, material);
    }
    Look look;
    Layer last;
    decl::Flags<StageKind> filled;
    const bmap::Stage* const lightmapped = lightmapped_stage(map_, material);
    for (const bmap::Stage& stage : stages) {
        const bool is_its_lightmap = lightmapped != nullptr && &stage != lightmapped && &stage - stages.data() < 2;
        if (is_its_lightmap || !is_supported(map_, stage) || evaluate(stage.condition) == 0) {
            continue;
        }
        if (stage.alpha_test.count > 0 && material.coverage == decl::Coverage::perforated) {
            look.cut_outs.push_back(evaluate(stage));
        }
        const StageKind kind = &stage == lightmapped ? StageKind::diffuse : stage.kind;
        if (kind == StageKind::bump || kind == StageKind::diffuse || kind == StageKind::specular) {
            add_to_layers(look.layers, last, filled, kind, evaluate(stage));
        } else {
            look.unlit.push_back(evaluate_unlit(stage));
        }
    }
    if (filled.bits() != 0) {
        look.layers.push_back(last);
    }
    if (is_quake_sky(map_, material) && material.coverage == decl::Coverage::opaque && look.layers.empty() &&
        (look.unlit.empty() || !covers(look.unlit.front()))) {
        look.unlit.insert(look.unlit.begin(), {.value = {.color = kPlainSky}});
    }
    return look;
}

}  // namespace renderer
