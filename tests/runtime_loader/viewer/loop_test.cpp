// `bspc view`, with the real programs.

#include <gmock/gmock.h>

#include <csignal>
#include <numbers>
#include <thread>

#include "bspview/fault_tour.hpp"
#include "cli/viewer_news.hpp"
#include "platform/system.hpp"
#include "runtime_loader/viewer/desktop.hpp"

namespace bspview::testing {
namespace {

using ::testing::HasSubstr;

/// One room, whose east wall has a hole of 16 units a side at (136, 0, 64) unless it is sealed.
std::string room_text(bool is_sealed) {
    TestMap map = bspc::testing::one_room();
    std::erase_if(map.brushes(), [](const bspc::testing::TestBrush& brush) {
        return std::ranges::none_of(brush, [](const auto& side) { return side.plane.distance({136, 0, 64}) > 0; });
    });
    map.add(bspc::testing::box({128, -144, -16}, {144, -8, 144}))
        .add(bspc::testing::box({128, 8, -16}, {144, 144, 144}));
    map.add(bspc::testing::box({128, -8, -16}, {144, 8, 56}))
        .add(bspc::testing::box({128, -8, is_sealed ? 56.0 : 72.0}, {144, 8, 144}));
    return map.text();
}

support::Files game_with(const std::string& map) {
    return {{"materials/a.mtr", "wall { diffuseMap _white }\nfloor { diffuseMap _white }"},
            {"maps/a.map", map},
            {"tmp/.keep", ""}};
}

/// Its drafts and its cache stay in the game folder.
std::vector<std::string> view_command(const std::vector<std::string>& viewer_options = {}) {
    std::vector<std::string> command{
        "env", platform::kIsWindows ? "TMP=tmp" : "TMPDIR=tmp", BSPC_BSPC, "view", "maps/a.map", "--no-cache", "--"};
    command.insert(command.end(), viewer_options.begin(), viewer_options.end());
    return command;
}

bool has_draft(const support::GameFolder& game) {
    return formats::files_in(game.path() / "tmp").size() > 1;
}

/// In degrees: how far the point is from the middle of the picture.
double angle_off(const Camera& camera, const Vec3& point) {
    const Vec3 forward(loader::View::looking(camera.position, camera.yaw, camera.pitch, 90, 1).forward.data());
    return std::acos(std::min(1.0, forward.dot((point - Vec3(camera.position.data())).normalized()))) * 180 /
           std::numbers::pi;
}

TEST(ViewLoop, GoesFromASyntaxErrorThroughALeakToAGoodMap) {
    const support::GameFolder game(game_with("{ \"half"));
    Desktop desktop(game, view_command());
    desktop.viewer().wait_for_err("[map-syntax]");

    game.write("maps/a.map", room_text(false));
    // Windows gives the whole path of the folder for temporary files.
    desktop.wait_for_map((platform::kIsWindows ? game.path().string() + "/" : "") + "tmp/bspc-draft-");
    EXPECT_FALSE(game.has("maps/a.bmap"));
    const std::string start = to_string(desktop.camera());
    desktop.send({"key", "j"});
    Camera camera = desktop.camera();
    for (std::string last; last != to_string(camera); camera = desktop.camera()) {
        last = to_string(camera);
    }
    EXPECT_NE(to_string(camera), start);
    EXPECT_LT(angle_off(camera, {136, 0, 64}), 5);
    EXPECT_LT(camera.position[0], 100);

    // As DarkRadiant saves.
    game.write("maps/a.map", "");
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    game.write("maps/a.map", room_text(true));
    desktop.wait_for_map("maps/a.bmap");
    EXPECT_EQ(to_string(desktop.camera()), to_string(camera));
    desktop.send({"key", "Escape"});
    const support::Outcome outcome = desktop.viewer().finish();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, ::testing::Not(HasSubstr("found the end of the text")));
    EXPECT_FALSE(has_draft(game));
}

#ifndef _WIN32
TEST(ViewLoop, LeavesNoViewerHoweverItIsEnded) {
    const support::GameFolder game(game_with(room_text(true)));
    for (const int signal : {SIGINT, SIGKILL}) {
        Desktop desktop(game, view_command());
        desktop.wait_for_map("maps/a.bmap");
        const std::string id = std::to_string(desktop.viewer().id());
        const int child =
            std::stoi(formats::read_head(std::filesystem::path("/proc") / id / "task" / id / "children", 20));
        const auto is_running = [&] {
            return !formats::read_head("/proc/" + std::to_string(child) + "/cmdline", 1).empty();
        };
        ASSERT_TRUE(is_running());

        kill(static_cast<pid_t>(desktop.viewer().id()), signal);
        EXPECT_EQ(desktop.viewer().finish().status, signal == SIGINT ? 0 : 128 + SIGKILL);
        for (int tries = 0; tries < 6000 && is_running(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        EXPECT_FALSE(is_running());
    }
}
#endif

TEST(ViewLoop, TakesAScreenshotOfADraftAndFails) {
    const support::GameFolder game(game_with(room_text(false)));
    const support::Outcome outcome = Process(game, view_command({"--screenshot", "a.png", "--size", "32x32"})).finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("[leak]"));
    EXPECT_TRUE(game.has("a.png"));
    EXPECT_FALSE(has_draft(game));
}

TEST(ViewLoop, AddsABmapToWhatTheGameEmits) {
    const support::GameFolder game(game_with(room_text(true)));
    game.write("bspc.cfg", "emit = proc\nout-dir = out");
    EXPECT_THAT(Process(game, view_command({"--stats", "--size", "32x32"})).finish().out, HasSubstr("\"triangles\""));
    EXPECT_TRUE(game.has("out/maps/a.proc"));
}

TEST(ViewLoop, EndsAtOnceWithoutAMapOrADisplay) {
    const support::GameFolder game(game_with(room_text(true)));
    EXPECT_THAT(game.run({"view", "maps/b.map"}).err, HasSubstr("maps/b.map: error: "));
    EXPECT_EQ(Process(game, view_command({"--wlak"})).finish().status, 2);

    if (platform::kIsWindows) {
        return;  // There is always a display.
    }
    std::vector<std::string> command = view_command();
    command.insert(command.begin() + 1, {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"});
    const support::Outcome outcome = Process(game, command).finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("there is no display"));
}

TEST(News, CarriesAnyTextInPiecesOfAnySize) {
    const std::string odd = "a \"b\"\\\n\xe9";
    const std::vector<decl::Diagnostic> faults{
        {.severity = decl::Severity::warning, .rule = "w", .message = std::string("\"\0", 2)},
        {.severity = decl::Severity::warning, .rule = "gap", .message = "portal"},
        {.severity = decl::Severity::note, .rule = "pointfile", .file = "b.lin"},
        {.rule = "leak", .message = "hole", .file = "a.map", .line = 2, .position = {{0.125, -1e6, 3}}},
        {.severity = decl::Severity::note, .rule = "pointfile", .file = odd},
        {.severity = decl::Severity::note, .rule = "stale-output", .message = "old"}};
    News news;
    for (const char byte : bspc::cli::result_message(odd, "2 faults", bspc::cli::faults_for_viewer(faults)) +
                               bspc::cli::activity_message("")) {
        news.take({&byte, 1});
    }
    EXPECT_EQ(news.map, odd);
    EXPECT_EQ(news.activity, "");
    EXPECT_EQ(news.faults, (std::vector<Fault>{{true, "a.map:2: error: hole [leak]\n", odd, {{0.125, -1e6, 3}}},
                                               {false, "bspc: warning: portal [gap]\n", "b.lin"},
                                               {false, "bspc: warning: \"\\x00 [w]\n"}}));
    EXPECT_THROW(news.take({"result \"a\0", 10}), std::runtime_error);
}

TEST(FaultTour, LooksFromOpenSpaceAtEachFaultAndLightsIt) {
    Studio studio(compile(unlit(bspc::testing::one_room(), {0, 0, 8})));
    // In a wall, in a corner, in the open, and with no place.
    const std::vector<Fault> faults{
        {.position = {{136, 0, 64}}}, {.position = {{-127, -127, 1}}}, {.position = {{0, 0, 64}}}, {}};
    FaultTour tour;
    tour.set_faults(faults, studio.viewer);
    Camera& camera = studio.viewer.camera;
    for (std::size_t i = 0; i < 3; ++i) {
        camera.position = {9000, 0, 0};
        tour.step(1, studio.viewer);
        tour.fly(1, camera);
        const Vec3 place(faults[i].position->data());
        EXPECT_GE(studio.viewer.world().locate(camera.position).area, 0) << i;
        EXPECT_GT((Vec3(camera.position.data()) - place).norm(), 100) << i;
        EXPECT_LT(angle_off(camera, place), 0.1) << i;
    }
    const auto lit_pixels = [&] { return studio.shoot(camera).count([](const Rgba& pixel) { return pixel[2] > 30; }); };
    EXPECT_GT(lit_pixels(), kSize.width * kSize.height / 2);

    tour.set_faults(faults, studio.viewer);
    tour.step(1, studio.viewer);
    EXPECT_EQ(tour.current(), 3);
    EXPECT_EQ(lit_pixels(), 0);
    tour.step(1, studio.viewer);
    tour.step(-1, studio.viewer);
    EXPECT_EQ(tour.current(), 3);
}

}  // namespace
}  // namespace bspview::testing
