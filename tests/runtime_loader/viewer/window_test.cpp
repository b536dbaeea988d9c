#include <gtest/gtest.h>

#include "runtime_loader/viewer/process.hpp"
#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;

/// bspview's window, filling a display of its own.
class Desktop {
public:
    explicit Desktop(const support::GameFolder& folder)
        : folder_(folder),
          server_(folder, {"Xvfb", "-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp", "-noreset"}),
          display_("DISPLAY=:" + server_.wait_for_out("")),
          viewer_(folder, {"env", "-u", "WAYLAND_DISPLAY", display_, BSPC_BSPVIEW, "a.bmap", "--size", "320x240",
                           "--view", "lit"}) {
        viewer_.wait_for_err("loaded a.bmap");
        send({"mousemove", "160", "120"});
    }

    Process& viewer() { return viewer_; }

    void send(std::vector<std::string> input) {
        input.insert(input.begin(), {"env", display_, "xdotool"});
        const support::Outcome outcome = Process(folder_, input).finish();
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    /// The first answer may come before the frame that takes in what was sent last.
    Camera camera() {
        std::string line;
        for (int time = 0; time < 2; ++time) {
            send({"key", "p"});
            line = viewer_.wait_for_out("--camera \"");
        }
        return parse_camera(line.substr(line.find('"') + 1, line.rfind('"') - line.find('"') - 1)).value();
    }

    Rgba middle() {
        send({"key", "F12"});
        const std::string line = viewer_.wait_for_err("saved ");
        const std::string name = line.substr(line.rfind(' ') + 1);
        return formats::read_image(name, folder_.read(name)).faces.at(0).at(160, 120);
    }

private:
    const support::GameFolder& folder_;
    Process server_;
    std::string display_;
    Process viewer_;
};

TEST(Window, FliesLooksSwitchesAndReloads) {
    TestMap map = unlit(two_rooms(), {-240, 0, 0}).add(doorway_portal());
    const support::GameFolder folder{{"a.bmap", compile(map)}};
    Desktop desktop(folder);
    EXPECT_EQ(to_string(desktop.camera()), "-240 0 64 0 0");

    EXPECT_EQ(desktop.middle()[0], 0);
    desktop.send({"key", "f"});
    EXPECT_GT(desktop.middle()[0], 100);
    desktop.send({"key", "o"});
    desktop.viewer().wait_for_err("closed portal 0");
    EXPECT_EQ(desktop.middle()[0], 0);

    desktop.send({"key", "w"});
    const Camera flown = desktop.camera();
    EXPECT_GT(flown.position[0], -240);
    EXPECT_EQ(flown.position[1], 0);

    desktop.send({"key", "Tab"});
    desktop.camera();
    desktop.send({"mousemove_relative", "100", "40"});
    const Camera turned = desktop.camera();
    EXPECT_LT(turned.yaw, 0);
    EXPECT_GT(turned.pitch, 0);

    folder.write("a.bmap", "half of a file");
    desktop.viewer().wait_for_err("keeping the old one");
    folder.write("a.bmap", compile(unlit(TestMap().add_room({-9999, -9999, 0}, {9999, 9999, 99}, "sea"), {0, 0, 8}),
                                   "sea { { map _white color 0, 0, 0.5, 1 } }"));
    desktop.viewer().wait_for_err("loaded a.bmap");
    EXPECT_NEAR(desktop.middle()[2], 128, 1);
    EXPECT_EQ(to_string(desktop.camera()), to_string(turned));

    desktop.send({"key", "Escape", "key", "Escape"});
    EXPECT_EQ(desktop.viewer().finish().status, 0);
}

}  // namespace
}  // namespace bspview::testing
