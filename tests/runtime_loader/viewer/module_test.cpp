// bspview --module, with modules that the real compiler builds from counter_module.c.

#include <gmock/gmock.h>

#include "bspview/whole_library.hpp"
#include "platform/system.hpp"
#include "runtime_loader/viewer/desktop.hpp"
#include "support/tool.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr const char* kIncludeOption = "-I" BSPC_SOURCE_FOLDER "/runtime_loader/module/include";

/// Writes game.so in the folder, and returns its bytes.
std::string build_module(const support::GameFolder& folder, const std::vector<std::string>& flags = {}) {
    const std::string source = BSPC_SOURCE_FOLDER;
    std::vector<std::string> command{
        BSPC_COMPILER, "-xc", "-std=c99", "-pedantic-errors", "-shared",
        "-fPIC",       "-o",  "game.so",  kIncludeOption,     source + "/tests/runtime_loader/viewer/counter_module.c"};
    command.insert(command.end(), flags.begin(), flags.end());
    if (const support::Outcome outcome = support::run_tool(folder, command); outcome.status != 0) {
        throw std::runtime_error(outcome.err);
    }
    return folder.read("game.so");
}

std::string rooms_with_a_portal() {
    return compile(two_rooms().add(doorway_portal()));
}

/// A viewer with no window that runs the counter.
struct RunningCounter {
    explicit RunningCounter(const std::vector<std::string>& flags = {})
        : first_version(build_module(folder, flags)),
          studio(rooms_with_a_portal(), {"--module", (folder.path() / "game.so").string()}) {
        messages();
    }

    /// Plays one frame.
    double count(std::uint32_t buttons = 0) {
        studio.viewer.advance({.buttons = buttons}, kDefaultSpeed, 0.01);
        return studio.viewer.camera.position[0];
    }

    std::vector<std::string> messages() {
        std::vector<std::string> texts;
        for (const Message& message : studio.viewer.take_messages()) {
            texts.emplace_back((message.is_error ? "error: " : "") + message.text);
        }
        return texts;
    }

    /// Gives the viewer time to notice a change.
    std::vector<std::string> look() {
        for (int time = 0; time < 3; ++time) {
            studio.viewer.look_at_module(time);
        }
        return messages();
    }

    void expect_refusal(const std::string& reason) {
        EXPECT_THAT(look(), ElementsAre(AllOf(HasSubstr("error: "), HasSubstr("game.so: "), HasSubstr(reason),
                                              HasSubstr("keeping the old one"))));
        const double before = count();
        EXPECT_EQ(count(), before + 1) << reason;
    }

    support::GameFolder folder;
    std::string first_version;
    Studio studio;
};

TEST(Module, IsRebuiltUnderARunningWindowAndKeepsItsState) {
    const support::GameFolder folder{{"a.bmap", rooms_with_a_portal()}};
    build_module(folder);
    Desktop desktop(folder, {BSPC_BSPVIEW, "a.bmap", "--module", "game.so"});
    Process& viewer = desktop.viewer();
    desktop.wait_for_map("a.bmap");
    desktop.send({"key", "Control_L"});
    viewer.wait_for_err("step 1 fires shot 1");

    const std::string second_version = build_module(folder, {"-DSTEP=2"});
    viewer.wait_for_err("step 2 resumes with 1 shots");
    desktop.send({"key", "Control_L"});
    viewer.wait_for_err("step 2 fires shot 2");

    folder.write("game.so", second_version.substr(0, second_version.size() / 2));
    viewer.wait_for_err("game.so: the module is cut short");
    desktop.send({"key", "Control_L"});
    viewer.wait_for_err("step 2 fires shot 3");

    build_module(folder, {"-DSTEP=3", "-DSPARE_BYTES=4"});
    viewer.wait_for_err("which F9 starts");
    desktop.send({"key", "F9"});
    viewer.wait_for_err("step 3 starts with 0 shots");

    desktop.send({"key", "Escape"});
    viewer.wait_for_err("step 3 stops");
    EXPECT_EQ(viewer.finish().status, 0);
}

TEST(Module, SwapsOnlyItsCodeAndOnlyOnceTheFileHasSettled) {
    RunningCounter game;
    Viewer& viewer = game.studio.viewer;
    viewer.camera.yaw = 30;
    viewer.world().set_open(0, false);
    const loader::World* const level = &viewer.world();
    EXPECT_EQ(game.count(BSPVIEW_FIRE), 1);
    EXPECT_EQ(game.count(BSPVIEW_FIRE), 2);
    EXPECT_THAT(game.look(), ElementsAre("step 1 fires shot 1"));

    build_module(game.folder, {"-DSTEP=10"});
    viewer.look_at_module(0);
    EXPECT_EQ(game.count(), 3);
    EXPECT_THAT(game.look(),
                ElementsAre("step 1 stops with 1 shots", HasSubstr("loaded "), "step 10 resumes with 1 shots"));
    EXPECT_EQ(game.count(), 13);
    EXPECT_EQ(&viewer.world(), level);
    EXPECT_EQ(viewer.camera.yaw, 30);
    EXPECT_FALSE(viewer.world().is_open(0));

    // Written over the running file, as `cp` does.
    game.folder.write("game.so", game.first_version);
    game.look();
    EXPECT_EQ(game.count(), 14);
}

TEST(Module, KeepsTheOldCodeForAFileThatCannotBeUsed) {
    RunningCounter game;
    const std::string& whole = game.first_version;
    const std::size_t half = whole.size() / 2;
    for (const auto& [bytes, reason] :
         support::Files{{"", "cannot load the module"},
                        {std::string(4096, 'x'), "cannot load the module"},
                        {whole.substr(0, 1024), "cut short"},
                        {whole.substr(0, whole.size() - 1), "cut short"},
                        {whole.substr(0, half) + std::string(half + 1, '\0'), "cut short"}}) {
        game.folder.write("game.so", bytes);
        game.expect_refusal(reason);
    }
    for (const auto& [flag, reason] : support::Files{{"-Dbspview_module=other", "does not export bspview_module()"},
                                                     {"-DALSO=missing_function()", "missing_function"},
                                                     {"-DVERSION=999", "version 999 of the module interface"},
                                                     {"-DFRAME=0", "no frame function"},
                                                     {"-DSPARE_BYTES=8", "from 8 to 16 bytes"},
                                                     {"-DSPARE_BYTES=1073741817", "larger than 1 GiB"}}) {
        // A DLL that lacks a function does not link.
        if (platform::kIsWindows && reason == "missing_function") {
            continue;
        }
        build_module(game.folder, {"-DSTEP=100", flag});
        game.expect_refusal(reason);
    }
    std::filesystem::remove(game.folder.path() / "game.so");
    EXPECT_THAT(game.look(), IsEmpty());

    const double before = game.count();
    EXPECT_EQ(before, platform::kIsWindows ? 21 : 23);
    build_module(game.folder, {"-DSTEP=100"});
    game.look();
    EXPECT_EQ(game.count(), before + 100);
}

TEST(Module, IsNoFaultWhileALinkerRestsHalfWay) {
    RunningCounter game;
    for (const std::string& bytes : {std::string(), game.first_version.substr(0, 1024)}) {
        game.folder.write("game.so", bytes);
        for (const double time : {0.0, 0.1, 0.2, 0.3}) {
            game.studio.viewer.look_at_module(time);
        }
    }
    game.folder.write("game.so", game.first_version);
    EXPECT_THAT(game.look(), ElementsAre(HasSubstr("stops"), HasSubstr("loaded "), HasSubstr("resumes")));
}

TEST(Module, InCppGetsItsNewInlineVariablesAndMayThrow) {
    RunningCounter game;
    for (const std::string version : {"first", "second"}) {
        game.folder.write("game.cpp", "inline const char kVersion[] = \"" + version + R"(";
            #include "bspview/module.h"
            static void start(const BspviewHost* host, void*, bool) { host->say(host, kVersion); throw 1; }
            static void frame(const BspviewHost*, void*, const BspviewFrame*) {}
            const BspviewModule* bspview_module() {
                static const BspviewModule functions{BSPVIEW_MODULE_VERSION, 8, start, frame};
                return &functions;
            })");
        std::vector<std::string> command{BSPC_COMPILER, "-std=c++17", "-shared",      "-fPIC",
                                         "-o",          "game.so",    kIncludeOption, "game.cpp"};
        if (platform::kIsWindows) {
            command.emplace_back("-static");
        }
        ASSERT_EQ(support::run_tool(game.folder, command).status, 0);
        EXPECT_THAT(game.look(),
                    ::testing::IsSupersetOf({version, std::string("error: the module threw an exception")}));
    }
}

TEST(Module, CutAtAnyByteIsUnfinished) {
    const std::string whole = build_module(support::GameFolder());
    EXPECT_FALSE(is_unfinished_library(whole));
    // The system refuses a file that is too short to say what it is.
    for (std::size_t size = 6; size < whole.size(); ++size) {
        ASSERT_TRUE(is_unfinished_library(std::string_view(whole).substr(0, size))) << size;
    }
}

TEST(Module, GetsANewGameWhenTheMapIsReloadedAndLeavesNoPortalClosed) {
    RunningCounter game({"-DALSO=host->set_portal_open(host, 0, false)"});
    Viewer& viewer = game.studio.viewer;
    game.count(BSPVIEW_FIRE);
    game.messages();

    game.studio.folder.write("a.bmap", "half of a file");
    viewer.reload_changed();
    EXPECT_EQ(game.count(), 2);
    EXPECT_FALSE(viewer.world().is_open(0));

    game.studio.folder.write("a.bmap", rooms_with_a_portal());
    viewer.reload_changed();
    EXPECT_THAT(game.messages(), ElementsAre("step 1 stops with 1 shots", "step 1 starts with 0 shots"));
    EXPECT_TRUE(viewer.world().is_open(0));
    EXPECT_EQ(game.count(), 1);
}

TEST(Module, DrawsOverThePicture) {
    RunningCounter game(
        {"-DALSO=if (now->held) host->draw_box(host, (BspviewBox){{-120, -20, 44}, {-100, 20, 84}}, 0xFF00FF)"});
    const auto magenta_pixels = [&] {
        return game.studio.shoot({{-200, 0, 64}}).count([](const Rgba& pixel) { return pixel[0] > pixel[1] + 80; });
    };
    game.count(BSPVIEW_USE);
    EXPECT_GT(magenta_pixels(), 60);
    game.count();
    EXPECT_EQ(magenta_pixels(), 0);
}

TEST(Module, ThatFailsEndsARunWithNoWindow) {
    const support::GameFolder folder{{"a.bmap", rooms_with_a_portal()}};
    const auto run = [&] {
        return Process(folder, {BSPC_BSPVIEW, "a.bmap", "--module", "game.so", "--stats"}).finish();
    };
    EXPECT_EQ(run().status, 1);
    EXPECT_THAT(run().err, HasSubstr("game.so: cannot load the module: No such file"));

    build_module(folder, {"-DALSO=host->move_instance(host, 0, host->entity_placement(host, 0))"});
    const support::Outcome outcome = run();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("error: game.so: in the module's call of move_instance: the instance is 0"));
    EXPECT_EQ(outcome.out, "");
}

TEST(Module, IsLoadedOnlyFromTheCommandLine) {
    const support::GameFolder game{{"materials/a.mtr", "wall { diffuseMap _white }\nfloor { diffuseMap _white }"},
                                   {"maps/a.map", one_room().set_world_key("module", "game.so").text()}};
    const std::string code = build_module(game);
    game.write("maps/a.so", code);
    game.write("maps/game.so", code);
    std::vector<std::string> command{BSPC_BSPC, "view", "maps/a.map", "--no-cache", "--", "--stats", "--size=32x32"};
    const support::Outcome plain = Process(game, command).finish();
    EXPECT_EQ(plain.status, 0);
    EXPECT_THAT(plain.err, Not(HasSubstr("step 1")));

    game.write("bspc.cfg", "module = game.so\n");
    EXPECT_THAT(Process(game, command).finish().err, AllOf(HasSubstr("bspc.cfg:1"), Not(HasSubstr("step 1"))));

    game.write("bspc.cfg", "");
    command.emplace_back("--module=game.so");
    EXPECT_THAT(Process(game, command).finish().err, HasSubstr("step 1 starts"));
}

TEST(ScriptedInput, FliesTurnsAndRunsTheClock) {
    Studio studio(rooms_with_a_portal(), {"--camera", "0 0 0"});
    int frames = 0;
    studio.viewer.play(parse_input("0.5 forward up; ; 0.25 yaw=90 forward run;0 pitch=10 fire;"), [&] { ++frames; });
    EXPECT_EQ(frames, 46);
    EXPECT_EQ(to_string(studio.viewer.camera), "200 400 200 90 10");
    EXPECT_NEAR(studio.viewer.settings.time, 46.0 / 60, 1e-9);
}

TEST(ScriptedInput, NamesTheStepThatIsWrong) {
    EXPECT_EQ(parse_input("3600").at(0).frames, 216'000);
    for (const auto& row : support::Files{{"1; forward", "step 2 of --input must start with its seconds"},
                                          {"-1", "not '-1'"},
                                          {"1 froward", "'froward', which is none of forward, back"},
                                          {"1 yaw=east", "'yaw=east'"},
                                          {"3600; 1", "more than 3600 seconds"}}) {
        EXPECT_THAT([&] { parse_input(row.first); }, ::testing::ThrowsMessage<UsageError>(HasSubstr(row.second)));
    }
}

}  // namespace
}  // namespace bspview::testing
