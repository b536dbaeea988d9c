#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "decl/spelling.hpp"
#include "expression/variables.hpp"
#include "library/references.hpp"
#include "material/image_reader.hpp"
#include "material/material_reader.hpp"
#include "parse/engine_tokens.hpp"

namespace decl {
namespace {

using enum MaterialFlag;

template <MaterialFlag... Set>
void set(MaterialDraft& draft) {
    (draft.material.flags.set(Set), ...);
}

template <Content... Set>
void add(MaterialDraft& draft) {
    (draft.material.contents.set(Set), ...);
}

template <Content... Set>
void replace_solid(MaterialDraft& draft) {
    draft.material.contents.clear(Content::solid);
    add<Set...>(draft);
}

/// Several keywords in one.
template <void (*... Each)(MaterialDraft&)>
void all(MaterialDraft& draft) {
    (Each(draft), ...);
}

template <Coverage Value>
void cover(MaterialDraft& draft) {
    draft.coverage = Value;
    draft.is_translucent = Value == Coverage::translucent;
}

template <Cull Value>
void cull(MaterialDraft& draft) {
    draft.material.cull = Value;
    if (!draft.parser.reads_like(Syntax::id_tech3)) {
        set<no_shadows>(draft);
    }
}

void two_sided_with_shadows(MaterialDraft& draft) {
    draft.material.cull = Cull::two_sided;
}

template <Wrap Value>
void wrap(MaterialDraft& draft) {
    draft.sampling.wrap = Value;
}

void no_picmip(MaterialDraft& draft) {
    draft.sampling.no_picmip = true;
}

void no_mipmaps(MaterialDraft& draft) {
    draft.sampling.filter = Filter::linear;
    no_picmip(draft);
}

void surface_type(MaterialDraft& draft) {
    draft.material.surface_type = draft.keyword;
}

void origin(MaterialDraft& draft) {
    draft.material.contents = {Content::origin};
}

void subview(MaterialDraft& draft) {
    draft.sort = sort::kSubview;
    draft.coverage = Coverage::opaque;
}

void portal(MaterialDraft& draft) {
    draft.sort = sort::kSubview;
    draft.material.properties.push_back(read_property(draft.parser, draft.keyword, "?n"));
}

void decal(MaterialDraft& draft) {
    draft.material.polygon_offset = 1;
    draft.sort = sort::kDecal;
    all<set<discrete, no_shadows>, replace_solid<>>(draft);
}

void editor_image(MaterialDraft& draft) {
    Parser& parser = draft.parser;
    const bool ends_line = parser.dialect().editor_image_ends_line;
    // Where the rest of the line is skipped, it does not matter how the engine splits the name.
    const auto name =
        ends_line && parser.line_continues() ? parser.lexer().next_word() : parser.word_on_line("an image");
    if (!name) {
        return;
    }
    draft.material.editor_image = name->text;
    if (References* references = parser.references()) {
        references->editor_image(parser, *name);
    }
    const Token next = parser.lexer().peek();
    if (ends_line && !parser.rest_of_line().empty() &&
        (next.is('{') || is_material_keyword(next.text, parser.dialect()))) {
        parser.engine_misreads(next.span, "skips the rest of this line", "move it to the next line");
        parser.offer_next_line(next);
    }
}

void description(MaterialDraft& draft) {
    Parser& parser = draft.parser;
    draft.material.description = parser.word_on_line("a text").value_or(Token{}).text;
    if (parser.reads_like(Syntax::id_tech3)) {
        parser.rest_of_line();
    }
}

void gui(MaterialDraft& draft) {
    Parser& parser = draft.parser;
    const auto name = parser.word_on_line("a GUI");
    if (!name) {
        return;
    }
    parser.note_name(*name, Role::gui);
    if (name->is("entity") || name->is("entity2") || name->is("entity3")) {
        draft.material.gui = to_lower(name->text);
    } else if (parser.reads_like(Syntax::id_tech4) && parser.catalog().is_known_to_lack(name->text)) {
        parser.report(rules::kMissingGui, name->span,
                      fmt::format("the GUI '{}' is not in the game folders, so this line has no effect", name->text));
    } else {
        draft.material.gui = name->text;
    }
}

bool number_follows(Parser& parser) {
    return parser.line_continues() && Lexer(parser.lexer()).next_number().kind == TokenKind::number;
}

void polygon_offset(MaterialDraft& draft) {
    if (number_follows(draft.parser)) {
        draft.material.polygon_offset = draft.parser.one_token_number();
    } else {
        draft.material.polygon_offset = 1;
        draft.parser.drop_one_on_line();
    }
}

void spectrum(MaterialDraft& draft) {
    constexpr float kLargest = 1e9F;
    if (number_follows(draft.parser)) {
        draft.material.spectrum = static_cast<int>(std::clamp(draft.parser.one_token_number(), -kLargest, kLargest));
    } else if (const auto word = draft.parser.word_on_line("a number")) {
        draft.parser.report(rules::kSuspiciousValue, word->span,
                            describe(*word) + " is no number, so the spectrum is 0");
    }
}

void read_sort(MaterialDraft& draft) {
    static const KeywordTable<float> names{
        {"subview", kEvery, sort::kSubview},
        {"opaque", kEvery, sort::kOpaque},
        {"portalSky", kTech4, sort::kPortalSky},
        {"decal", kEvery, sort::kDecal},
        {"far", kEvery, sort::kFar},
        {"medium", kEvery, sort::kMedium},
        {"close", kEvery, sort::kClose},
        {"almostNearest", kEvery, sort::kAlmostNearest},
        {"nearest", kEvery, sort::kNearest},
        {"afterFog", kDarkMod, sort::kAfterFog},
        {"postProcess", kEvery, sort::kPostProcess},
        {"last", kDarkMod, sort::kLast},
        // Quake 3's, at the nearest of Doom 3's places.
        {"portal", kTech3, sort::kSubview},
        {"sky", kTech3, sort::kPortalSky},
        {"environment", kTech3, sort::kPortalSky},
        {"seeThrough", kTech3, sort::kFar},
        {"banner", kTech3, sort::kFar},
        {"underwater", kTech3, sort::kFar},
        {"additive", kTech3, sort::kClose},
    };
    Parser& parser = draft.parser;
    if (!parser.line_continues()) {
        parser.fail_expected("a sort order on the same line", parser.lexer().next());
        return;
    }
    if (number_follows(parser)) {
        draft.sort = parser.one_token_number();
        return;
    }
    const Token word = parser.word("a sort order");
    parser.note_keyword(word, names.index(), "sort order");
    const auto* row = names.find(word.text, parser.dialect());
    float value = 0;
    if (row != nullptr && known_in(row->dialects, parser.dialect())) {
        value = row->value;
    } else if (!parser.failed() && std::from_chars(word.text.begin(), word.text.end(), value).ec != std::errc{}) {
        const auto meant = names.index().nearest(word.text, parser.dialect());
        parser.report(rules::kSuspiciousValue, word.span,
                      fmt::format("{} knows no sort order {}, and takes it for 0{}", parser.dialect().engine,
                                  describe(word), did_you_mean(meant)));
        parser.suggest(word.span, meant);
    }
    draft.sort = std::isfinite(value) ? value : 0;
}

void deform(MaterialDraft& draft) {
    static const KeywordTable<std::string_view> kinds{
        {"sprite", kEvery, ""},     {"tube", kTech4, ""},        {"flare", kEvery, "e"},
        {"expand", kTech4, "e"},    {"move", kEvery, "e"},       {"turbulent", kTech4, "teee"},
        {"eyeBall", kTech4, ""},    {"particle", kTech4, "p"},   {"particle2", kTech4, "p"},
        {"wave", kTech3, "nFnnnn"}, {"normal", kTech3, "nn"},    {"bulge", kTech3, "nnn"},
        {"autoSprite", kTech3, ""}, {"autoSprite2", kTech3, ""}, {"projectionShadow", kTech3, ""},
        {"text0", kTech3, ""},      {"text1", kTech3, ""},       {"text2", kTech3, ""},
        {"text3", kTech3, ""},      {"text4", kTech3, ""},       {"text5", kTech3, ""},
        {"text6", kTech3, ""},      {"text7", kTech3, ""},       {"rotGrow", kQuake3, "nnn"},
    };
    Parser& parser = draft.parser;
    const auto* row = parser.choice(kinds, "deform");
    if (row == nullptr) {
        return;
    }
    const bool quake3 = draft.keyword == "deformVertexes" || parser.reads_like(Syntax::id_tech3);
    if (!quake3) {
        draft.material.deforms.clear();
        if (row->name == "sprite" || row->name == "tube" || row->name == "flare") {
            cull<Cull::two_sided>(draft);
        }
    }
    draft.material.deforms.push_back(
        read_property(parser, row->name, quake3 && row->name == "move" ? "nnnFnnnn" : row->value));
}

void read_cull(MaterialDraft& draft) {
    static const KeywordTable<Cull> sides{
        {"front", kEvery, Cull::front_sided},    {"none", kEvery, Cull::two_sided},
        {"twoSided", kEvery, Cull::two_sided},   {"disable", kEvery, Cull::two_sided},
        {"back", kEvery, Cull::back_sided},      {"backSide", kEvery, Cull::back_sided},
        {"backSided", kEvery, Cull::back_sided},
    };
    if (const auto* row = draft.parser.choice(sides, "side to cull")) {
        draft.material.cull = row->value;
    }
}

void stereo_eye(MaterialDraft& draft) {
    static const KeywordTable<bool> eyes{{"left", kEvery, true}, {"right", kEvery, true}};
    Parser& parser = draft.parser;
    if (!parser.line_continues()) {
        parser.fail_expected("an eye on the same line", parser.lexer().next());
        return;
    }
    const Token word = parser.take();
    parser.note_keyword(word, eyes.index(), "eye");
    if (const auto* row = eyes.find(word.text, parser.dialect())) {
        draft.material.properties.push_back({"stereoEye", {std::string(row->name)}});
    } else {
        parser.report(rules::kSuspiciousValue, word.span,
                      describe(word) + " is neither left nor right, so both eyes see this material");
    }
}

/// Id Tech 4 reads the image of a one-line stage twice, the second time without its quotes.
void check_quoted_paths(Parser& parser, const Image& image) {
    if (image.function == ImageFunction::file && !is_one_engine_token(trim_beyond_ascii(image.path)) &&
        image.span.length > image.path.size()) {
        parser.engine_rejects(image.span, "drops these quotes and then splits the name", "rename the image");
    }
    for (const Image& input : image.inputs) {
        check_quoted_paths(parser, input);
    }
}

template <StageKind Kind, ImageLayout Layout = ImageLayout::flat>
void stage(MaterialDraft& draft) {
    Stage& added = draft.add_stage();
    added.kind = Kind;
    added.texture.layout = Layout;
    draft.parser.set_quotes_are_dropped(true);
    added.texture.image = read_image(draft.parser, Layout);
    draft.parser.set_quotes_are_dropped(false);
    if (Kind == StageKind::glow) {
        added.blend = {BlendFactor::one, BlendFactor::one};
    }
    if (draft.parser.reads_like(Syntax::id_tech4)) {
        check_quoted_paths(draft.parser, added.texture.image);
    }
    draft.parser.end_tech3_line();
}

void separate_interactions(MaterialDraft& draft) {
    draft.separators.push_back(draft.material.stages.size());
}

/// Enemy Territory's shorthand for one stage, whose image has the shader's own name unless another is given.
Stage& add_implicit_map(MaterialDraft& draft) {
    Parser& parser = draft.parser;
    Stage& added = draft.add_stage();
    added.kind = StageKind::diffuse;
    if (parser.line_continues() && !parser.accept('-')) {
        added.texture.image = read_image(parser);
        return added;
    }
    added.texture.image = {
        .function = ImageFunction::file, .path = draft.material.name, .span = parser.in_file(parser.keyword().span)};
    if (References* references = parser.references()) {
        references->image(parser, added.texture.image, ImageLayout::flat);
    }
    return added;
}

void implicit_map(MaterialDraft& draft) {
    add_implicit_map(draft);
}

void implicit_mask(MaterialDraft& draft) {
    add_implicit_map(draft).alpha_test = Expression(0.5F);
    draft.coverage = Coverage::perforated;
    draft.material.cull = Cull::two_sided;
}

void implicit_blend(MaterialDraft& draft) {
    Stage& added = add_implicit_map(draft);
    added.kind = StageKind::unlit;
    added.blend = {BlendFactor::source_alpha, BlendFactor::one_minus_source_alpha};
    draft.material.cull = Cull::two_sided;
}

/// In DarkPlaces the name of a sky box may follow.
void named_sky(MaterialDraft& draft) {
    set<sky>(draft);
    if (draft.parser.line_continues()) {
        read_sky_box(draft, "");
    }
}

void sky_parms(MaterialDraft& draft) {
    read_sky_box(draft, "ww");
}

void light_falloff(MaterialDraft& draft) {
    draft.material.light_falloff = read_image(draft.parser);
    draft.parser.end_tech3_line();
}

/// The two stages that light up what the player may use, which parm11 turns on.
void add_frob_stages(MaterialDraft& draft, Image image) {
    const auto add_one = [&](Image picture, BlendFactor source, const std::array<float, 3>& color) {
        constexpr Instruction kFrobbed = load(Variable::parm0, 11);
        Stage& added = draft.add_stage();
        added.texture.image = std::move(picture);
        added.blend = {source, BlendFactor::one};
        added.condition = Expression(std::array{kFrobbed, Instruction::constant(0), Instruction{Opcode::greater}});
        std::ranges::transform(color, added.color.begin(), [&](float level) { return scaled(kFrobbed, level); });
    };
    const std::array<float, 3> multiplier = read_color(draft.parser);
    add_one(built_in_image("_white"), BlendFactor::destination_color, read_color(draft.parser));
    add_one(std::move(image), BlendFactor::one, multiplier);
}

void frob_texture(MaterialDraft& draft) {
    add_frob_stages(draft, read_image(draft.parser));
}

void frob_diffuse(MaterialDraft& draft) {
    const std::vector<Stage>& stages = draft.material.stages;
    const auto diffuse = std::ranges::find(stages, StageKind::diffuse, &Stage::kind);
    if (diffuse == stages.end()) {
        draft.parser.report(rules::kSuspiciousValue, draft.parser.keyword().span,
                            "there is no diffuse stage before this; move it below one");
    }
    add_frob_stages(draft, diffuse == stages.end() ? built_in_image("_black") : diffuse->texture.image);
}

/// Any keyword without arguments will do. Games add words of their own, and the engine passes over those.
void surface_parm(MaterialDraft& draft) {
    Parser& parser = draft.parser;
    auto word = parser.word_on_line("a surface parameter");
    if (!word) {
        return;
    }
    if (parser.reads_shader() && word->kind == TokenKind::name) {
        word = parser.lexer().split(*word, word->text.find("//"));
    }
    parser.note_keyword(*word, material_keywords().index(), "material");
    Lexer nothing(parser.lexer().source(), {word->span.end(), 0}, word->line);
    const auto* row = material_keywords().find(word->text, parser.dialect());
    if (row != nullptr && row->value.read != nullptr) {
        draft.keyword = row->name;
        std::swap(parser.lexer(), nothing);
        row->value.read(draft);
        std::swap(parser.lexer(), nothing);
        return;
    }
    if (const auto meant =
            row != nullptr ? std::nullopt : material_keywords().index().nearest(word->text, parser.dialect())) {
        parser.report(rules::kSuspiciousValue, word->span,
                      fmt::format("the surface parameter {} has no effect{}", describe(*word), did_you_mean(meant)));
        parser.suggest(word->span, meant);
    }
    draft.material.properties.push_back({row != nullptr ? std::string(row->name) : to_lower(word->text), {}});
}

}  // namespace

const KeywordTable<Action<MaterialDraft>>& material_keywords() {
    constexpr auto kTranslucent = cover<Coverage::translucent>;
    constexpr auto kTwoSided = cull<Cull::two_sided>;
    static const KeywordTable<Action<MaterialDraft>> table{
        // Stages in one line
        {"diffuseMap", kEvery, stage<StageKind::diffuse>},
        {"bumpMap", kEvery, stage<StageKind::bump>},
        {"specularMap", kEvery, stage<StageKind::specular>},
        {"normalMap", kBfg | kTech3, stage<StageKind::bump>},
        {"baseColorMap", kBfg, stage<StageKind::diffuse>},
        {"rmaoMap", kBfg, stage<StageKind::specular>},
        {"pbrMap", kBfg, stage<StageKind::specular>},
        {"reflectionMap", kBfg, stage<StageKind::specular>},
        {"reflectionMap", kTech3, stage<StageKind::reflection, ImageLayout::cube>},
        {"glowMap", kTech3, stage<StageKind::glow>},
        {"reflectionMapBlended", kQuake3, stage<StageKind::reflection, ImageLayout::cube>},
        {"parallaxMap", kDarkMod, stage<StageKind::parallax>},
        {"interactionSeparator", kDarkMod, separate_interactions},
        {"implicitMap", kQuake3, implicit_map},
        {"implicitMask", kQuake3, implicit_mask},
        {"implicitBlend", kQuake3, implicit_blend},
        {"implicitMapGL1", kQuake3, "?w"},
        {"frobstage_texture", kDarkMod, frob_texture},
        {"frobstage_diffuse", kDarkMod, frob_diffuse},
        {"frobstage_none", kDarkMod, ""},
        // Defaults for later stages
        {"clamp", kEvery, wrap<Wrap::clamp>},
        {"edgeClamp", kTech3, wrap<Wrap::clamp>},
        {"noClamp", kQuake3, wrap<Wrap::repeat>},
        {"zeroClamp", kEvery, wrap<Wrap::zero_clamp>},
        {"alphaZeroClamp", kTech4, wrap<Wrap::zero_clamp>},
        {"alphaZeroClamp", kTech3, wrap<Wrap::alpha_zero_clamp>},
        {"noPicMip", kTech3, no_picmip},
        {"noMipMaps", kTech3, no_mipmaps},
        {"noMipMap", kTech3, no_mipmaps},
        // Drawing
        {"translucent", kEvery, kTranslucent},
        {"trans", kTech3, kTranslucent},
        {"forceOpaque", kEvery, cover<Coverage::opaque>},
        {"mirror", kEvery, subview},
        {"directPortal", kBfg, subview},
        {"portal", kTech3, portal},
        {"sort", kEvery, read_sort},
        {"polygonOffset", kEvery, polygon_offset},
        {"twoSided", kDoom3 | kDarkMod | kTech3, kTwoSided},
        {"twoSided", kBfg, two_sided_with_shadows},
        {"backSided", kEvery, cull<Cull::back_sided>},
        {"cull", kTech3, read_cull},
        {"deform", kEvery, deform},
        {"deformVertexes", kTech3, deform},
        {"guiSurf", kEvery, gui},
        {"spectrum", kEvery, spectrum},
        {"decalInfo", kEvery, "nn(nnnn)(nnnn)"},
        {"noShadows", kEvery, set<no_shadows>},
        {"noSelfShadow", kEvery, set<no_self_shadow>},
        {"forceShadows", kEvery, set<force_shadows>},
        {"noOverlays", kEvery, set<no_overlays>},
        {"forceOverlays", kEvery, set<force_overlays>},
        {"noFog", kEvery, set<no_fog>},
        {"noPortalFog", kEvery, set<no_portal_fog>},
        {"unsmoothedTangents", kEvery, set<unsmoothed_tangents>},
        {"suppressInSubview", kTech4, set<suppress_in_subview>},
        {"portalSky", kTech4, set<portal_sky>},
        {"DECAL_MACRO", kEvery, decal},
        {"DECAL_ALPHATEST_MACRO", kTech3, decal},
        {"TWOSIDED_DECAL_MACRO", kDarkMod, all<decal, kTwoSided, kTranslucent, set<no_impact, no_self_shadow>>},
        {"PARTICLE_MACRO", kDarkMod,
         all<kTranslucent, replace_solid<>, set<no_shadows, no_self_shadow, discrete, no_impact>>},
        {"GLASS_MACRO", kDarkMod, all<kTranslucent, kTwoSided, set<no_shadows, no_self_shadow>>},
        // Lights
        {"fogLight", kEvery, set<fog_light>},
        {"blendLight", kEvery, set<blend_light>},
        {"ambientLight", kEvery, set<ambient_light>},
        {"lightFalloffImage", kEvery, light_falloff},
        {"cubicLight", kDarkMod, ""},
        {"lightAmbientDiffuse", kDarkMod, "c"},
        {"lightAmbientSpecular", kDarkMod, "c"},
        {"fogAlpha", kDarkMod, "?n"},
        {"volumetricLight", kTech3, ""},
        // Contents
        {"solid", kEvery, add<Content::solid>},
        {"forceSolid", kTech3, add<Content::solid>},
        {"playerClip", kEvery, add<Content::player_clip>},
        {"monsterClip", kEvery, add<Content::monster_clip>},
        {"moveableClip", kEvery, add<Content::moveable_clip>},
        {"ikClip", kEvery, add<Content::ik_clip>},
        {"blood", kEvery, add<Content::blood>},
        {"trigger", kEvery, add<Content::trigger>},
        {"aasSolid", kEvery, add<Content::aas_solid>},
        {"aasObstacle", kEvery, add<Content::aas_obstacle>},
        {"flashlight_trigger", kEvery, add<Content::flashlight_trigger>},
        {"nonSolid", kEvery, replace_solid<>},
        {"water", kEvery, replace_solid<Content::water>},
        {"areaPortal", kEvery, replace_solid<Content::areaportal>},
        {"qer_nocarve", kEvery, replace_solid<Content::no_carve>},
        {"discrete", kEvery, all<replace_solid<>, set<discrete>>},
        {"origin", kBfg | kTech3, origin},
        {"slime", kTech3, replace_solid<Content::slime>},
        {"slag", kQuake3, replace_solid<Content::slime>},
        {"lava", kTech3, replace_solid<Content::lava>},
        {"fog", kTech3, replace_solid<Content::fog>},
        {"detail", kTech3, add<Content::detail>},
        {"structural", kTech3, add<Content::structural>},
        {"surfaceParm", kTech3, surface_parm},
        // Surfaces
        {"noFragment", kEvery, set<no_fragment>},
        {"slick", kEvery, set<slick>},
        {"collision", kEvery, set<collision>},
        {"noImpact", kEvery, set<no_impact>},
        {"noDamage", kEvery, set<no_damage>},
        {"ladder", kEvery, set<ladder>},
        {"noSteps", kEvery, set<no_steps>},
        {"nullNormal", kEvery, set<null_normal>},
        {"noDraw", kTech3, set<no_draw>},
        {"sky", kXreal, set<sky>},
        {"sky", kQuake3, named_sky},
        {"hint", kTech3, set<hint>},
        {"skip", kTech3, set<skip>},
        {"metal", kEvery, surface_type},
        {"stone", kEvery, surface_type},
        {"flesh", kEvery, surface_type},
        {"wood", kEvery, surface_type},
        {"cardboard", kEvery, surface_type},
        {"liquid", kEvery, surface_type},
        {"glass", kEvery, surface_type},
        {"plastic", kEvery, surface_type},
        {"ricochet", kEvery, surface_type},
        {"surftype10", kEvery, surface_type},
        {"surftype11", kEvery, surface_type},
        {"surftype12", kEvery, surface_type},
        {"surftype13", kEvery, surface_type},
        {"surftype14", kEvery, surface_type},
        {"surftype15", kEvery, surface_type},
        // For editors and tools
        {"qer_editorImage", kEvery, editor_image},
        {"description", kEvery, description},
        {"renderBump", kEvery, "*"},
        {"materialImage", kDarkMod, "l"},
        // One engine's features
        {"isLightgemSurf", kDarkMod, ""},
        {"shadowmapOffset", kNativeOnly, "?n"},
        {"stereoEye", kBfg, stereo_eye},
        {"mikktspace", kBfg, ""},
        {"unlit", kBfg, ""},
        {"occlusion", kBfg, ""},
        {"lod1", kBfg, ""},
        {"lod2", kBfg, ""},
        {"lod3", kBfg, ""},
        {"lod4", kBfg, ""},
        {"persistentLOD", kBfg, ""},
        {"skyParms", kTech3, sky_parms},
        {"fogParms", kTech3, "(nnn)n*"},
        {"xmap_sun", kTech3, "nnnnnn"},
        {"light", kTech3, "l"},
        {"clampTime", kTech3, "n"},
        {"materialType", kTech3, "*"},
        {"tessSize", kTech3, "*"},
        {"lightMap", kTech3, "*"},
        {"parallax", kTech3, ""},
        {"entityMergable", kTech3, ""},
        {"antiPortal", kTech3, ""},
        {"clusterPortal", kTech3, ""},
        {"doNotEnter", kTech3, ""},
        {"botClip", kTech3, ""},
        {"noDrop", kTech3, ""},
        {"lightGrid", kTech3, ""},
        {"alphaShadow", kTech3, ""},
        {"lightFilter", kTech3, ""},
        {"noLightmap", kTech3, ""},
        {"pointLight", kTech3, ""},
        {"noDlight", kTech3, ""},
        {"noMarks", kTech3, ""},
        {"metalSteps", kTech3, ""},
        {"dust", kTech3, ""},
        {"wallWalk", kTech3, ""},
        // DarkPlaces'. The lines of its other words, which all start with `dp`, are kept as they are.
        {"dpNoShadow", kQuake3, set<no_shadows>},
        {"dp_noShadow", kQuake3, set<no_shadows>},
        {"dpShadow", kQuake3, set<force_shadows>},
        {"dp_shadow", kQuake3, set<force_shadows>},
        // Daemon's
        {"imageMinDimension", kQuake3, "?n"},
        {"imageMaxDimension", kQuake3, "?n"},
        {"fitScreen", kQuake3, ""},
        {"fogGradient", kQuake3, "w?n"},
        {"when", kQuake3, "ww"},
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
        // Enemy Territory's
        {"fogVars", kQuake3, "(nnn)n"},
        {"skyFogVars", kQuake3, "(nnn)n"},
        {"waterFogVars", kQuake3, "(nnn)n"},
        {"sunShader", kQuake3, "w"},
        {"lightGridMulAmb", kQuake3, "n"},
        {"lightGridMulDir", kQuake3, "n"},
        {"distanceCull", kQuake3, "nnn"},
        {"allowCompress", kQuake3, ""},
        {"noCompress", kQuake3, ""},
        {"clipMissile", kQuake3, ""},
        {"doNotEnterLarge", kQuake3, ""},
        {"monsterSlick", kQuake3, ""},
        {"monsterSlickNorth", kQuake3, ""},
        {"monsterSlickEast", kQuake3, ""},
        {"monsterSlickSouth", kQuake3, ""},
        {"monsterSlickWest", kQuake3, ""},
        {"splash", kQuake3, ""},
        {"rubble", kQuake3, ""},
        {"woodSteps", kQuake3, ""},
        {"grassSteps", kQuake3, ""},
        {"gravelSteps", kQuake3, ""},
        {"carpetSteps", kQuake3, ""},
        {"snowSteps", kQuake3, ""},
        {"roofSteps", kQuake3, ""},
    };
    return table;
}

}  // namespace decl
