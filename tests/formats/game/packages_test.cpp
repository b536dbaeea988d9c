#include <gmock/gmock.h>

#include "formats/files.hpp"
#include "formats/game_files.hpp"
#include "support/game_folder.hpp"
#include "support/quake_files.hpp"
#include "support/tool.hpp"

namespace formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Packages : public testing::Test {
protected:
    /// Each file's bytes, with a space after each.
    std::string read_all(std::initializer_list<const char*> names) {
        const GameFiles game({&folder.path(), 1}, diagnostics);
        std::string all;
        for (const char* name : names) {
            const GameFile* file = game.find(name);
            all += file != nullptr ? game.read(*file) : "nothing";
            all += ' ';
        }
        return all;
    }

    /// All but the first file are links.
    void write_links(const support::Files& files) const {
        folder.write_archive("a.pk3", files);
        std::string bytes = folder.read("a.pk3");
        constexpr std::string_view kEntry = "PK\1\2";
        for (std::size_t at = bytes.find(kEntry); (at = bytes.find(kEntry, at + 1)) != std::string::npos;) {
            bytes.replace(at + 38, 4, support::words({std::size_t{0120777} << 16}));
        }
        folder.write("a.pk3", bytes);
    }

    support::GameFolder folder;
    decl::Diagnostics diagnostics;
};

TEST_F(Packages, APk3dirTakesItsPlaceAmongThePk3sAndAboveThePaks) {
    folder.write("pak10.pak", support::pak_file({{"x/0", "pak10"}, {"x/1", "pak10"}}));
    folder.write("PAK9.PAK", support::pak_file({{"x/0", "pak9"}}));
    folder.write("resources.pak", "of another program");
    folder.write_archive("a.pk3", {{"x/1", "a"}, {"x/2", "a"}});
    for (const std::string name : {"x/2", "x/3", "x/4"}) {
        folder.write("b.pk3dir/" + name, "b");
    }
    folder.write_archive("c.pk3", {{"x/3", "c"}});
    folder.write("x/4", "loose");

    EXPECT_EQ(read_all({"x/0", "x/1", "x/2", "x/3", "x/4", "b.pk3dir/x/2"}), "pak10 a b c loose nothing ");
    EXPECT_TRUE(diagnostics.empty());
}

TEST_F(Packages, OnlyTheNewestVersionOfADpkIsLoaded) {
    folder.write_archive("a_1.9.dpk", {{"a", "1.9"}, {"old", "1.9"}});
    folder.write_archive("a_1.10.dpk", {{"a", "1.10"}});
    folder.write_archive("a_1.10~rc1.dpk", {{"a", "rc"}});
    folder.write_archive("pkg/b_2.dpk", {{"b", "2"}});
    folder.write("pkg/b_src.dpkdir/b", "src");

    EXPECT_EQ(read_all({"a", "old", "b"}), "1.10 nothing src ");
}

TEST_F(Packages, ADpkBeatsWhatItNeedsAndAnEarlierLineBeatsALaterOne) {
    folder.write_archive("a_2.dpk", {{"DEPS", "\xef\xbb\xbf  a 1\r\n\r\nm\r\nz"}, {"1", "a2"}});
    folder.write_archive("a_1.dpk", {{"1", "a1"}, {"2", "a1"}});
    folder.write_archive("m_1.dpk", {{"2", "m"}, {"3", "m"}});
    folder.write_archive("z_1.dpk", {{"DEPS", "m\nabsent 3"}, {"1", "z"}, {"3", "z"}, {"4", "z"}});

    EXPECT_EQ(read_all({"1", "2", "3", "4"}), "a2 a1 m z ");
    ASSERT_EQ(diagnostics.list().size(), 1);
    EXPECT_THAT(diagnostics.list()[0].message, HasSubstr("put absent_3.dpk or"));
}

TEST_F(Packages, TheBasesOfAPackageLieBesideIt) {
    folder.write("map_src.dpkdir/DEPS", "tex\n");
    folder.write("tex_src.dpkdir/DEPS", "map\nres\n");
    folder.write_archive("res_1.dpk", {{"a", ""}});
    folder.write_archive("other_1.dpk", {{"a", ""}});

    EXPECT_THAT(bases_of_package(folder.path() / "map_src.dpkdir/"),
                ElementsAre(folder.path() / "res_1.dpk", folder.path() / "tex_src.dpkdir"));
    EXPECT_THAT(bases_of_package(folder.path() / "a.pk3dir"), ElementsAre(folder.path() / ""));
}

TEST_F(Packages, ADepsFileThatIsALinkIsNotRead) {
    const support::GameFolder outside({{"secret", "password"}});
    folder.write("a_1.dpkdir/a", "a");
    support::make_link(outside.path() / "secret", folder.path() / "a_1.dpkdir/DEPS");

    EXPECT_EQ(read_all({"a", "DEPS"}), "a nothing ");
    EXPECT_TRUE(diagnostics.empty());
}

TEST_F(Packages, ALinkIsFollowedWithinItsArchive) {
    folder.write("loose", "private");
    write_links({{"a/real", "bytes"}, {"a/near", "real"}, {"b/far", "../A/near"}, {"loop", "loop"}, {"out", "loose"}});

    EXPECT_EQ(read_all({"a/near", "b/far"}), "bytes bytes ");
    EXPECT_THAT([&] { read_all({"loop"}); }, ThrowsMessage<FileError>(HasSubstr("more than 8 links")));
    EXPECT_THAT([&] { read_all({"out"}); }, ThrowsMessage<FileError>(HasSubstr("a link to 'loose', which is no file")));
}

TEST_F(Packages, ADamagedPakIsReported) {
    const std::string pak = support::pak_file({{"a", "a"}});
    folder.write("pak0.pak", pak.substr(0, pak.size() - 1));
    folder.write("pak1.pak", pak.substr(0, pak.size() - 4) + support::words({1000}));

    EXPECT_THAT([&] { read_all({"a"}); }, ThrowsMessage<FileError>(HasSubstr("ends before this file does")));
    ASSERT_EQ(diagnostics.list().size(), 1);
    EXPECT_THAT(diagnostics.list()[0].message, HasSubstr("ends before its list of files"));
}

}  // namespace
}  // namespace formats
