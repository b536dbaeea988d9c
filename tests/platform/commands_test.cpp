// The commands, with the paths of the system that they run on.

#include <gmock/gmock.h>

#include "formats/files.hpp"
#include "lsp/protocol/uri.hpp"
#include "platform/environment.hpp"
#include "platform/system.hpp"
#include "project/shell_pattern.hpp"
#include "project/user_cache.hpp"
#include "support/game_folder.hpp"

namespace platform {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kGame = "ma carte \xc3\xa9\xe5\x9c\xb0";

support::Files game_with_a_fault() {
    return {{std::string(kGame) + "/maps/a.map", formats::read_file(BSPC_DEMO_FOLDER "/maps/two_rooms.map")},
            {std::string(kGame) + "/materials/a.mtr", "a { blned }"}};
}

/// Absolute, and with backslashes on Windows.
std::string as_typed(const std::filesystem::path& path) {
    std::string text = path.string();
    std::ranges::replace(text, '/', kIsWindows ? '\\' : '/');
    return text;
}

TEST(SystemPaths, AreNamedWithSlashesInMessagesDepfilesAndSarif) {
    const support::GameFolder folder(game_with_a_fault());
    const support::GameFolder elsewhere;
    const std::filesystem::path game = folder.path() / kGame;
    const std::string drive = game.root_name().string();

    const support::Outcome checked = elsewhere.run({"check", as_typed(game)});
    EXPECT_THAT(checked.out + checked.err, HasSubstr(game.string() + "/materials/a.mtr:1:5: error"));
    EXPECT_THAT(elsewhere.run({"check", as_typed(game), "--format=sarif"}).out,
                HasSubstr('"' + bspc::lsp::uri_of_path(game / "materials/a.mtr") + '"'));

    ASSERT_EQ(elsewhere.run({as_typed(game / "maps/a.map"), "--depfile=a.d"}).status, 0);
    EXPECT_THAT(elsewhere.read("a.d"), ::testing::StartsWith(drive + "/"));
    EXPECT_THAT(elsewhere.read("a.d"), HasSubstr("/ma\\ carte\\ \xc3\xa9\xe5\x9c\xb0/maps/a.map \\\n"));
    EXPECT_THAT(elsewhere.read("a.d"), Not(HasSubstr(".bspc-always")));
}

TEST(SystemPaths, IncludeADeviceThatTakesAnOutput) {
    const support::GameFolder folder(game_with_a_fault());
    EXPECT_EQ(folder.run({std::string(kGame) + "/maps/a.map", "-o", kIsWindows ? "NUL" : "/dev/null"}).status, 0);
    EXPECT_THAT(formats::files_in(folder.path()), ::testing::SizeIs(1));
}

TEST(SystemPaths, HaveTheirDriveInAUri) {
    const std::string drive = kIsWindows ? "C:" : "";
    for (const char* written : {"/C:", "/c:", "/c%3A"}) {
        const std::string uri = "file://" + std::string(kIsWindows ? written : "") + "/caf%C3%A9/a.mtr";
        EXPECT_EQ(bspc::lsp::path_of_uri(uri), drive + "/caf\xc3\xa9/a.mtr");
    }
    EXPECT_EQ(bspc::lsp::uri_of_path(drive + "/a b/c"), kIsWindows ? "file:///C:/a%20b/c" : "file:///a%20b/c");
}

TEST(SystemPaths, PutTheCacheWhereTheSystemKeepsCaches) {
    const std::string variable = kIsWindows ? "LOCALAPPDATA" : "HOME";
    const std::string before = environment(variable);
    const support::GameFolder folder;
    set_environment("XDG_CACHE_HOME", "relative");
    set_environment(variable, as_typed(folder.path() / kGame));
    EXPECT_EQ(bspc::cache_folder({}), folder.path() / kGame / (kIsWindows ? "bspc" : ".cache/bspc"));
    set_environment(variable, "");
    EXPECT_EQ(bspc::cache_folder({}), std::nullopt);
    set_environment(variable, before);
}

TEST(ShellPattern, MatchesAsFnmatchDoes) {
    for (const char* pattern :
         {"*", "GUIS/*", "*/*.gui", "guis/?1.*", "guis/[a-c][[:digit:]]*", "*[!x].gui*", "[]g]*"}) {
        EXPECT_TRUE(bspc::matches_shell_pattern("guis/B1.gui", pattern)) << pattern;
    }
    for (const char* pattern : {"", "guis", "*.gu", "guis/[!a-c]*", "guis/[b*", "guis\\/*", "*.gui?"}) {
        EXPECT_FALSE(bspc::matches_shell_pattern("guis/B1.gui", pattern)) << pattern;
    }
    EXPECT_TRUE(bspc::matches_shell_pattern("a[b", "a[b"));
}

}  // namespace
}  // namespace platform
