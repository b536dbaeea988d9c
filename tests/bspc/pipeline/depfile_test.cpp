#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/pipeline/sample_game.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "support/tool.hpp"

namespace bspc::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class DepfileTest : public ::testing::Test {
protected:
    const GameFolder game{sample_files()};

    [[nodiscard]] Outcome compile() const { return game.run({"maps/a.map", "--depfile", "a.d"}); }

    /// What Make itself says.
    [[nodiscard]] bool is_out_of_date() const {
        const GameFolder elsewhere{{"Makefile", "maps/a.bmap:\n\ttrue\ninclude a.d\n"}};
        const int status =
            support::run_tool(game, {"make", "-sq", "-f", support::path_for_tool(elsewhere.path() / "Makefile")})
                .status;
        EXPECT_LE(status, 1) << "Make cannot read the depfile";
        return status == 1;
    }

    /// So that a change made now is later than all that went before, however coarse the file system's clock is.
    void let_time_pass() const {
        const auto age = [](const fs::path& path) {
            platform::set_write_time(path, platform::write_time(path) - std::chrono::seconds(5));
        };
        age(game.path());
        std::for_each(fs::recursive_directory_iterator(game.path()), {}, age);
    }
};

TEST_F(DepfileTest, NamesTheSourcesAndTheFoldersWhereOthersMayAppear) {
    game.write("materials/my #1 $.mtr", "");
    ASSERT_EQ(game.run({"maps/a.map", "--depfile", "a.d"}).status, 0);
    const std::string text = game.read("a.d");

    EXPECT_THAT(text, StartsWith("maps/a.bmap: \\\n"));
    for (const char* input : {"maps/a.map", "textures/red.png", "textures", "materials/my\\ \\#1\\ $$.mtr"}) {
        EXPECT_THAT(text, HasSubstr(std::string("\n  ") + input + " \\\n"));
        EXPECT_THAT(text, HasSubstr(std::string("\n") + input + ":\n"));
    }
    EXPECT_THAT(text, Not(HasSubstr("unused_image")));
    EXPECT_EQ(game.run({"--depfile", "maps/hills.map", "maps/a.map"}).status, 2);
}

TEST_F(DepfileTest, MakeSeesANewFileInAFolderThatTheBuildWritesTo) {
    for (const char* name : {"p.pk4", "bspc.cfg"}) {
        ASSERT_EQ(compile().status, 0);
        let_time_pass();
        EXPECT_FALSE(is_out_of_date());
        game.write(name, "");
        EXPECT_TRUE(is_out_of_date()) << name;
    }
}

TEST_F(DepfileTest, MakeTriesAgainAfterAFailure) {
    ASSERT_EQ(compile().status, 0);
    game.write("maps/a.map", "Version 2 {");
    let_time_pass();
    ASSERT_EQ(compile().status, 1);
    platform::set_write_time(game.path() / "maps/a.bmap", fs::file_time_type::clock::now());
    EXPECT_TRUE(is_out_of_date());
}

TEST_F(DepfileTest, ASourceThatMakeCannotNameIsNeverTakenForUnchanged) {
    for (const char* name : {"a|b", "a;b", "a=b", "a%b", "a[b]", "a\tb"}) {
        // No file's name can have these there.
        if (platform::kIsWindows && (name[1] == '|' || name[1] == '\t')) {
            continue;
        }
        const std::string file = std::string("materials/") + name + ".mtr";
        game.write(file, "");
        const Outcome outcome = compile();
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err, HasSubstr("[always-rebuilt]"));
        EXPECT_TRUE(is_out_of_date()) << name;
        fs::remove(game.path() / file);
    }
    EXPECT_THAT(game.run({"maps/a.map", "--depfile", "a.d", "-o", "a;b/"}).err, HasSubstr("a depfile cannot name"));
}

TEST_F(DepfileTest, AnOutputBesideTheMapIsNoChangeUnlessASourceCouldAppearThere) {
    ASSERT_EQ(compile().status, 0);
    let_time_pass();
    game.write("maps/hills.bmap", "");
    EXPECT_FALSE(is_out_of_date());

    game.write("bspc.cfg", "dialect = bfg");
    ASSERT_EQ(compile().status, 0);
    let_time_pass();
    game.write("maps/a_extra_ents.map", "");
    EXPECT_TRUE(is_out_of_date());
}

}  // namespace
}  // namespace bspc::testing
