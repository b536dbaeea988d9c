#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;
using ::testing::HasSubstr;

// Looking east, through the doorway of two_rooms().
constexpr Camera kViewCamera{{-200, 0, 64}};

TestMap rooms() {
    return unlit(two_rooms(), {-128, 0, 8}).add(doorway_portal());
}

bool is_drawn(const Rgba& pixel) {
    return pixel[0] + pixel[1] + pixel[2] > 0;
}

bool is_green(const Rgba& pixel) {
    return pixel[1] > 200 && pixel[0] < 100;
}

bool is_red(const Rgba& pixel) {
    return pixel[0] > 200 && pixel[1] < 100;
}

TEST(Views, ColourEachArea) {
    const Picture picture = Studio(compile(rooms()), {"--view", "area"}).shoot({{-250, 0, 64}});

    EXPECT_EQ(picture.at({-140, 50, 0}), picture.at({-30, -50, 0}));
    EXPECT_NE(picture.at({-30, 0, 0}), picture.at({100, 0, 0}));
}

TEST(Views, ColourEachChunk) {
    Studio studio(compile(tiled_hall(16, 64).set_world_key("chunk_size", "512")), {"--view", "chunk"});
    const Picture picture = studio.shoot({{512, 512, 1000}, 0, 90});
    std::set<std::pair<int, Rgba>> pairs;
    std::set<int> chunks;
    std::set<Rgba> colors;
    for (const double x : {96, 160, 864, 928}) {
        for (const double y : {96, 160, 864, 928}) {
            const int chunk = studio.viewer.world().locate({x, y, 1}).chunk;
            chunks.insert(chunk);
            colors.insert(picture.at({x, y, 0}));
            pairs.emplace(chunk, picture.at({x, y, 0}));
        }
    }

    EXPECT_GT(chunks.size(), 1);
    EXPECT_EQ(colors.size(), chunks.size());
    EXPECT_EQ(pairs.size(), chunks.size());
}

TEST(Views, ColourLevelsOfDetailAndMipLevelsAsTheEyeMoves) {
    TestMap map = tiled_hall(16, 1024).add(prop({64, 128, 0}, {{"object", "post"}}));
    Studio studio(
        compile(map, "noisy { diffuseMap noise }",
                {{"noise.png",
                  png(256, 256, [](auto x, auto y) { return Rgba{static_cast<std::uint8_t>(x * y), 0, 0, 255}; })},
                 {"post.obj", "v 0 64 0\nv 0 -64 0\nv 0 0 128\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl noisy\nf 2/1 1/2 3/3\n"},
                 {"far.obj", "v 0 64 0\nv 0 -64 0\nv 0 0 127\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl noisy\nf 2/1 1/2 3/3\n"},
                 {"def/post.object", "post { model post.obj  lod 512 model far.obj }"}}),
        {"--fov", "2"});
    const Camera near{{128, 128, 48}, 180};
    const Camera far{{16000, 128, 48}, 180};
    for (const renderer::Shading shading : {renderer::Shading::lod, renderer::Shading::mip}) {
        studio.viewer.settings.shading = shading;
        const Picture from_near = studio.shoot(near);
        const Picture from_far = studio.shoot(far);

        EXPECT_GT(from_near.middle()[0], 2 * from_near.middle()[1]);
        EXPECT_NE(from_far.middle(), from_near.middle());
        EXPECT_GT(from_near.statistics.texture_bytes, from_far.statistics.texture_bytes + std::size_t{256} * 256 / 2);
    }
    studio.viewer.settings.shading = renderer::Shading::fullbright;
    const Picture first = studio.shoot(near);
    EXPECT_GT(studio.shoot(far).middle()[0], 60);
    EXPECT_EQ(studio.shoot(near).differences(first), 0);
}

TEST(Views, OutlineTrianglesPortalsAndShapes) {
    Studio studio(compile(rooms().add(prop({-100, 30, 30}))));
    Settings& settings = studio.viewer.settings;
    EXPECT_EQ(studio.shoot(kViewCamera).count(is_drawn), 0);

    settings = {.shows_wireframe = true};
    EXPECT_THAT(studio.shoot(kViewCamera).count(is_drawn), ::testing::AllOf(::testing::Gt(300), ::testing::Lt(2500)));

    settings = {.shows_shapes = true};
    EXPECT_GT(studio.shoot(kViewCamera).count([](const Rgba& pixel) { return pixel[0] > 200 && pixel[1] > 200; }), 30);

    settings = {.shows_portals = true};
    EXPECT_GT(studio.shoot(kViewCamera).count(is_green), 60);
    studio.viewer.world().set_open(0, false);
    EXPECT_GT(studio.shoot(kViewCamera).count(is_red), 100);
}

TEST(Views, DrawOnlyWhatAFrozenCameraSees) {
    Studio studio(compile(rooms().add(prop({200, 0, 0}))), {"--view", "fullbright", "--freeze", "-128 0 64 180 0"});
    const Camera in_east_room{{100, 0, 64}};
    EXPECT_EQ(studio.shoot(in_east_room).count(is_drawn), 0);

    studio.viewer.settings = {.shading = renderer::Shading::lod};
    const Picture live = studio.shoot(in_east_room);
    studio.viewer.settings.frozen = kViewCamera;
    const Picture frozen = studio.shoot(in_east_room);

    EXPECT_EQ(frozen.at({192, 0, 16}), live.at({192, 0, 16}));
    EXPECT_NE(frozen.at({192, 0, 16}), frozen.at({272, 0, 64}));
}

TEST(Picking, NamesTheMaterialTheEntityAndThePortal) {
    Studio studio(compile(rooms().add(prop({128, 0, 48}, {{"name", "ark"}})).add(prop({-100, 0, 0}))));
    studio.viewer.camera = kViewCamera;
    const Pick through = studio.viewer.pick(kSize, 0, 0);
    const Pick aside = studio.viewer.pick(kSize, 0.5, -0.9);

    EXPECT_EQ(through.material, "crate");
    EXPECT_EQ(through.entity, "2 func_static ark");
    EXPECT_EQ(through.portal, 0);
    EXPECT_EQ(aside.material, "floor");
    EXPECT_EQ(aside.entity, "0 worldspawn");
    EXPECT_EQ(aside.portal, std::nullopt);
    EXPECT_EQ(studio.viewer.pick(kSize, 0, -0.75).entity, "3 crate.obj");
}

TEST(Reloading, KeepsTheCameraAndClosedPortalsAndSurvivesABrokenFile) {
    Studio studio(compile(rooms()), {"--close", "0"});
    const std::string lit = compile(rooms().add(light({-128, 0, 64})));
    const Picture before = studio.shoot(kViewCamera);
    EXPECT_TRUE(studio.viewer.reload_changed().empty());

    studio.folder.write("a.bmap", lit.substr(0, lit.size() / 2));
    const std::vector<Message> broken = studio.viewer.reload_changed();
    ASSERT_EQ(broken.size(), 1);
    EXPECT_TRUE(broken[0].is_error);
    EXPECT_EQ(studio.shoot(kViewCamera).differences(before), 0);

    studio.folder.write("a.bmap", lit);
    EXPECT_FALSE(studio.viewer.reload_changed().at(0).is_error);
    EXPECT_EQ(studio.viewer.camera.position, kViewCamera.position);
    EXPECT_FALSE(studio.viewer.world().is_open(0));
    EXPECT_GT(studio.shoot(kViewCamera).count(is_drawn), 1000);
}

TEST(Reloading, ShowsAPointfileForAsLongAsItExists) {
    Studio studio(compile(rooms()));
    studio.folder.write("a.lin", "-100 40 64\r\n-100 -40 64\r\n\r\n");
    studio.viewer.reload_changed();
    EXPECT_GT(studio.shoot(kViewCamera).count(is_red), 40);

    studio.folder.write("a.lin", "1 2 3\n4 5\n");
    EXPECT_THAT(studio.viewer.reload_changed().at(0).text, HasSubstr("a.lin:2: expected the three coordinates"));

    std::filesystem::remove(studio.folder.path() / "a.lin");
    studio.viewer.reload_changed();
    EXPECT_EQ(studio.shoot(kViewCamera).count(is_drawn), 0);
}

}  // namespace
}  // namespace bspview::testing
