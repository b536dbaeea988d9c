#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

#include "bspc/pipeline/sample_game.hpp"
#include "cli/run.hpp"

namespace bspc::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

/// Runs `bspc --watch` on a thread.
class Watch : public ::testing::Test {
protected:
    const GameFolder game{sample_files()};
    const GameFolder baked;

    void start(const std::string& operand) {
        thread_ = std::thread([this, operand] {
            std::istringstream in;
            std::ofstream log(baked.path() / "log", std::ios::binary);
            const std::vector<std::string> arguments{
                (game.path() / operand).string(), "--watch", "--out-dir=" + baked.path().string(),
                "--report=" + (baked.path() / "r.json").string(), "--cache-dir=" + baked.path().string()};
            status_ = cli::run(arguments, {in, log, log});
        });
        ASSERT_TRUE(eventually([&] { return baked.has("r.json"); }));
    }

    /// Returns all that it printed.
    std::string stop() {
        if (thread_.joinable()) {
            std::raise(SIGINT);
            thread_.join();
            EXPECT_EQ(status_, 0);
        }
        return baked.read("log");
    }

    void TearDown() override { stop(); }

    static bool eventually(const auto& holds) {
        for (int tries = 0; tries < 6000 && !holds(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        return holds();
    }

    /// Whether the watch's output becomes what a cold compile now gives.
    [[nodiscard]] bool catches_up(const std::string& stem = "a") const {
        const GameFolder cold;
        // GameFolder::run() would change the current folder under the watch.
        const std::vector<std::string> arguments{(game.path() / "maps" / stem).string(), "--no-cache", "-o",
                                                 (cold.path() / "a.bmap").string()};
        std::stringstream text;
        EXPECT_EQ(cli::run(arguments, {text, text, text}), 0) << text.str();
        const std::string name = "maps/" + stem + ".bmap";
        return eventually([&] { return baked.has(name) && baked.read(name) == cold.read("a.bmap"); });
    }

private:
    std::thread thread_;
    int status_ = -1;
};

TEST_F(Watch, FollowsSavesByRenameAndInPiecesAndGoesOnAfterAnError) {
    start("maps/a.map");
    game.write("textures/wall.png", plain_image(1));
    EXPECT_TRUE(catches_up());

    const std::string text = SampleMap{.prop_x = -50}.text();
    std::ofstream file(game.path() / "maps/a.map");
    file << text.substr(0, 300) << std::flush;
    EXPECT_TRUE(eventually([&] { return baked.read("log").find("[map-syntax]") != std::string::npos; }));
    EXPECT_EQ(json_at(baked.read("r.json"), "/succeeded"), "false");
    file << text.substr(300) << std::flush;
    EXPECT_TRUE(catches_up());

    game.write("bspc.cfg", "raw-textures = on");
    EXPECT_TRUE(catches_up());
}

TEST_F(Watch, NoticesAFileThatWasLackingEvenInANewFolder) {
    game.write("materials/0.mtr", "wall { diffusemap art/new/wall }");
    start("maps/a.map");
    game.write("art/new/wall.png", plain_image(1));
    EXPECT_TRUE(catches_up());
}

TEST_F(Watch, TakesUpANewMapAndLeavesTheOthersAlone) {
    start("maps");
    const auto written = fs::last_write_time(baked.path() / "maps/a.bmap");
    game.write("textures/unused_image.png", plain_image(1));
    game.write("maps/b.map", SampleMap().text());

    EXPECT_TRUE(catches_up("b"));
    EXPECT_THAT(stop(), HasSubstr("3 maps: 1 compiled, 2 up to date"));
    EXPECT_TRUE(fs::last_write_time(baked.path() / "maps/a.bmap") == written);
}

TEST_F(Watch, ShowsAChangeWithoutLightAndThenBakesIt) {
    game.write("bspc.cfg", "light = fast");
    start("maps/a.map");
    EXPECT_TRUE(catches_up());
    game.write("maps/a.map", SampleMap{.prop_x = -50}.text());
    EXPECT_TRUE(catches_up());
    EXPECT_THAT(stop(), HasSubstr("no baked light yet"));
}

TEST_F(Watch, DoesNotRepeatItsWarningsAfterTheBake) {
    std::string map = SampleMap{}.text();
    game.write("maps/a.map", map.insert(map.find("\"classname\""), "\"lightmap_texel\" \"0\"\n"));
    game.write("bspc.cfg", "light = fast");
    start("maps/a.map");
    EXPECT_TRUE(catches_up());
    const std::string printed = stop();
    ASSERT_THAT(printed, HasSubstr("[invalid-key]"));
    EXPECT_EQ(printed.find("[invalid-key]"), printed.rfind("[invalid-key]"));
}

TEST_F(Watch, SaysWhenTheBaseGameIsLacking) {
    start("maps/a.map");
    game.write("darkmod.txt", "");
    EXPECT_TRUE(eventually([&] { return json_at(baked.read("r.json"), "/succeeded") == "false"; }));
    EXPECT_THAT(stop(), HasSubstr("[no-base-game]"));
}

}  // namespace
}  // namespace bspc::testing
