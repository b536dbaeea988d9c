#include <gmock/gmock.h>

#include "libdecl/sample.hpp"

namespace decl {
namespace {

using enum DialectId;
using testing::ElementsAre;
using testing::HasSubstr;

Library library_with(DialectId id, const std::string& body) {
    return library_of(id,
                      "m\n{\n" + body + "\n}\ntable sinTable { { 0, 1 } }\ntable cosTable { { 1, 0 } }\nparticle p {}");
}

/// A material in which there must be no fault.
Material clean(DialectId id, const std::string& body) {
    const auto lookup = library_with(id, body).material("m");
    EXPECT_EQ(messages_of(lookup.diagnostics), "") << body << " in " << dialect(id).name;
    return lookup.value;
}

std::string derived(const Material& material) {
    return std::string(to_string(material.coverage)) + ' ' + std::to_string(static_cast<int>(material.sort)) +
           (material.solid() ? " solid" : "") + (material.areaportal() ? " areaportal" : "") +
           (material.drawn() ? " drawn" : "") + (material.casts_shadow() ? " shadow" : "") +
           (material.discrete() ? " discrete" : "");
}

std::vector<std::string> images_of(const Material& material) {
    std::vector<std::string> images;
    images.reserve(material.stages.size());
    for (const Stage& stage : material.stages) {
        images.push_back(to_string(stage.texture.image));
    }
    return images;
}

TEST(Material, DerivesWhatTheEngineDerives) {
    struct Case {
        DialectId id;
        const char* body;
        const char* expected;
    };
    for (const auto& [id, body, expected] : std::initializer_list<Case>{
             {doom3, "", "translucent 4 solid"},
             {doom3, "forceOpaque", "opaque 0 solid shadow"},
             {doom3, "areaPortal", "translucent 4 areaportal"},
             {doom3, "playerClip", "translucent 4 solid"},
             {doom3, "nonSolid solid", "translucent 4 solid"},
             {doom3, "solid water", "translucent 4"},
             {doom3, "discrete", "translucent 4 discrete"},
             {doom3, "diffuseMap a", "opaque 0 solid drawn shadow"},
             {doom3, "diffuseMap a twoSided", "opaque 0 solid drawn"},
             {doom3, "diffuseMap a translucent forceShadows", "translucent 4 solid drawn shadow"},
             {doom3, "{ blend add map a }", "translucent 4 solid drawn"},
             {doom3, "{ blend filter map a }", "translucent 4 solid drawn"},
             {doom3, "{ blend GL_SRC_ALPHA, GL_ZERO map a }", "opaque 0 solid drawn shadow"},
             {doom3, "{ map a } { blend add map b }", "opaque 0 solid drawn shadow"},
             {doom3, "{ blend add map a } diffuseMap b", "opaque 0 solid drawn shadow"},
             {doom3, "translucent { map a alphaTest 0.5 }", "perforated 0 solid drawn shadow"},
             {doom3, "{ map a alphaTest 0.5 } translucent", "translucent 4 solid drawn"},
             {doom3, "DECAL_MACRO diffuseMap a", "opaque 2 drawn discrete"},
             {doom3, "polygonOffset\ndiffuseMap a", "opaque 2 solid drawn shadow"},
             {doom3, "mirror", "opaque -3 solid shadow discrete"},
             {doom3, "guiSurf entity2", "translucent 4 solid drawn discrete"},
             {doom3, "deform sprite diffuseMap a", "opaque 0 solid drawn discrete"},
             {doom3, "deform expand 1 diffuseMap a", "opaque 0 solid drawn shadow discrete"},
             {doom3, "sort 12", "translucent 12 solid"},
             {doom3, "{ map _currentRender }", "translucent 100 solid drawn shadow"},
             {doom3, "{ program p\nfragmentMap 0 _currentRender }", "translucent 100 solid drawn shadow"},
             {doom3, "sort portalSky { map _currentRender }", "opaque 1 solid drawn shadow"},
             {bfg, "baseColorMap a", "opaque 0 solid drawn shadow"},
             {bfg, "diffuseMap a twoSided", "opaque 0 solid drawn shadow"},
             {bfg, "diffuseMap a backSided", "opaque 0 solid drawn"},
             {darkmod, "{ blend add map a } parallaxMap b", "opaque 0 solid drawn shadow"},
             {bfg, "directPortal", "opaque -3 solid shadow discrete"},
             {bfg, "areaPortal origin", "translucent 4"},
             {darkmod, "TWOSIDED_DECAL_MACRO diffuseMap a", "translucent 2 drawn discrete"},
             {darkmod, "PARTICLE_MACRO diffuseMap a", "translucent 4 drawn discrete"},
             {darkmod, "GLASS_MACRO diffuseMap a", "translucent 4 solid drawn"},
             {darkmod, "sort afterFog", "translucent 90 solid"},
             {xreal, "twoSided\ndiffuseMap a", "opaque 0 solid drawn shadow"},
             {xreal, "surfaceparm nodraw\nsurfaceparm nonsolid\ndiffuseMap a", "opaque 0 shadow"},
             {xreal, "{\nmap a\nalphaFunc GE128\n}", "perforated 0 solid drawn shadow"},
         }) {
        EXPECT_EQ(derived(clean(id, body)), expected) << body;
    }
}

TEST(Material, AcceptsEachEnginesWordsThereAndInNativeOnly) {
    struct Case {
        Flags<DialectId> engines;
        const char* body;
    };
    const Flags tech4{doom3, bfg, darkmod};
    const Flags all = tech4 | Flags{xreal};
    for (const auto& [engines, body] : std::initializer_list<Case>{
             {all, "qer_editorImage a\ndescription \"b c\"\nrenderBump -size 8 8 a b\nspectrum 2\nmetal ladder"},
             {all, "decalInfo 1 2 ( 1 1 1 1 ) ( 0 0 0 0 )\nfogLight\nlightFalloffImage makeIntensity(a)"},
             {all, "{\nvideoMap loop a.roq\n}\n{\nmirrorRenderMap 256 128\n}\n{\ncameraCubeMap a\n}"},
             {tech4, "deform turbulent sinTable 1 time 2\ndeform particle2 p\nsuppressInSubview"},
             {tech4, "{\ncubeMap a\ntexGen wobbleSky 1 2 3\nrgba 0.5\n}"},
             {{bfg}, "rmaoMap a\nstereoEye left\nlod2\nbumpMap invertGreen(a)"},
             {{bfg}, "{\nguiRenderMap 64 64\nstencil {\nRef 1\nComp Equal\nPass Replace\n}\n}"},
             {{bfg}, "{\nprogram a\nvertexParm2 0 1, 2, 3, 4\npanoramaMap a\n}"},
             {{darkmod}, "diffuseMap a\nfrobstage_diffuse 0.15 ( 0.4 0.4 0.4 )\nfogAlpha 0.5"},
             {{darkmod}, "lightAmbientDiffuse bakeAmbientDiffuse(cameraLayout(a), 2)"},
             {{darkmod}, "{\nvideoMap withAudio a.mp4\n}\n{\nportalRenderMap\n}"},
             {{darkmod}, "parallaxMap a\ninteractionSeparator\ndiffuseMap b"},
             {{darkmod},
              "{\nblend parallaxMap\nmap a\nmin -0.05\nmax parm4\nlinearSteps 12\nrefineSteps 2\nshadowSteps 8\n"
              "shadowSoftness 0.02\ngrazingAngle 0.2\noffsetExternalShadows 1\n}"},
             {{doom3, bfg, xreal}, "{\nmap a\nprivatePolygonOffset 1\n}"},
             {{}, "shadowmapOffset 1"},
             {{}, "{\nrenderTargetMap m 64 64\n}"},
             {{xreal}, "cull none\nskyParms env/a 512 -\nfogParms ( 1 1 1 ) 64\nxmap_lightImage a\nparallax"},
             {{xreal}, "deformVertexes wave 100 sin 0 1 0 2\nglowMap a"},
             {{xreal}, "{\nstage refractionMap\ncubeMap a\nrefractionIndex 1.3\n}"},
             {{xreal}, "{\nanimMap 5 a b\nblendFunc GL_ONE GL_ONE\nrgbGen wave sin 0 1 0 1\ntcMod scroll 1 -1\n}"},
         }) {
        for (const DialectId id : {native, doom3, bfg, darkmod, xreal}) {
            const auto lookup = library_with(id, body).material("m");
            if (id == native || engines.has(id)) {
                EXPECT_EQ(messages_of(lookup.diagnostics), "") << body << " in " << dialect(id).name;
            } else {
                EXPECT_EQ(lookup.status, Status::broken) << body << " in " << dialect(id).name;
                EXPECT_THAT(rules_of(lookup.diagnostics), HasSubstr("wrong-dialect")) << body;
            }
        }
    }
}

TEST(Material, AddsAndOrdersLitStages) {
    EXPECT_THAT(images_of(clean(doom3, "specularMap s diffuseMap d { map u }")), ElementsAre("u", "_flat", "d", "s"));
    EXPECT_THAT(images_of(clean(doom3, "bumpMap b")), ElementsAre("b", "_white"));
    EXPECT_THAT(images_of(clean(doom3, "bumpMap b { cubeMap c texGen reflect }")), ElementsAre("c", "b"));
    EXPECT_THAT(images_of(clean(doom3, "bumpMap b specularMap s diffuseMap d bumpMap c diffuseMap e")),
                ElementsAre("b", "d", "s", "c", "e"));
    EXPECT_EQ(clean(doom3, "twoSided diffuseMap d").cull, Cull::duplicated);
    EXPECT_EQ(clean(doom3, "twoSided { map u }").cull, Cull::two_sided);
}

TEST(Material, KeepsAStagesSettings) {
    const Material material = clean(doom3, R"(
        { map first }
        clamp
        {
            blend GL_DST_ALPHA, GL_ONE
            maskColor nearest inverseVertexColor
            map addnormals(a.tga, heightmap("b-c", 4))
            color 1, 0.5, 0.25, 0
            scale 2, 3
            rotate 0.5
            privatePolygonOffset -2
        })");
    const Stage& stage = material.stages.at(1);

    EXPECT_EQ(material.stages[0].texture.wrap, Wrap::repeat);
    EXPECT_EQ(stage.texture.wrap, Wrap::clamp);
    EXPECT_EQ(stage.texture.filter, Filter::nearest);
    EXPECT_EQ(to_string(stage.texture.image), "addNormals(a.tga, heightmap(b-c, 4))");
    EXPECT_EQ(stage.blend, (Blend{BlendFactor::destination_alpha, BlendFactor::one}));
    EXPECT_EQ(stage.flags, (Flags{StageFlag::mask_red, StageFlag::mask_green, StageFlag::mask_blue}));
    EXPECT_EQ(stage.vertex_color, VertexColor::inverse_modulate);
    EXPECT_EQ(stage.color[2].constant(), 0.25F);
    EXPECT_EQ(stage.transforms.at(0).t.constant(), 3);
    EXPECT_EQ(stage.transforms.at(1).kind, TextureTransform::Kind::rotate);
    EXPECT_EQ(stage.polygon_offset, -2);
}

TEST(Material, FillsOutAProgramsParameters) {
    const Material material =
        clean(doom3, "{\nprogram haze.vfp\nvertexParm 0 5\nvertexParm 3 5, 6\nfragmentMap 1 cubeMap clamp env/a\n}");
    const Program program = material.stages.at(0).program.value();

    EXPECT_EQ(program.fragment, "haze.vfp");
    EXPECT_THAT(program.parameters.at(0).value, testing::Each(Expression(5)));
    EXPECT_THAT(program.parameters.at(1).value,
                ElementsAre(Expression(5), Expression(6), Expression(0), Expression(1)));
    EXPECT_EQ(program.maps.at(0).texture.layout, ImageLayout::cube);
    EXPECT_EQ(program.maps.at(0).texture.image.path, "env/a");
}

TEST(Material, TurnsQuake3WordsIntoExpressions) {
    const Library library = library_with(xreal, "{\nmap a\nrgbGen wave sawtooth 1 2 0.25 0.5\ntcMod scroll 4 0\n}");
    const Stage stage = library.material("m").value.stages.at(0);
    std::vector<float> variables(library.variable_count());
    variables[static_cast<int>(Variable::time)] = 1;

    EXPECT_EQ(value_of(stage.color[1], library, variables), 2.5F);
    EXPECT_EQ(value_of(stage.transforms.at(0).s, library, variables), 4);
}

TEST(Material, IsFoundHoweverItsBracesAndCommentsAreWritten) {
    const Library library = library_of(
        DialectId::doom3, "a{ noShadows }\n// it's \"odd\nb { /* \" **/ noShadows }\nc\n{\nnoShadows }\nd {\n");

    EXPECT_EQ(places_of(check_first(library)), std::vector<std::string>{"7:3 unclosed-brace"});
    for (const char* name : {"a", "b", "c"}) {
        EXPECT_EQ(library.material(name).status, Status::declared) << name;
    }
}

TEST(Material, ThatIsBrokenLosesItsFlagsToo) {
    const auto lookup = library_with(doom3, "areaPortal forceOpaque caulk").material("m");
    EXPECT_EQ(lookup.status, Status::broken);
    EXPECT_EQ(derived(lookup.value), "translucent 4 solid drawn");
    EXPECT_THAT(images_of(lookup.value), ElementsAre("_default"));
}

TEST(Material, ThatIsUndeclaredSealsInNativeButNotInDoom3) {
    const auto lookup = library_of(doom3, "").material("Textures\\Wall.tga");
    EXPECT_EQ(lookup.status, Status::undeclared);
    EXPECT_EQ(derived(lookup.value), "translucent 4 solid drawn");
    EXPECT_THAT(images_of(lookup.value), ElementsAre("textures/wall"));
    EXPECT_EQ(library_of(native, "").material("textures/wall").value.coverage, Coverage::opaque);
}

TEST(Material, ThatIsBuiltInYieldsToTheGames) {
    const Library library = library_of(doom3, "textures/common/caulk { nonSolid }");
    EXPECT_EQ(library.material("textures/editor/visportal").status, Status::built_in);
    EXPECT_TRUE(library.material("textures/editor/visportal").value.areaportal());
    EXPECT_EQ(derived(library.material("textures/common/caulk").value), "translucent 4");
    EXPECT_EQ(library.nearest_name(DeclType::material, "textures/common/nodarw"), "textures/common/nodraw");
}

TEST(Guide, ExpandsItsArgumentsAndReportsFaultsAtTheCall) {
    Library library = library_of(xreal,
                                 "guide good lit( \"wall\", \"rough\" )\n"
                                 "guide short lit( \"wall\" )\n"
                                 "guide misspelt lot( \"wall\", \"rough\" )\n"
                                 "guide bad flagged( \"noShadwos\" )\n");
    library.add(Source("guides",
                       "guide lit(Tex, TexBump)\n{\ndiffuseMap t/Tex_d\nbumpMap t/TexBump\n}\n"
                       "guide flagged(Flag)\n{\nFlag\n}\n"),
                DeclType::guide);
    const Diagnostics faults = check_first(library);

    EXPECT_THAT(images_of(library.material("good").value), ElementsAre("t/rough", "t/wall_d"));
    EXPECT_THAT(places_of(faults), ElementsAre("2:13 syntax", "3:16 unknown-guide", "4:11 unknown-keyword"));
    EXPECT_THAT(messages_of(faults), HasSubstr("did you mean 'noShadows'? (in the guide at guides:6)"));
}

}  // namespace
}  // namespace decl
