#include <fmt/core.h>

#include "expression/expression_reader.hpp"
#include "expression/variables.hpp"
#include "material/image_reader.hpp"
#include "material/property_reader.hpp"
#include "material/stage_reader.hpp"

namespace decl {
namespace {

Expression read_last_expression(Parser& parser) {
    Expression expression = read_expression(parser);
    parser.end_tech3_line();
    return expression;
}

template <StageFlag... Set>
void set(StageDraft& draft) {
    (draft.stage.flags.set(Set), ...);
}

template <VertexColor Mode>
void vertex_color(StageDraft& draft) {
    draft.stage.vertex_color = Mode;
}

template <TexGen Kind>
void tex_gen(StageDraft& draft) {
    draft.stage.tex_gen = Kind;
}

template <std::size_t... Channels>
void channels(StageDraft& draft) {
    const Expression value = read_last_expression(draft.parser);
    ((draft.stage.color[Channels] = value), ...);
}

void color(StageDraft& draft) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
        draft.stage.color[channel] = read_expression(draft.parser);
        draft.parser.expect(',');
    }
    channels<3>(draft);
}

void colored(StageDraft& draft) {
    for (std::uint32_t channel = 0; channel < 4; ++channel) {
        draft.stage.color[channel] = Expression(std::array{load(Variable::parm0, channel)});
    }
}

void condition(StageDraft& draft) {
    draft.stage.condition = read_last_expression(draft.parser);
}

void alpha_test(StageDraft& draft) {
    const Span span = draft.parser.lexer().peek().span;
    draft.stage.alpha_test = read_last_expression(draft.parser);
    const float threshold = draft.stage.alpha_test->constant().value_or(0);
    if (threshold < 0 || threshold > 1) {
        draft.parser.report(rules::kSuspiciousValue, span,
                            fmt::format("alpha runs from 0 to 1, so a threshold of {} passes {} pixel", threshold,
                                        threshold < 0 ? "every" : "no"));
    }
}

template <TextureTransform::Kind Kind>
void transform(StageDraft& draft) {
    Expression s = read_expression(draft.parser);
    draft.parser.expect(',');
    draft.stage.transforms.push_back({Kind, std::move(s), read_last_expression(draft.parser)});
}

void rotate(StageDraft& draft) {
    Parser& parser = draft.parser;
    draft.stage.transforms.push_back({TextureTransform::Kind::rotate, read_last_expression(parser), Expression()});
    if (!parser.reads_like(Syntax::id_tech4)) {
        return;
    }
    for (const std::string_view name : {"sinTable", "cosTable"}) {
        const Entry* table = parser.catalog().find(DeclType::table, name);
        if (table == nullptr || table->lost) {
            parser.reject(rules::kUnknownTable, draft.keyword.span,
                          fmt::format("{} rotates by the table '{}'; declare it, or add its game with --game",
                                      parser.dialect().engine, name));
            return;
        }
    }
}

void image(StageDraft& draft) {
    const auto* row = image_layouts().find(draft.keyword.text, draft.parser.dialect());
    Texture& texture = draft.stage.texture;
    texture.layout = row != nullptr ? row->value : ImageLayout::flat;
    texture.image = read_image(draft.parser, texture.layout);
    draft.has_image = true;
    if (texture.layout == ImageLayout::flat) {
        draft.parser.end_tech3_line();
    }
}

void clamp_map(StageDraft& draft) {
    draft.stage.texture.image = read_image(draft.parser);
    draft.stage.texture.wrap = Wrap::clamp;
    draft.has_image = true;
}

void texture_option(StageDraft& draft) {
    if (const auto* row = texture_options().find(draft.keyword.text, draft.parser.dialect())) {
        row->value(draft.stage.texture);
    }
}

void generate(StageDraft& draft, std::string_view keyword, std::string_view signature) {
    draft.stage.flags.set(StageFlag::generated);
    draft.stage.properties.push_back(read_property(draft.parser, keyword, signature));
}

void video_map(StageDraft& draft) {
    static const KeywordTable<bool> options{{"loop", kEvery, true}, {"withAudio", kDarkMod, true}};
    Parser& parser = draft.parser;
    std::vector<std::string_view> given;
    parser.note_keyword(Lexer(parser.lexer()).next_word(), options.index(), "video option");
    while (const auto* option = options.find(parser.lexer().peek().text, parser.dialect())) {
        if (Lexer(parser.lexer()).next_word().text.size() != option->name.size()) {
            break;
        }
        parser.require_dialect(parser.take(), option->dialects);
        given.push_back(option->name);
    }
    generate(draft, "videoMap", "w");
    for (const std::string_view option : given) {
        draft.stage.properties.back().arguments.emplace_back(std::string(option));
    }
}

void sound_map(StageDraft& draft) {
    generate(draft, "soundMap", draft.parser.reads_like(Syntax::id_tech3) ? "*" : "w");
}

/// The Dark Mod skips the line of a mirror or an x-ray view, and XreaL that of every view.
void view_map(StageDraft& draft, std::string_view keyword, bool on_screen) {
    Parser& parser = draft.parser;
    const bool sizeless = on_screen && known_in(kDarkMod, parser.dialect());
    const bool skips_line = sizeless || parser.reads_like(Syntax::id_tech3);
    generate(draft, keyword, skips_line ? "*" : (parser.takes_words_for_numbers(2) ? "" : "ss"));
    draft.stage.tex_gen = on_screen ? TexGen::screen : draft.stage.tex_gen;
}

void remote_render_map(StageDraft& draft) {
    view_map(draft, "remoteRenderMap", false);
}

void mirror_render_map(StageDraft& draft) {
    view_map(draft, "mirrorRenderMap", true);
}

void xray_render_map(StageDraft& draft) {
    view_map(draft, "xrayRenderMap", true);
}

void portal_render_map(StageDraft& draft) {
    generate(draft, "portalRenderMap", "");
    draft.stage.tex_gen = TexGen::screen;
}

void gui_render_map(StageDraft& draft) {
    generate(draft, "guiRenderMap", "ss");
}

void render_target_map(StageDraft& draft) {
    generate(draft, "renderTargetMap", "Mss");
}

void mega_texture(StageDraft& draft) {
    generate(draft, "megaTexture", "l");
}

void private_polygon_offset(StageDraft& draft) {
    Parser& parser = draft.parser;
    const bool has_number = parser.line_continues() && Lexer(parser.lexer()).next_number().kind == TokenKind::number;
    if (has_number || parser.reads_like(Syntax::id_tech3)) {
        draft.stage.polygon_offset = parser.number();
    } else {
        draft.stage.polygon_offset = 1;
        parser.drop_one_on_line();
    }
}

/// The Dark Mod knows these words only once a stage is a parallax stage.
template <char Argument>
void parallax_setting(StageDraft& draft) {
    Parser& parser = draft.parser;
    if (draft.stage.kind != StageKind::parallax) {
        parser.reject(
            rules::kUnknownKeyword, draft.keyword.span,
            fmt::format("{} belongs to a parallax stage; put 'blend parallaxMap' before it", describe(draft.keyword)));
    }
    const std::string_view name = stage_keywords().find(draft.keyword.text, parser.dialect())->name;
    draft.stage.properties.push_back(read_property(parser, name, std::string(1, Argument)));
}

void read_tex_gen(StageDraft& draft) {
    static const KeywordTable<TexGen> kinds{
        {"normal", kDoom3 | kBfg, TexGen::normal},
        {"reflect", kEvery, TexGen::reflect},
        {"reflect2", kBfg, TexGen::reflect2},
        {"skybox", kEvery, TexGen::skybox},
        {"wobbleSky", kTech4, TexGen::wobble_sky},
        {"environment", kTech3, TexGen::environment},
        {"lightmap", kTech3, TexGen::lightmap},
        {"texture", kTech3, TexGen::none},
        {"base", kTech3, TexGen::none},
        {"vector", kTech3, TexGen::vector},
        {"firerisenv", kQuake3, TexGen::environment},
    };
    if (const auto* row = draft.parser.choice(kinds, "texGen")) {
        draft.stage.tex_gen = row->value;
        if (row->value == TexGen::wobble_sky || row->value == TexGen::vector) {
            const std::string_view signature = row->value == TexGen::vector ? "(nnn)(nnn)" : "eee";
            draft.stage.properties.push_back(read_property(draft.parser, row->name, signature));
        }
    }
}

}  // namespace

const KeywordTable<Action<StageDraft>>& stage_keywords() {
    using enum StageFlag;
    using Kind = TextureTransform::Kind;
    static const KeywordTable<Action<StageDraft>> table{
        // The picture
        {"map", kEvery, image},
        {"cubeMap", kEvery, image},
        {"cameraCubeMap", kEvery, image},
        {"cubeMapSingle", kBfg, image},
        {"quakeCubeMap", kBfg, image},
        {"panoramaMap", kBfg, image},
        {"hdriMap", kBfg, image},
        {"clampMap", kTech3, clamp_map},
        {"animMap", kTech3, read_anim_map},
        {"animClampMap", kQuake3, read_anim_map},
        {"lightMap", kQuake3, image},
        // Enemy Territory picks one of each pair by the graphics card.
        {"map32", kQuake3, image},
        {"map16", kQuake3, "m"},
        {"mapComp", kQuake3, image},
        {"mapNoComp", kQuake3, image},
        {"animMapComp", kQuake3, read_anim_map},
        {"animMapNoComp", kQuake3, read_anim_map},
        {"videoMap", kEvery, video_map},
        {"soundMap", kEvery, sound_map},
        {"remoteRenderMap", kEvery, remote_render_map},
        {"mirrorRenderMap", kEvery, mirror_render_map},
        {"xrayRenderMap", kTech4, xray_render_map},
        {"portalRenderMap", kDarkMod, portal_render_map},
        {"guiRenderMap", kBfg, gui_render_map},
        {"renderTargetMap", kNativeOnly, render_target_map},
        {"megaTexture", kDoom3 | kTech3, mega_texture},
        // Sampling
        {"nearest", kEvery, texture_option},
        {"linear", kEvery, texture_option},
        {"clamp", kEvery, texture_option},
        {"noClamp", kEvery, texture_option},
        {"zeroClamp", kEvery, texture_option},
        {"alphaZeroClamp", kEvery, texture_option},
        {"edgeClamp", kTech3, texture_option},
        {"highQuality", kEvery, texture_option},
        {"forceHighQuality", kEvery, texture_option},
        {"uncompressed", kDoom3 | kDarkMod | kTech3, texture_option},
        {"uncompressedCubeMap", kBfg, texture_option},
        {"noPicMip", kEvery, texture_option},
        {"cubeMapSize", kBfg, "s"},
        // Blending and tests
        {"blend", kEvery, read_blend},
        {"blendFunc", kTech3, read_blend_func},
        {"stage", kTech3, read_stage_kind},
        {"if", kEvery, condition},
        {"alphaTest", kEvery, alpha_test},
        {"alphaFunc", kTech3, read_alpha_func},
        {"ignoreAlphaTest", kEvery, set<ignore_alpha_test>},
        {"maskRed", kEvery, set<mask_red>},
        {"maskGreen", kEvery, set<mask_green>},
        {"maskBlue", kEvery, set<mask_blue>},
        {"maskAlpha", kEvery, set<mask_alpha>},
        {"maskColor", kEvery, set<mask_red, mask_green, mask_blue>},
        {"maskColorAlpha", kTech3, set<mask_red, mask_green, mask_blue, mask_alpha>},
        {"maskDepth", kEvery, set<mask_depth>},
        {"ignoreDepth", kDoom3 | kDarkMod, set<ignore_depth>},
        {"depthWrite", kTech3, set<depth_write>},
        {"depthFunc", kTech3, read_depth_func},
        {"stencil", kBfg, read_stencil},
        {"privatePolygonOffset", kDoom3 | kBfg | kTech3, private_polygon_offset},
        // Colour
        {"red", kEvery, channels<0>},
        {"green", kEvery, channels<1>},
        {"blue", kEvery, channels<2>},
        {"alpha", kEvery, channels<3>},
        {"rgb", kEvery, channels<0, 1, 2>},
        {"rgba", kTech4, channels<0, 1, 2, 3>},
        {"color", kEvery, color},
        {"colored", kEvery, colored},
        {"vertexColor", kEvery, vertex_color<VertexColor::modulate>},
        {"inverseVertexColor", kEvery, vertex_color<VertexColor::inverse_modulate>},
        {"rgbGen", kTech3, read_rgb_gen},
        {"alphaGen", kTech3, read_alpha_gen},
        // Texture coordinates
        {"scroll", kEvery, transform<Kind::translate>},
        {"translate", kEvery, transform<Kind::translate>},
        {"scale", kEvery, transform<Kind::scale>},
        {"centerScale", kEvery, transform<Kind::center_scale>},
        {"shear", kEvery, transform<Kind::shear>},
        {"rotate", kEvery, rotate},
        {"tcMod", kTech3, read_tc_mod},
        {"texGen", kEvery, read_tex_gen},
        {"tcGen", kTech3, read_tex_gen},
        {"screen", kTech4, tex_gen<TexGen::screen>},
        {"screen2", kDoom3 | kBfg, tex_gen<TexGen::screen2>},
        {"screen2", kDarkMod, tex_gen<TexGen::screen>},
        {"glassWarp", kDoom3 | kBfg, tex_gen<TexGen::glass_warp>},
        // Programs
        {"program", kTech4, read_program},
        {"program", kTech3, "*"},
        {"vertexProgram", kTech4, read_program},
        {"vertexProgram", kTech3, "*"},
        {"fragmentProgram", kTech4, read_program},
        {"fragmentProgram", kTech3, "*"},
        {"vertexParm", kTech4, read_vertex_parm},
        {"vertexParm", kTech3, "*"},
        {"vertexParm2", kBfg, read_vertex_parm},
        {"fragmentMap", kTech4, read_fragment_map},
        {"fragmentMap", kTech3, "*"},
        // Parallax
        {"min", kDarkMod, parallax_setting<'e'>},
        {"max", kDarkMod, parallax_setting<'e'>},
        {"shadowSoftness", kDarkMod, parallax_setting<'e'>},
        {"grazingAngle", kDarkMod, parallax_setting<'n'>},
        {"linearSteps", kDarkMod, parallax_setting<'n'>},
        {"refineSteps", kDarkMod, parallax_setting<'n'>},
        {"shadowSteps", kDarkMod, parallax_setting<'n'>},
        {"offsetExternalShadows", kDarkMod, parallax_setting<'n'>},
        // The rest
        {"name", kTech4, "*"},
        {"refractionIndex", kTech3, "e"},
        {"fresnelPower", kTech3, "e"},
        {"fresnelScale", kTech3, "e"},
        {"fresnelBias", kTech3, "e"},
        {"normalScale", kXreal, "e"},
        {"normalScale", kQuake3, "n?n?n"},
        {"fogDensity", kTech3, "e"},
        {"depthScale", kTech3, "e"},
        {"deformMagnitude", kTech3, "e"},
        {"blurMagnitude", kTech3, "e"},
        {"wrapAroundLighting", kTech3, "e"},
        {"wireFrame", kTech3, ""},
        {"glowStage", kTech3, ""},
        {"detail", kTech3, ""},
        // The Daemon engine's
        {"diffuseMap", kQuake3, read_layer},
        {"normalMap", kQuake3, read_layer},
        {"normalHeightMap", kQuake3, read_layer},
        {"specularMap", kQuake3, read_layer},
        {"glowMap", kQuake3, read_layer},
        {"heightMap", kQuake3, "m"},
        {"physicalMap", kQuake3, "m"},
        {"normalFormat", kQuake3, "*"},
        {"rawColorMap", kQuake3, ""},
        {"fog", kQuake3, "w"},
        {"linearColorMap", kQuake3, ""},
        {"rawSpecularMap", kQuake3, ""},
        {"linearSpecularMap", kQuake3, ""},
        {"rawRgbGen", kQuake3, ""},
        {"linearRgbGen", kQuake3, ""},
        {"fitScreen", kQuake3, ""},
        {"ifStatic", kQuake3, "*"},
        {"depthFade", kQuake3, "n"},
        {"normalIntensity", kQuake3, "e"},
        {"specularExponentMin", kQuake3, "e"},
        {"specularExponentMax", kQuake3, "e"},
        {"sClamp", kQuake3, ""},
        {"tClamp", kQuake3, ""},
        {"sEdgeClamp", kQuake3, ""},
        {"tEdgeClamp", kQuake3, ""},
        {"sZeroClamp", kQuake3, ""},
        {"tZeroClamp", kQuake3, ""},
        {"sAlphaZeroClamp", kQuake3, ""},
        {"tAlphaZeroClamp", kQuake3, ""},
        {"sNoClamp", kQuake3, ""},
        {"tNoClamp", kQuake3, ""},
        // Those of ioquake3's second renderer
        {"specularReflectance", kQuake3, "n"},
        {"specularExponent", kQuake3, "n"},
        {"specularScale", kQuake3, "nn?n?n"},
        {"gloss", kQuake3, "n"},
        {"roughness", kQuake3, "n"},
        {"parallaxDepth", kQuake3, "n"},
    };
    return table;
}

const KeywordTable<TextureOption>& texture_options() {
    constexpr TextureOption kHighQuality = [](Texture& texture) { texture.high_quality = true; };
    constexpr TextureOption kClamp = [](Texture& texture) { texture.wrap = Wrap::clamp; };
    static const KeywordTable<TextureOption> table{
        {"nearest", kEvery, [](Texture& texture) { texture.filter = Filter::nearest; }},
        {"linear", kEvery, [](Texture& texture) { texture.filter = Filter::linear; }},
        {"clamp", kEvery, kClamp},
        {"edgeClamp", kTech3, kClamp},
        {"noClamp", kEvery, [](Texture& texture) { texture.wrap = Wrap::repeat; }},
        {"zeroClamp", kEvery, [](Texture& texture) { texture.wrap = Wrap::zero_clamp; }},
        {"alphaZeroClamp", kEvery, [](Texture& texture) { texture.wrap = Wrap::alpha_zero_clamp; }},
        {"highQuality", kEvery, kHighQuality},
        {"forceHighQuality", kEvery, kHighQuality},
        {"uncompressed", kEvery, kHighQuality},
        {"uncompressedCubeMap", kBfg, kHighQuality},
        {"normalMap", kBfg, kHighQuality},
        {"noPicMip", kEvery, [](Texture& texture) { texture.no_picmip = true; }},
    };
    return table;
}

const KeywordTable<ImageLayout>& image_layouts() {
    static const KeywordTable<ImageLayout> table{
        {"cubeMap", kEvery, ImageLayout::cube},
        {"cameraCubeMap", kEvery, ImageLayout::camera_cube},
        {"cubeMapSingle", kBfg, ImageLayout::single_cube},
        {"quakeCubeMap", kBfg, ImageLayout::quake_cube},
        {"panoramaMap", kBfg, ImageLayout::panorama},
        {"hdriMap", kBfg, ImageLayout::panorama},
    };
    return table;
}

}  // namespace decl
