#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Ge;
using ::testing::Le;

auto is_near(int red, int green, int blue) {
    const auto near = [](int value) { return AllOf(Ge(value - 4), Le(value + 4)); };
    return ElementsAre(near(red), near(green), near(blue), 255);
}

// A card 64 units square stands at x = 64, before a grey wall, and faces the camera.
constexpr Camera kCamera{{0, 0, 64}};
constexpr bmap::Point kTopLeft{64, 16, 80};
constexpr bmap::Point kTopRight{64, -16, 80};
constexpr bmap::Point kBottomLeft{64, 16, 48};
constexpr bmap::Point kBottomRight{64, -16, 48};

/// Its vertices are black at the left and white at the right.
std::string card_model(const std::string& material) {
    return "v 0 32 -32 0 0 0\nv 0 -32 -32 1 1 1\nv 0 -32 32 1 1 1\nv 0 32 32 0 0 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 "
           "1\nusemtl " +
           material + "\nf 1/1 2/2 3/3 4/4\n";
}

/// Red and green over blue and a clear grey.
std::string quarters() {
    return png(16, 16, [](auto x, auto y) {
        return std::array<Rgba, 4>{
            {{160, 0, 0, 255}, {0, 160, 0, 255}, {0, 0, 160, 255}, {64, 64, 64, 0}}}[y / 8 * 2 + x / 8];
    });
}

TestMap grey_room() {
    return unlit(TestMap().add_room({-128, -128, 0}, {128, 128, 128}, "grey"), {0, 0, 8});
}

TestEntity card(Keys keys = {}, const Vec3& origin = {64, 0, 64}) {
    keys.insert(keys.begin(), {"model", "card.obj"});
    return prop(origin, keys);
}

std::string with_card(const std::string& body, const TestMap& map = grey_room().add(card()),
                      support::Files files = {}) {
    files.insert(files.end(), {{"card.obj", card_model("card")}, {"quarters.png", quarters()}});
    return compile(map, "grey { { map _white rgb 0.5 } } card { " + body + " }", files);
}

Picture shoot_card(const std::string& body, double time = 0) {
    return Studio(with_card(body), {"--time", std::to_string(time)}).shoot(kCamera);
}

TEST(Materials, ShowAnImageUprightAndInItsOwnColours) {
    const Picture picture = shoot_card("{ map quarters }");

    EXPECT_THAT(picture.at(kTopLeft), is_near(160, 0, 0));
    EXPECT_THAT(picture.at(kTopRight), is_near(0, 160, 0));
    EXPECT_THAT(picture.at(kBottomLeft), is_near(0, 0, 160));
}

TEST(Materials, ScrollWithTime) {
    const std::string body = "{ map quarters scroll time * 0.5, 0 }";

    EXPECT_THAT(shoot_card(body, 0).at(kTopLeft), is_near(160, 0, 0));
    EXPECT_THAT(shoot_card(body, 1).at(kTopLeft), is_near(0, 160, 0));
}

TEST(Materials, TransformCoordinatesByTheLastWrittenFirst) {
    EXPECT_THAT(shoot_card("{ map quarters rotate 0.25 }").at(kTopLeft), is_near(0, 160, 0));
    EXPECT_THAT(shoot_card("{ map quarters scale 0.5, 1 translate 1, 0 }").at(kTopLeft), is_near(0, 160, 0));
    EXPECT_THAT(shoot_card("{ map quarters centerScale 1, -1 }").at(kTopLeft), is_near(0, 0, 160));
    EXPECT_THAT(shoot_card("{ map quarters shear -2, 0 }").at(kTopLeft), is_near(0, 160, 0));
}

TEST(Materials, SwitchStagesByTheirConditions) {
    const std::string body =
        "{ if time < 1 map _white color 0.5, 0, 0, 1 } { if time >= 1 map _white color 0, 0.5, 0, 1 }";

    EXPECT_THAT(shoot_card(body, 0).middle(), is_near(128, 0, 0));
    EXPECT_THAT(shoot_card(body, 2).middle(), is_near(0, 128, 0));
}

TEST(Materials, BlendWithWhatIsBehind) {
    const auto over_grey = [](const std::string& blend, const std::string& color) {
        return shoot_card("{ blend " + blend + " map _white color " + color + " }").middle();
    };

    EXPECT_THAT(over_grey("add", "0.5, 0, 0, 1"), is_near(175, 128, 128));
    EXPECT_THAT(over_grey("filter", "0.5, 1, 0, 1"), is_near(61, 128, 0));
    EXPECT_THAT(over_grey("blend", "0, 0, 0, 0.5"), is_near(92, 92, 92));
    EXPECT_THAT(over_grey("gl_dst_color, gl_src_color", "0.5, 0.25, 0.5, 1"), is_near(128, 61, 128));
    EXPECT_THAT(over_grey("gl_zero, gl_one_minus_src_color", "0.5, 0, 1, 1"), is_near(61, 128, 0));
}

TEST(Materials, MaskAStageByTheAlphaThatAnotherLeft) {
    const Picture picture = shoot_card(
        "translucent { maskColor map quarters } { blend gl_dst_alpha, gl_one map _white color 0.5, 0, 0, 1 }");

    EXPECT_THAT(picture.at(kTopLeft), is_near(175, 128, 128));
    EXPECT_THAT(picture.at(kBottomRight), is_near(128, 128, 128));
}

TEST(Materials, HaveHolesWhereTheAlphaTestFails) {
    const Picture picture =
        Studio(with_card("{ blend diffuseMap map quarters alphaTest 0.5 }"), {"--view", "fullbright"}).shoot(kCamera);

    EXPECT_THAT(picture.at(kTopLeft), is_near(160, 0, 0));
    EXPECT_THAT(picture.at(kBottomRight), is_near(128, 128, 128));
}

TEST(Materials, AreDrawnInTheOrderOfTheirSort) {
    const auto on_top = [](const std::string& red_sort) {
        const TestMap map =
            grey_room().add(box({64, -32, 32}, {65, 32, 96}, "a")).add(box({32, -32, 32}, {33, 32, 96}, "b"));
        return Studio(compile(map, "grey { { map _white } } a { sort " + red_sort +
                                       " { blend blend map _white color 0.5, 0, 0, 1 } }"
                                       "b { { blend blend map _white color 0, 0.5, 0, 1 } }"))
            .shoot(kCamera)
            .middle();
    };

    EXPECT_THAT(on_top("far"), is_near(0, 128, 0));
    EXPECT_THAT(on_top("close"), is_near(128, 0, 0));
}

TEST(Materials, ShowTheSidesThatTheyNameAlsoWhenMirrored) {
    const auto sides = [](const std::string& keyword, const Keys& keys = {}) {
        Studio studio(with_card(keyword + " diffuseMap _white", grey_room().add(card(keys))), {"--flashlight"});
        return std::string(studio.shoot(kCamera).middle()[0] > 200 ? "front" : "") +
               (studio.shoot({{120, 0, 64}, 180}).middle()[0] > 200 ? "back" : "");
    };

    EXPECT_EQ(sides(""), "front");
    EXPECT_EQ(sides("", {{"rotation", "1 0 0 0 -1 0 0 0 1"}}), "front");
    EXPECT_EQ(sides("backSided"), "back");
    EXPECT_EQ(sides("twoSided"), "frontback");
}

TEST(Materials, LieOnAWallWithPolygonOffset) {
    Studio studio(with_card("polygonOffset { blend filter map _black }", grey_room().add(card({}, {128.01, 0, 64}))));
    const Picture picture = studio.shoot({{20, 70, 100}, -30, 15});

    for (const double y : {-24, 0, 24}) {
        EXPECT_EQ(picture.brightness({128, y, 64 + y}), 0);
    }
}

TEST(Materials, MixLayersByVertexColour) {
    const std::string body =
        R"({ blend bumpMap map _flat } { blend diffuseMap map _white color 0.7, 0, 0, 1 vertexColor }
                                { blend bumpMap map _flat } { blend diffuseMap map _white color 0, 0.7, 0, 1 inverseVertexColor })";
    const Picture picture = Studio(with_card(body), {"--view", "fullbright"}).shoot(kCamera);

    EXPECT_THAT(picture.at(kTopLeft), is_near(94, 157, 0));
    EXPECT_THAT(picture.at(kTopRight), is_near(157, 94, 0));
}

TEST(Materials, ReadEachInstancesParameters) {
    const TestMap map =
        grey_room().add(card({{"_color", "0.5 0 0"}}, {64, 33, 64})).add(card({{"_color", "0 0.5 0"}}, {64, -33, 64}));
    const Picture picture = Studio(with_card("{ map _white colored }", map)).shoot(kCamera);

    EXPECT_THAT(picture.at(kTopLeft), is_near(128, 0, 0));
    EXPECT_THAT(picture.at(kTopRight), is_near(0, 128, 0));
}

TEST(Materials, AreBrighterWhereTheNormalMapLeansToTheLightUpToItsDistance) {
    // Each quarter leans toward its own corner: red is to the right, and green is down.
    const std::string normals = png(16, 16, [](auto x, auto y) {
        return Rgba{static_cast<std::uint8_t>(x < 8 ? 64 : 192), static_cast<std::uint8_t>(y < 8 ? 64 : 192), 218, 255};
    });
    const TestMap map =
        grey_room()
            .add(prop({64, 0, 64}, {{"object", "card"}}))
            .add(light({0, 0, 64}, {{"parallel", "1"}, {"noshadows", "1"}, {"light_center", "-2 1 1"}}));
    Studio studio(
        with_card("bumpMap normals diffuseMap _white", map,
                  {{"normals.png", normals}, {"def/card.object", "card { model card.obj normalMapDistance 100 }"}}));
    const Picture near = studio.shoot(kCamera);
    const Picture far = studio.shoot({{-64, 0, 64}});

    EXPECT_GT(near.brightness(kTopLeft), near.brightness(kTopRight) + 20);
    EXPECT_NEAR(near.brightness(kTopRight), near.brightness(kBottomLeft), 3);
    EXPECT_GT(near.brightness(kBottomLeft), near.brightness(kBottomRight) + 20);
    EXPECT_EQ(far.at(kTopLeft), far.at(kBottomRight));
}

TEST(Materials, ShineWhereTheyMirrorALight) {
    const auto shoot = [](const char* no_specular) {
        const TestMap map = grey_room().add(card()).add(light({0, 32, 96}, {{"nospecular", no_specular}}));
        return Studio(with_card("diffuseMap _black specularMap _white", map)).shoot(kCamera);
    };
    const Picture picture = shoot("0");

    EXPECT_GT(picture.brightness(kTopLeft), 200);
    EXPECT_LT(picture.brightness(kBottomRight), 60);
    EXPECT_EQ(shoot("1").brightness(kTopLeft), 0);
}

TEST(Materials, ShowASkyboxByDirectionAlone) {
    support::Files faces;
    for (const char* side : {"forward", "back", "left", "right", "up", "down"}) {
        const auto blue = static_cast<std::uint8_t>(32 * faces.size());
        faces.emplace_back(std::string("sky_") + side + ".png", png(16, 16, [&](auto, auto y) {
                               return Rgba{static_cast<std::uint8_t>(y < 8 ? 160 : 0), 0, blue, 255};
                           }));
    }
    // A player start would have only sky under it.
    const TestMap room = TestMap()
                             .add_room({-128, -128, 0}, {128, 128, 128}, "grey")
                             .add(TestEntity{{{"classname", "info_null"}}, Vec3(0, 0, 8)});
    Studio studio(compile(room, "grey { { cameraCubeMap sky texGen skybox } }", faces));

    EXPECT_THAT(studio.shoot({{0, 0, 64}, 0, -20}).middle(), is_near(160, 0, 0));
    EXPECT_THAT(studio.shoot({{0, 0, 64}, 90, 20}).middle(), is_near(0, 0, 64));
    EXPECT_THAT(studio.shoot({{100, 100, 10}, 90, 20}).middle(), is_near(0, 0, 64));
}

/// The card, with a Quake 3 shader.
Picture shoot_shader(const std::string& body, const TestMap& map = grey_room().add(card())) {
    const support::Files files{{"card.obj", card_model("card")},
                               {"quarters.png", quarters()},
                               {"red.png", png(4, 4, [](auto, auto) { return Rgba{160, 0, 0, 255}; })},
                               {"clear.png", png(4, 4, [](auto, auto) { return Rgba{64, 64, 64, 0}; })},
                               {"scripts/a.shader", "card\n{\n" + body + "\n}\n"}};
    return Studio(compile(map, "grey { { map _white rgb 0.5 } }", files)).shoot(kCamera);
}

TEST(Materials, PutAQuakeSkysCloudsOnThePlainSkyAndNotOnWhatIsBehind) {
    const Rgba plain = shoot_shader("surfaceparm sky\n{\nmap _currentRender\n}\nsort sky").middle();
    ASSERT_GT(plain[2], plain[0] + 32);
    for (const std::string sky : {"surfaceparm sky", "skyparms - 512 -"}) {
        const Picture added = shoot_shader(sky + "\n{\nmap red\nblendFunc add\n}");
        EXPECT_GT(added.at(kTopLeft)[0], plain[0] + 32) << sky;
        EXPECT_NEAR(added.at(kTopLeft)[2], plain[2], 4) << sky;
        EXPECT_EQ(shoot_shader(sky + "\n{\nmap clear\nalphaFunc GE128\n}").at(kBottomRight), plain) << sky;
    }
}

TEST(Materials, LightAnImageThatALightmapMultipliesLikeADiffuseStage) {
    const TestMap lit = grey_room().add(card()).add(light({0, 0, 64}, {{"_color", "0.3 0.3 0.3"}}));
    // Its second stage changes nothing, but makes this too a map that blends as Quake 3 does.
    const Picture diffuse =
        shoot_shader("{\ndiffuseMap quarters\n}\n{\nmap $lightmap\nblendFunc GL_ZERO GL_ONE\n}", lit);
    ASSERT_GT(diffuse.brightness(kTopLeft), 32);
    for (const char* body : {"{\nmap $lightmap\n}\n{\nmap quarters\nblendFunc filter\n}",
                             "{\nmap quarters\n}\n{\nmap $lightmap\n}", "{\nmap $lightmap\n}\n{\nmap quarters\n}",
                             "{\nmap quarters\n}\n{\nmap $lightmap\nblendFunc GL_ZERO GL_SRC_COLOR\n}"}) {
        EXPECT_EQ(shoot_shader(body, lit).differences(diffuse), 0) << body;
        EXPECT_EQ(shoot_shader(body).brightness(kTopLeft), 0) << body;
    }
}

TEST(Materials, ThatCannotBeDrawnLeaveNoHoleAndHideNothing) {
    const auto shoot = [](const std::string& body) {
        return Studio(with_card(body), {"--view", "fullbright"}).shoot(kCamera).middle();
    };

    EXPECT_THAT(shoot("{ mirrorRenderMap 64 64 }"), is_near(89, 89, 93));
    EXPECT_THAT(shoot("{ blend diffuseMap map _currentDepth }"), is_near(89, 89, 93));
    EXPECT_THAT(shoot("{ map _white color 0.5, 0, 0, 1 } { program haze.vfp fragmentMap 0 _white }"),
                is_near(128, 0, 0));
    EXPECT_THAT(shoot("translucent { program haze.vfp fragmentMap 0 _currentRender }"), is_near(128, 128, 128));
    EXPECT_THAT(shoot("deform flare 8 { blend add map _white }"), is_near(128, 128, 128));
}

}  // namespace
}  // namespace bspview::testing
