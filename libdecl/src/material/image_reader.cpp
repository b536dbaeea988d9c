#include "material/image_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "decl/spelling.hpp"
#include "library/references.hpp"

namespace decl {
namespace {

constexpr int kDeepestNesting = 32;

struct Signature {
    ImageFunction function;
    int inputs;
    int numbers;
    bool numbers_are_optional = false;
};

const KeywordTable<Signature>& functions() {
    static const KeywordTable<Signature> table{
        {"heightmap", kEvery, {ImageFunction::heightmap, 1, 1}},
        {"addNormals", kEvery, {ImageFunction::add_normals, 2, 0}},
        {"smoothNormals", kEvery, {ImageFunction::smooth_normals, 1, 0}},
        {"add", kEvery, {ImageFunction::add, 2, 0}},
        {"scale", kEvery, {ImageFunction::scale, 1, 4}},
        {"invertAlpha", kEvery, {ImageFunction::invert_alpha, 1, 0}},
        {"invertColor", kEvery, {ImageFunction::invert_color, 1, 0}},
        {"makeIntensity", kEvery, {ImageFunction::make_intensity, 1, 0}},
        {"makeAlpha", kEvery, {ImageFunction::make_alpha, 1, 0}},
        {"invertGreen", kBfg, {ImageFunction::invert_green, 1, 0}},
        {"combineRGBA", kBfg, {ImageFunction::combine_rgba, 3, 0}},
        {"displaceMap", kTech3, {ImageFunction::displace_map, 2, 0}},
        {"nativeLayout", kDarkMod, {ImageFunction::native_layout, 1, 0}},
        {"cameraLayout", kDarkMod, {ImageFunction::camera_layout, 1, 0}},
        {"bakeAmbientDiffuse", kDarkMod, {ImageFunction::bake_ambient_diffuse, 1, 1, true}},
        {"bakeAmbientSpecular", kDarkMod, {ImageFunction::bake_ambient_specular, 1, 1, true}},
    };
    return table;
}

/// The value is the usual name of an image that has several.
const KeywordTable<std::string_view>& built_in_images() {
    static const KeywordTable<std::string_view> table{
        {"_default", kEvery, ""},
        {"_white", kEvery, ""},
        {"_black", kEvery, ""},
        {"_flat", kEvery, ""},
        {"_alphaNotch", kEvery, ""},
        {"_fog", kEvery, ""},
        {"_fogEnter", kEvery, ""},
        {"_noFalloff", kEvery, ""},
        {"_quadratic", kEvery, ""},
        {"_scratch", kEvery, ""},
        {"_scratch2", kEvery, ""},
        {"_currentRender", kEvery, ""},
        {"_currentDepth", kTech4, ""},
        {"_round", kNativeOnly, ""},
        {"_ambient", kDoom3 | kDarkMod | kTech3, ""},
        {"_cinematic", kDoom3 | kDarkMod | kTech3, ""},
        {"_accum", kDoom3 | kBfg | kTech3, ""},
        {"_ramp", kDoom3 | kTech3, ""},
        {"_alphaRamp", kDoom3 | kTech3, ""},
        {"_borderClamp", kDoom3 | kTech3, ""},
        {"_normalCubeMap", kDoom3 | kTech3, ""},
        {"_scratchCubeMap", kDoom3 | kTech3, ""},
        {"_specularTable", kDoom3 | kTech3, ""},
        {"_specular2DTable", kDoom3 | kTech3, ""},
        // The Dark Mod's
        {"_whiteCubeMap", kDarkMod, ""},
        {"_blackCubeMap", kDarkMod, ""},
        {"_ambientWorldDiffuseCubeMap", kDarkMod, ""},
        {"_ambientWorldSpecularCubeMap", kDarkMod, ""},
        {"_dynamic", kDarkMod, ""},
        {"_xray", kDarkMod, ""},
        {"_guiRender", kDarkMod, ""},
        {"_shadowDepthFbo", kDarkMod, ""},
        {"_shadowAtlas", kDarkMod, ""},
        {"_currentStencilFbo", kDarkMod, ""},
        {"_camera1", kDarkMod, ""},
        {"_camera2", kDarkMod, ""},
        {"_camera3", kDarkMod, ""},
        {"_camera4", kDarkMod, ""},
        {"_camera5", kDarkMod, ""},
        {"_camera6", kDarkMod, ""},
        {"_camera7", kDarkMod, ""},
        {"_camera8", kDarkMod, ""},
        {"_camera9", kDarkMod, ""},
        // RBDOOM-3-BFG's
        {"_blackDiffuse", kBfg, ""},
        {"_cyan", kBfg, ""},
        {"_redClay", kBfg, ""},
        {"_chromeSpec", kBfg, ""},
        {"_plasticSpec", kBfg, ""},
        {"_currentNormals", kBfg, ""},
        {"_currentRenderHDR", kBfg, ""},
        {"_currentRenderLDR", kBfg, ""},
        {"_shadowMapAtlas", kBfg, ""},
        {"_jitter1", kBfg, ""},
        {"_jitter4", kBfg, ""},
        {"_jitter16", kBfg, ""},
        {"_random256", kBfg, ""},
        {"_blueNoise256", kBfg, ""},
        {"_grain1", kBfg, ""},
        {"_heatmap5", kBfg, ""},
        {"_heatmap7", kBfg, ""},
        {"_taaMotionVectors", kBfg, ""},
        {"_taaResolved", kBfg, ""},
        {"_taaFeedback1", kBfg, ""},
        {"_taaFeedback2", kBfg, ""},
        {"_envprobeHDR", kBfg, ""},
        {"_envprobeDepth", kBfg, ""},
        {"_bloomRender0", kBfg, ""},
        {"_bloomRender1", kBfg, ""},
        {"_smaaInput", kBfg, ""},
        {"_smaaArea", kBfg, ""},
        {"_smaaSearch", kBfg, ""},
        {"_smaaEdges", kBfg, ""},
        {"_smaaBlend", kBfg, ""},
        {"_ao0", kBfg, ""},
        {"_ao1", kBfg, ""},
        {"_cszBuffer", kBfg, ""},
        {"_imguiFont", kBfg, ""},
        {"_brdfLut", kBfg, ""},
        {"_defaultUACIrradiance", kBfg, ""},
        {"_defaultUACRadiance", kBfg, ""},
        {"_guiEdit", kBfg, ""},
        {"_guiEditDepthStencil", kBfg, ""},
        // The Quake 3 family's
        {"_portalRender", kTech3, ""},
        {"$lightmap", kTech3, ""},
        {"$whiteimage", kTech3, "_white"},
        {"$white", kTech3, "_white"},
        {"*white", kTech3, "_white"},
        {"$blackimage", kTech3, "_black"},
        {"$black", kTech3, "_black"},
        {"*black", kTech3, "_black"},
        {"$flatimage", kTech3, "_flat"},
        {"$flat", kTech3, "_flat"},
        {"*flat", kTech3, "_flat"},
        {"$default", kQuake3, "_default"},
        {"*default", kQuake3, "_default"},
        {"*identityLight", kQuake3, "_white"},
        {"$whiteCube", kQuake3, "_whiteCubeMap"},
        {"$blackCube", kQuake3, "_blackCubeMap"},
        {"$deluxemap", kQuake3, ""},
        {"$dlight", kQuake3, ""},
        {"*dlight", kQuake3, "$dlight"},
        {"*fog", kQuake3, ""},
        {"*scratch", kQuake3, "_scratch"},
        {"$colorGrade", kQuake3, ""},
    };
    return table;
}

Image image_named(const Token& name, const Parser& parser) {
    const std::string_view stem = name.text.substr(0, name.text.size() - (name.text.ends_with(".tga") ? 4 : 0));
    const auto* row = built_in_images().find(stem, parser.dialect());
    if (row != nullptr && known_in(row->dialects, parser.dialect())) {
        return {ImageFunction::built_in, std::string(row->value.empty() ? row->name : row->value), {}, {}, name.span};
    }
    return {ImageFunction::file, std::string(name.text), {}, {}, name.span};
}

/// The Dark Mod has one reader for the programs of cube maps, and another for all other programs.
void check_kind_of_function(Parser& parser, const Token& name, Dialects known, ImageLayout layout) {
    const bool reads_cube = layout != ImageLayout::flat && !parser.keyword().is("fragmentMap");
    if (parser.dialect().id == DialectId::darkmod && known.has(DialectId::darkmod) &&
        reads_cube != (known == kDarkMod)) {
        parser.engine_rejects(name.span,
                              fmt::format("does not know {} after {}", describe(name), describe(parser.keyword())),
                              "remove the function");
    }
}

Image read_program(Parser& parser, ImageLayout layout, int depth) {
    const Token name = parser.word("an image");
    if (parser.failed()) {
        return built_in_image("_default");
    }
    parser.note_keyword(name, functions().index(), "image function");
    parser.note_keyword(name, built_in_images().index(), "built-in image");
    parser.note_name(name, Role::image);
    const auto* row = functions().find(name.text, parser.dialect());
    const bool called =
        parser.lexer().peek().is('(') && (row != nullptr || name.text.find('/') == std::string_view::npos);
    // A function's name is reserved, even with no arguments after it.
    if (!called && (row == nullptr || !known_in(row->dialects, parser.dialect()))) {
        return image_named(name, parser);
    }
    if (row == nullptr) {
        const auto meant = functions().index().nearest(name.text, parser.dialect());
        parser.fail(rules::kUnknownKeyword, name.span,
                    fmt::format("unknown image function {}{}", describe(name), did_you_mean(meant)));
        parser.suggest(name.span, meant);
        return built_in_image("_default");
    }
    if (depth == kDeepestNesting) {
        parser.fail(rules::kOutOfRange, name.span, fmt::format("image programs nest at most {} deep", kDeepestNesting));
    }
    parser.require_dialect(name, row->dialects);
    check_kind_of_function(parser, name, row->dialects, layout);

    const Signature& signature = row->value;
    Image image{.function = signature.function, .span = name.span};
    for (int i = 0; i < signature.inputs; ++i) {
        parser.expect(i == 0 ? '(' : ',');
        image.inputs.push_back(read_program(parser, layout, depth + 1));
    }
    for (int i = 0; i < signature.numbers; ++i) {
        if (signature.numbers_are_optional && !parser.lexer().peek().is(',')) {
            image.numbers.push_back(1);
        } else {
            parser.expect(',');
            image.numbers.push_back(parser.one_token_number());
        }
    }
    parser.expect(')');
    return image;
}

void place_in_file(Image& image, const Parser& parser) {
    image.span = parser.in_file(image.span);
    for (Image& input : image.inputs) {
        place_in_file(input, parser);
    }
}

}  // namespace

Image read_image(Parser& parser, ImageLayout layout) {
    Image image = read_program(parser, layout, 0);
    if (parser.failed()) {
        return built_in_image("_default");
    }
    place_in_file(image, parser);
    if (References* references = parser.references()) {
        references->image(parser, image, layout);
    }
    return image;
}

Image built_in_image(std::string_view name) {
    return {.function = ImageFunction::built_in, .path = std::string(name)};
}

std::optional<std::string_view> nearest_built_in_image(std::string_view name, const Dialect& dialect) {
    return built_in_images().index().nearest(name, dialect);
}

Dialects dialects_with_built_in_image(std::string_view name) {
    const auto* row = built_in_images().find(name, dialect(DialectId::native));
    return row != nullptr ? row->dialects : Dialects{};
}

std::string to_string(const Image& image) {
    const auto rows = functions().rows();
    const auto row = std::ranges::find(rows, image.function, [](const auto& each) { return each.value.function; });
    if (row == rows.end()) {
        return image.path;
    }
    std::string text(row->name);
    for (const Image& input : image.inputs) {
        text += (&input == image.inputs.data() ? "(" : ", ") + to_string(input);
    }
    for (const float number : image.numbers) {
        text += fmt::format(", {}", number);
    }
    return text + ')';
}

}  // namespace decl
