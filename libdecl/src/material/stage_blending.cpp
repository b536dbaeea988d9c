#include <fmt/core.h>

#include "material/stage_reader.hpp"

namespace decl {
namespace {

const KeywordTable<BlendFactor>& factors() {
    using enum BlendFactor;
    static const KeywordTable<BlendFactor> table{
        {"GL_ZERO", kEvery, zero},
        {"GL_ONE", kEvery, one},
        {"GL_SRC_COLOR", kEvery, source_color},
        {"GL_ONE_MINUS_SRC_COLOR", kEvery, one_minus_source_color},
        {"GL_SRC_ALPHA", kEvery, source_alpha},
        {"GL_ONE_MINUS_SRC_ALPHA", kEvery, one_minus_source_alpha},
        {"GL_DST_COLOR", kEvery, destination_color},
        {"GL_ONE_MINUS_DST_COLOR", kEvery, one_minus_destination_color},
        {"GL_DST_ALPHA", kEvery, destination_alpha},
        {"GL_ONE_MINUS_DST_ALPHA", kEvery, one_minus_destination_alpha},
        {"GL_SRC_ALPHA_SATURATE", kEvery, source_alpha_saturate},
    };
    return table;
}

const KeywordTable<StageKind>& kinds() {
    using enum StageKind;
    static const KeywordTable<StageKind> table{
        {"colorMap", kEvery, unlit},
        {"bumpMap", kEvery, bump},
        {"normalMap", kEvery, bump},
        {"diffuseMap", kEvery, diffuse},
        {"specularMap", kEvery, specular},
        {"glowMap", kEvery, glow},
        {"reflectionMap", kEvery, reflection},
        {"refractionMap", kEvery, refraction},
        {"dispersionMap", kEvery, dispersion},
        {"skyboxMap", kEvery, skybox},
        {"screenMap", kEvery, screen},
        {"portalMap", kEvery, portal},
        {"heatHazeMap", kEvery, heat_haze},
        {"liquidMap", kEvery, liquid},
        {"attenuationMapXY", kEvery, attenuation_xy},
        {"attenuationMapZ", kEvery, attenuation_z},
        {"normalParallaxMap", kQuake3, bump},
        {"bumpParallaxMap", kQuake3, bump},
        {"physicalMap", kQuake3, specular},
        {"parallaxMap", kDarkMod, parallax},
    };
    return table;
}

const KeywordTable<std::variant<Blend, StageKind>>& named_blends() {
    using enum BlendFactor;
    static const KeywordTable<std::variant<Blend, StageKind>> table{
        {"blend", kEvery, Blend{source_alpha, one_minus_source_alpha}},
        {"add", kEvery, Blend{one, one}},
        {"filter", kEvery, Blend{destination_color, zero}},
        {"modulate", kEvery, Blend{destination_color, zero}},
        {"none", kEvery, Blend{zero, one}},
        {"bumpMap", kEvery, StageKind::bump},
        {"diffuseMap", kEvery, StageKind::diffuse},
        {"specularMap", kEvery, StageKind::specular},
        {"normalMap", kBfg | kQuake3, StageKind::bump},
        {"baseColorMap", kBfg, StageKind::diffuse},
        {"rmaoMap", kBfg, StageKind::specular},
        {"parallaxMap", kDarkMod, StageKind::parallax},
        {"physicalMap", kQuake3, StageKind::specular},
        {"glowMap", kQuake3, StageKind::glow},
        {"addAlpha", kQuake3, Blend{source_alpha, one}},
    };
    return table;
}

BlendFactor read_factor(Parser& parser, bool as_source) {
    using enum BlendFactor;
    const Token token = parser.lexer().peek();
    const BlendFactor factor = parser.choice_or(factors(), "blend factor", one);
    const Flags<BlendFactor> barred =
        as_source ? Flags{source_color, one_minus_source_color}
                  : Flags{destination_color, one_minus_destination_color, source_alpha_saturate};
    if (barred.has(factor)) {
        parser.fail(rules::kOutOfRange, token.span,
                    fmt::format("{} can only be the {} factor", describe(token), as_source ? "second" : "first"));
        if (parser.reads_shader()) {
            parser.resume();
        }
        return one;
    }
    return factor;
}

/// In id Tech 4, a blend overwrites the state that holds the masks.
void erase_masks(StageDraft& draft) {
    using enum StageFlag;
    const Flags<StageFlag> before = draft.stage.flags;
    for (const StageFlag flag : {mask_red, mask_green, mask_blue, mask_alpha, mask_depth, ignore_depth}) {
        draft.stage.flags.clear(flag);
    }
    if (draft.stage.flags != before) {
        draft.parser.engine_misreads(draft.keyword.span, "forgets the masks that come before a blend",
                                     "put the blend first");
    }
}

void read_blend_arguments(StageDraft& draft, bool with_comma) {
    Parser& parser = draft.parser;
    parser.note_keyword(parser.lexer().peek(), factors().index(), "blend factor");
    if (starts_with_ignoring_case(parser.lexer().peek().text, "GL_")) {
        draft.stage.blend.source = read_factor(parser, true);
        if (parser.reads_shader()) {
            parser.accept(',');
        } else if (with_comma) {
            parser.expect(',');
        }
        draft.stage.blend.destination = read_factor(parser, false);
    } else if (const auto* row = parser.choice(named_blends(), "blend mode")) {
        if (const auto* kind = std::get_if<StageKind>(&row->value)) {
            draft.stage.kind = *kind;
            return;
        }
        draft.stage.blend = std::get<Blend>(row->value);
    }
    if (parser.reads_like(Syntax::id_tech4)) {
        erase_masks(draft);
    }
}

}  // namespace

void read_blend(StageDraft& draft) {
    read_blend_arguments(draft, true);
}

void read_blend_func(StageDraft& draft) {
    read_blend_arguments(draft, false);
}

void read_stage_kind(StageDraft& draft) {
    if (const auto* row = draft.parser.choice(kinds(), "kind of stage")) {
        draft.stage.kind = row->value;
    }
}

std::string_view to_string(StageKind kind) {
    return kinds().name_of(kind);
}

std::string_view to_string(BlendFactor factor) {
    return factors().name_of(factor);
}

}  // namespace decl
