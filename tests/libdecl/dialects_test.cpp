// Where the id Tech 4 engines differ in more than which words they know.

#include <gmock/gmock.h>

#include "libdecl/sample.hpp"

namespace decl {
namespace {

using enum DialectId;
using testing::ElementsAre;
using testing::HasSubstr;

Lookup<Material> material_with(DialectId id, const std::string& body) {
    return library_of(id, "m\n{\n" + body + "\n}\n").material("m");
}

std::string order_of(const std::string& body) {
    std::string images;
    const auto material = material_with(darkmod, body);
    for (const Stage& stage : material.value.stages) {
        images.append(images.empty() ? "" : " ").append(stage.texture.image.path);
    }
    return images;
}

TEST(DarkMod, GroupsLitStagesByRepeatsOrBySeparators) {
    EXPECT_EQ(order_of("{ map u } parallaxMap p diffuseMap d bumpMap b diffuseMap e bumpMap c"), "b d p c e u");
    EXPECT_EQ(order_of("diffuseMap d diffuseMap e interactionSeparator specularMap s bumpMap b"), "_flat d e b s");
    EXPECT_EQ(order_of("bumpMap b"), "b");
}

TEST(DarkMod, KnowsParallaxSettingsOnlyAfterTheBlend) {
    const auto early = material_with(darkmod, "{ map a max 1 blend parallaxMap }");
    EXPECT_EQ(early.status, Status::broken);
    EXPECT_THAT(messages_of(early.diagnostics), HasSubstr("put 'blend parallaxMap' before it"));

    const Stage stage = material_with(darkmod, "{ map a blend parallaxMap LINEARSTEPS 12 }").value.stages.at(1);
    EXPECT_EQ(stage.kind, StageKind::parallax);
    EXPECT_EQ(stage.properties.at(0).keyword, "linearSteps");
    EXPECT_EQ(std::get<float>(stage.properties.at(0).arguments.at(0)), 12);
}

TEST(DarkMod, KeepsCubeFunctionsAndFlatOnesApart) {
    EXPECT_EQ(material_with(darkmod, "{ cubeMap cameraLayout(a) }").status, Status::declared);
    EXPECT_EQ(material_with(darkmod, "{ cubeMap makeAlpha(a) }").status, Status::broken);
    EXPECT_EQ(material_with(darkmod, "{ map cameraLayout(a) }").status, Status::broken);
}

TEST(DarkMod, CapsASoundsVolume) {
    EXPECT_EQ(library_of(darkmod, "sound s { volume 6 }").sound("s").value.volume, 1.5F);
    EXPECT_EQ(library_of(doom3, "sound s { volume 6 }").sound("s").value.volume, 6);
}

TEST(Bfg, KeepsAMaterialWithABadEyeOrStencil) {
    for (const char* body :
         {"stereoEye both", "{\nmap a\nstencil {\nReadMask 1\n}\n}", "{\nmap a\nstencil {\nRef 300\n}\n}"}) {
        const auto material = material_with(bfg, body);
        EXPECT_EQ(material.status, Status::declared) << body;
        EXPECT_EQ(rules_of(material.diagnostics), "suspicious-value") << body;
    }
}

TEST(Bfg, PlaysALeadInAsAnyOtherSample) {
    EXPECT_THAT(library_of(bfg, "sound s { leadin a.wav b.wav }").sound("s").value.samples,
                ElementsAre("a.wav", "b.wav"));
}

TEST(IdTech4, HasNoErrorInADeclarationThatItKeeps) {
    for (const char* text :
         {"skin s { _white _black _flat }", "sound s { volume loud\n}", "m { deform turbulent t 1 2 3 }"}) {
        EXPECT_EQ(rules_of(check_first(library_of(doom3, text))), "engine-misreads") << text;
        EXPECT_TRUE(check_first(library_of(native, text)).has_errors()) << text;
    }
}

TEST(BuiltInImages, BelongToTheEnginesThatMakeThem) {
    for (const auto& [engines, name] : std::vector<std::pair<Flags<DialectId>, std::string>>{
             {{doom3, bfg, darkmod}, "_currentDepth"},
             {{doom3, bfg}, "_accum"},
             {{doom3, darkmod}, "_ambient"},
             {{doom3}, "_ramp"},
             {{bfg}, "_blackDiffuse"},
             {{bfg}, "_currentNormals"},
             {{darkmod}, "_camera9"},
             {{darkmod}, "_whiteCubeMap"},
         }) {
        for (const DialectId id : {native, doom3, bfg, darkmod}) {
            Library library(dialect(id), [](std::string_view) { return std::optional<std::string_view>(); });
            library.add(Source("test", "m { { map " + name + " } }"));
            EXPECT_EQ(rules_of(check_first(library)), id == native || engines.has(id) ? "" : "missing-image")
                << name << " in " << dialect(id).name;
        }
    }
}

}  // namespace
}  // namespace decl
