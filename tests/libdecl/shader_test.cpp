#include <gmock/gmock.h>

#include "libdecl/sample.hpp"

namespace decl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Library library_of_shaders(DialectId id, const std::string& text) {
    Library library(dialect(id));
    library.add(Source("scripts/a.SHADER", text));
    return library;
}

TEST(Shader, SealsByItsSurfaceParametersHoweverItIsDrawn) {
    for (const auto& [body, seals] :
         std::vector<std::pair<std::string, bool>>{{"surfaceparm nodraw", true},
                                                   {"surfaceparm sky", true},
                                                   {"{\nmap a\nblendFunc add\n}", true},
                                                   {"{\nmap a\nalphaFunc GE128\n}", true},
                                                   {"surfaceparm trans\n{\nmap a\nalphaFunc GE128\n}", false},
                                                   {"surfaceparm nonsolid", true},
                                                   {"surfaceparm water", false},
                                                   {"surfaceparm fog", false},
                                                   {"surfaceparm playerclip", false},
                                                   {"surfaceparm detail", false},
                                                   {"surfaceparm alphashadow", false},
                                                   {"nonsense", true},
                                                   {"surfaceparm trans\nnonsense", false}}) {
        for (const DialectId id : {DialectId::quake3, DialectId::native}) {
            EXPECT_EQ(library_of_shaders(id, "t/a-1\n{\n" + body + "\n}\n").material("t/a-1").value.seals(), seals)
                << body;
        }
    }
}

TEST(Shader, MayNameSeveralMapsInOneStage) {
    const Lookup<Material> shader =
        library_of_shaders(DialectId::quake3,
                           "m\n{\n{\ndiffuseMap d\nspecularMap s\nnormalMap n\ntcMod scale 2 2\n}\n}")
            .material("m");

    EXPECT_EQ(rules_of(shader.diagnostics), "");
    std::string images;
    for (const Stage& stage : shader.value.stages) {
        images += stage.texture.image.path;
        EXPECT_EQ(stage.transforms.size(), 1);
    }
    EXPECT_EQ(images, "nds");
}

Lookup<Material> shader_with(const std::string& body) {
    return library_of_shaders(DialectId::quake3, "t/a\n{\n" + body + "\n}\n").material("t/a");
}

TEST(Shader, HasTheWordsOfEveryEngineInTheFamily) {
    for (const char* body : {
             // ioquake3
             "q3gl2_sun 1 1 1 100 30 60 0.5\nq3gl2_tonemap 1 2 3 4 5",
             "{\nstage normalParallaxMap\nmap n\nnormalScale 1 -1\nparallaxDepth 0.05\n}",
             "{\nmap $deluxemap\nspecularScale 1 1 1 0.5\ngloss 0.3\nrgbGen vertexLit\n}",
             "{ map t/b(1).tga blendFunc add }\nnopicmip//note\ncull none//note",
             // Daemon
             "imageMinDimension 64\nfitScreen\nwhen destroyed t/b\nfogGradient expFalloff 5",
             "deformVertexes rotgrow 1 2 3",
             "{\nmap a\nblend GL_ONE GL_ONE\ndepthFade 4\nalphaFunc GTENT\nsClamp\nspecularExponentMin 5\n}",
             // DarkPlaces
             "dp_water 0.1 1 2 3 1 1 1 1 1 1 0\ndpglossexponentmod 4\nsky env/a",
             "{\nanimClampMap 2 a b\nblendFunc addalpha\ntcMod page 4 4 0.1\nrgbGen const 1 0.5 0\n}",
             // Enemy Territory
             "waterFogVars ( 1 1 1 ) 0.2\nsunShader sun\ndistanceCull 1 2 0.5\nnoCompress\nimplicitMap -",
             "{\nlightmap $lightmap\ntcMod swap\ntcGen firerisenv\nalphaGen normalzfade 1 -200 200\n}",
         }) {
        const auto shader = shader_with(body);
        EXPECT_EQ(messages_of(shader.diagnostics), "") << body;
        EXPECT_EQ(shader.status, Status::declared) << body;
    }
}

TEST(Shader, OutlivesALineThatAnEnginePassesOver) {
    for (const auto& [line, rule] : std::vector<std::pair<std::string, std::string>>{
             {"nonsense trans 1", "non-portable-shader"},
             {"surfaceparam trans", "non-portable-shader"},
             {"GLASS_MACRO", "non-portable-shader"},
             {"rgbGen identity", "non-portable-shader"},
             {"cull sideways", "suspicious-value"},
             {"skyParms env/a 512", "suspicious-value"},
             {"deformVertexes wave 100 sin 0", "suspicious-value"},
             {"{\nmap b\nsurfaceparm trans\n}", "non-portable-shader"},
             {"{\nmap b\ntcMod scale 1 2 3\n}", "engine-misreads"},
         }) {
        const auto shader = shader_with(line + "\nsurfaceparm slick\n{\nmap a\n}");
        EXPECT_EQ(rules_of(shader.diagnostics), rule) << line;
        EXPECT_EQ(shader.status, Status::declared) << line;
        EXPECT_TRUE(shader.value.seals() && shader.value.flags.has(MaterialFlag::slick)) << line;
        EXPECT_EQ(shader.value.stages.back().texture.image.path, "a") << line;
    }
}

TEST(Shader, TakesTheEnginesValueForAMalformedArgument) {
    const auto shader = shader_with("{\nmap a\nblendFunc GL_ONCE GL_SRC_ALPHA\ntcMod scale 2,5 3\n}");
    const Stage& stage = shader.value.stages.at(0);

    EXPECT_EQ(stage.blend, (Blend{BlendFactor::one, BlendFactor::source_alpha}));
    EXPECT_EQ(stage.transforms.at(0).s.constant(), 2);
    EXPECT_EQ(stage.transforms.at(0).t.constant(), 3);
    EXPECT_THAT(messages_of(shader.diagnostics), HasSubstr("reads '2,5' as 2"));
    EXPECT_FALSE(shader.diagnostics.has_errors());
}

TEST(Shader, IsDiscardedForAMissingBrace) {
    const auto shader = shader_with("{\nmap a");
    EXPECT_EQ(shader.status, Status::broken);
    EXPECT_THAT(places_of(shader.diagnostics), ElementsAre("2:1 unclosed-brace"));
}

TEST(Shader, MayHaveAnyName) {
    for (const std::string name : {"sound", "particle", "t/a(1)", "t/{fence"}) {
        const Library library = library_of_shaders(DialectId::quake3, name + "\n{\nnopicmip\n}\n");
        EXPECT_EQ(messages_of(check_first(library)), "") << name;
        EXPECT_EQ(library.material(name).status, Status::declared) << name;
    }
}

TEST(Shader, GetsAStageFromAnImplicitMap) {
    EXPECT_EQ(shader_with("implicitMap -").value.stages.back().texture.image.path, "t/a");
    const Material mask = shader_with("implicitMask t/b.tga").value;
    EXPECT_EQ(mask.stages.back().texture.image.path, "t/b.tga");
    EXPECT_EQ(mask.coverage, Coverage::perforated);
    EXPECT_EQ(shader_with("implicitBlend").value.coverage, Coverage::translucent);
}

TEST(Quake3Files, ThatOnlyShareAnExtensionAreOfAnotherFormat) {
    const auto is_other = [](const char* name, const char* text) {
        return is_other_format(Source(name, text), *folder_for_file(name));
    };
    EXPECT_TRUE(is_other("head.skin", "h_head,models/head.tga\ntag_head,\n"));
    EXPECT_TRUE(is_other("entities.def", "/*QUAKED light (0 1 0) {key} */\n"));
    EXPECT_FALSE(is_other("a.skin", "skin a { b c }"));
    EXPECT_FALSE(is_other("a.mtr", "stray"));
}

}  // namespace
}  // namespace decl
