#include <gtest/gtest.h>

#include "runtime_loader/viewer/desktop.hpp"
#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;

TEST(Window, FliesLooksSwitchesAndReloads) {
    TestMap map = unlit(two_rooms(), {-240, 0, 0}).add(doorway_portal());
    const support::GameFolder folder{{"a.bmap", compile(map)}};
    Desktop desktop(folder, {BSPC_BSPVIEW, "a.bmap", "--view", "lit"});
    desktop.wait_for_map("a.bmap");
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
