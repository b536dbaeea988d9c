#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include <sstream>

#include "bspview/run.hpp"
#include "runtime_loader/viewer/process.hpp"
#include "runtime_loader/viewer/studio.hpp"
#include "support/json.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;
using support::GameFolder;
using support::json_at;
using support::Outcome;
using ::testing::HasSubstr;

Outcome view(const GameFolder& folder, std::vector<std::string> arguments) {
    for (std::string& argument : arguments) {
        if (std::filesystem::path(argument).extension().string().size() >= 4) {
            argument = (folder.path() / argument).string();
        }
    }
    std::ostringstream out;
    std::ostringstream err;
    const int status = run(arguments, out, err);
    return {status, out.str(), err.str()};
}

void expect_one_line(const Outcome& outcome, int status, const std::string& words) {
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr(words));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
}

TEST(Program, WritesAScreenshotAndItsCountsFromThePlayerStart) {
    const TestEntity start{{{"classname", "info_player_start"}, {"angle", "90"}}, Vec3(16, -64, 0)};
    const GameFolder folder{{"a.bmap", compile(one_room().add(start).add(prop({0, 64, 32})))}};
    const Outcome outcome =
        view(folder, {"a.bmap", "--screenshot", "shots/a.png", "--size", "40x30", "--supersample", "2", "--stats"});

    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(json_at(outcome.out, "/camera"), "16 -64 64 90 0");
    EXPECT_EQ(json_at(outcome.out, "/instances"), "1");
    for (const char* count : {"/draw_calls", "/triangles", "/chunks", "/texture_bytes"}) {
        EXPECT_GT(std::stoi(json_at(outcome.out, count)), 0) << count;
    }
    const formats::Image image = formats::read_image("a.png", folder.read("shots/a.png")).faces.at(0);
    EXPECT_EQ(image.width, 40);
    EXPECT_EQ(image.height, 30);
    EXPECT_EQ(json_at(view(folder, {"a.bmap", "--stats", "--size", "8x8", "--camera", "-1 -2 3 -4 5"}).out, "/camera"),
              "-1 -2 3 -4 5");
}

TEST(Program, StartsUnderALowCeilingOrWithNoPlayerStart) {
    const auto start_of = [](const TestMap& map) {
        const loader::World world(bmap::read(compile(map)).map.value());
        const Camera camera = player_start(world);
        EXPECT_EQ(world.locate(camera.position).area, 0);
        return camera.position;
    };

    EXPECT_NEAR(start_of(unlit(TestMap().add_room({-64, -64, 0}, {64, 64, 40}), {0, 0, 8}))[2], 36, 1);
    EXPECT_GT(start_of(one_room())[2], 0);
}

TEST(Program, RefusesABadFileInOneLine) {
    const std::string good = compile(one_room());
    std::string newer = good;
    newer[8] = 99;
    const uLong header_crc = crc32(0, reinterpret_cast<const Bytef*>(newer.data()), 28);
    for (std::size_t byte = 0; byte < 4; ++byte) {
        newer[28 + byte] = static_cast<char>(header_crc >> 8 * byte);
    }
    std::string bad_texel = good;
    bad_texel.back() = static_cast<char>(~bad_texel.back());
    const GameFolder folder{{"empty.bmap", ""},           {"half.bmap", good.substr(0, good.size() / 2)},
                            {"newer.bmap", newer},        {"texel.bmap", bad_texel},
                            {"a.map", one_room().text()}, {"good.bmap", good}};

    for (const char* name : {"absent.bmap", "empty.bmap", "half.bmap", "texel.bmap"}) {
        expect_one_line(view(folder, {name, "--screenshot", "a.png"}), 1, name);
    }
    expect_one_line(view(folder, {"newer.bmap", "--screenshot", "a.png"}), 1, "version 99");
    expect_one_line(view(folder, {"a.map"}), 1, "compile it with bspc");
    expect_one_line(view(folder, {"good.bmap", "--stats", "--pointfile", "absent.lin"}), 1, "absent.lin");
    expect_one_line(view(folder, {"good.bmap", "--size", "8x8", "--screenshot", "a.map/a.png"}), 1, "a.png");
    EXPECT_FALSE(folder.has("a.png"));
}

TEST(Program, RefusesAWrongCommandInOneLine) {
    const GameFolder folder{{"a.bmap", compile(one_room())}};
    const std::vector<std::array<std::string, 3>> cases{
        {"--size", "0x10", "a size such as"},
        {"--size", "10", "a size such as"},
        {"--camera", "1 2", "x y z yaw pitch"},
        {"--camera", "1 2 nan", "x y z yaw pitch"},
        {"--time", "soon", "a number"},
        {"--view", "pretty", "fullbright"},
        {"--close", "0", "there is no portal 0"},
        {"--screnshot", "a", "'--screenshot'"},
        {"--screenshot", "a.bmap", "ends in .png"},
        {"--screenshot", "a.jpg", "ends in .png"},
        {"b.bmap", "--portals", "one .bmap"},
    };
    for (const auto& [option, value, words] : cases) {
        expect_one_line(view(folder, {"a.bmap", "--stats", option, value}), 2, words);
    }
    EXPECT_THAT(view(folder, {"--help"}).out, HasSubstr("--no-cull"));
}

TEST(Program, WritesAScreenshotOverNothingButAPicture) {
    const GameFolder folder{{"a.bmap", compile(one_room())}, {"b.png", compile(one_room())}, {"a.map", "source"}};

    expect_one_line(view(folder, {"a.bmap", "--screenshot", "a.map"}), 2, "ends in .png");
    EXPECT_EQ(folder.read("a.map"), "source");
    expect_one_line(view(folder, {"b.png", "--screenshot", "b.png"}), 2, "would replace");
    EXPECT_EQ(view(folder, {"a.bmap", "--size", "8x8", "--screenshot", "A.PNG"}).status, 0);
}

TEST(Program, ShowsAMapWithNoLightFullbrightUnlessToldOtherwise) {
    const TestMap dark = unlit(one_room(), {0, 0, 8});
    const GameFolder folder{{"dark.bmap", compile(dark)},
                            {"filled.bmap", compile(TestMap(dark).set_world_key("_minlight", "8"))}};
    const auto red = [&] { return formats::read_image("a.png", folder.read("a.png")).faces.at(0).at(4, 4)[0]; };

    expect_one_line(view(folder, {"dark.bmap", "--size", "8x8", "--screenshot", "a.png"}), 0, "has no lights");
    EXPECT_GT(red(), 200);
    EXPECT_EQ(view(folder, {"dark.bmap", "--size", "8x8", "--screenshot", "a.png", "--view", "lit"}).err, "");
    EXPECT_EQ(red(), 0);
    EXPECT_EQ(view(folder, {"dark.bmap", "--size", "8x8", "--stats", "--flashlight"}).err, "");
    EXPECT_EQ(view(folder, {"filled.bmap", "--size", "8x8", "--stats"}).err, "");
}

TEST(Program, ReadsAStreamedLevelOnlyWhenItIsNeeded) {
    const std::string image = png(128, 128, [](auto, auto) { return Rgba{200, 0, 0, 255}; });
    std::string bytes = compile(TestMap().add_room({-64, -64, 0}, {64, 64, 128}, "big").add(light({0, 0, 64})),
                                "big { diffuseMap big }", {{"big.png", image}});
    const bmap::Map map = bmap::read(bytes).map.value();
    const bmap::Texture big = std::ranges::max(map.textures, {}, &bmap::Texture::streamed_levels);
    ASSERT_GT(big.streamed_levels, 0);
    char& texel = bytes.at(bytes.rfind(map.texels) + map.texture_levels[big.levels.first].offset);
    texel = static_cast<char>(~texel);
    const GameFolder folder{{"a.bmap", bytes}};

    EXPECT_NO_THROW(open_map(folder.path() / "a.bmap"));
    expect_one_line(view(folder, {"a.bmap", "--size", "8x8", "--stats"}), 1, "fails its checksum");
}

TEST(Program, SaysInOneLineThatThereIsNoDisplayOrNoDriver) {
    const GameFolder folder{{"a.bmap", compile(one_room())}};

    expect_one_line(Process(folder, {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR",
                                     BSPC_BSPVIEW, "a.bmap"})
                        .finish(),
                    1, "there is no display");
    expect_one_line(
        Process(folder, {"env", "__EGL_VENDOR_LIBRARY_FILENAMES=absent.json", BSPC_BSPVIEW, "a.bmap", "--stats"})
            .finish(),
        1, "there is no OpenGL");
}

TEST(Reloading, LeavesFullbrightOnceTheMapHasALight) {
    const GameFolder folder{{"a.bmap", compile(unlit(one_room(), {0, 0, 8}))}};
    const OffscreenContext context;
    const Options options{.map = folder.path() / "a.bmap"};
    Viewer viewer(options, open_map(options.map));
    EXPECT_EQ(viewer.settings.shading, renderer::Shading::fullbright);

    folder.write("a.bmap", compile(one_room()));
    EXPECT_FALSE(viewer.reload_changed().at(0).is_error);
    EXPECT_EQ(viewer.settings.shading, renderer::Shading::lit);
}

TEST(Reloading, TakesChangedShadersAndKeepsTheOldOnesIfTheyAreBroken) {
    const GameFolder shaders;
    for (const auto& file :
         std::filesystem::directory_iterator(BSPC_SOURCE_FOLDER "/runtime_loader/renderer/shaders")) {
        std::filesystem::copy_file(file, shaders.path() / file.path().filename());
    }
    Studio studio(compile(one_room()), {"--shaders", shaders.path().string()});
    constexpr Rgba kYellow{255, 255, 0, 255};

    shaders.write("tone_map.frag", "out vec4 color; void main() { color = vec4(1, 1, 0, 1); }");
    EXPECT_FALSE(studio.viewer.reload_changed().at(0).is_error);
    EXPECT_EQ(studio.shoot({{0, 0, 64}}).middle(), kYellow);

    shaders.write("tone_map.frag", "void main() { nonsense }");
    EXPECT_THAT(studio.viewer.reload_changed().at(0).text, HasSubstr("tone_map.frag"));
    EXPECT_EQ(studio.shoot({{0, 0, 64}}).middle(), kYellow);

    studio.folder.write("a.bmap", compile(two_rooms()));
    EXPECT_FALSE(studio.viewer.reload_changed().at(0).is_error);
    EXPECT_EQ(studio.shoot({{0, 0, 64}}).middle(), kYellow);
}

}  // namespace
}  // namespace bspview::testing
