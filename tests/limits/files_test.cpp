#include "formats/files.hpp"

#include "bspc/animation/arm_game.hpp"
#include "bspc/support/quake_text.hpp"
#include "limits/limits.hpp"
#include "platform/system.hpp"
#include "support/quake_files.hpp"
#include "support/tool.hpp"

namespace bspc::testing {
namespace {

TEST(FileLimits, EachKindOfFileThatIsTooLargeHasItsRule) {
    struct Case {
        std::string file;
        std::size_t mebibytes;
        std::string rule;
        std::vector<std::string> command;
    };
    const std::vector<Case> cases{
        {"bspc.cfg", 1, "file-access", {"maps/doom.map"}},
        {"materials/b.mtr", 128, "file-access", {"check", "materials/b.mtr"}},
        {"arm.md5mesh", 256, "bad-model", {"maps/doom.map"}},
        {"crate.obj", 256, "bad-model", {"maps/doom.map"}},
        {"idle.md5anim", 256, "bad-clip", {"maps/doom.map"}},
        {"maps/doom.map", 512, "file-access", {"maps/doom.map"}},
        {"a.wad", 512, "bad-wad", {"maps/quake.map", "--light=none"}},
        {"a.fgd", 16, "bad-class-file", {"check", "maps/quake.map"}},
        {"scripts/a.def", 128, "bad-class-file", {"check", "maps/quake.map"}},
        {"wall.tga", 2048, "bad-image", {"maps/doom.map"}},
        {"a.bmap", 2048, "file-access", {"verify", "a.bmap"}},
    };
    const support::Files files =
        arm_files({{"bspc.cfg", ""},
                   {"def/a.def", kArmModel},
                   {"materials/a.mtr", "wall { diffusemap wall.tga }"},
                   {"maps/doom.map", room_with_monster().add(prop({64, 0, 8})).text()},
                   {"maps/quake.map", map_text("\"wad\" \"a.wad\"\n" + brushes_text(one_room()))}});
    for (const auto& [file, mebibytes, rule, command] : cases) {
        const GameFolder game(files);
        game.write(file, "");
        std::filesystem::resize_file(game.path() / file, mebibytes * kMebibyte + 1);

        EXPECT_THAT(printed_lines(game.run(command)),
                    Contains(is_fault(rule, fmt::format("larger than {} MiB, the limit", mebibytes))))
            << file;
    }
}

TEST(FileLimits, AConfigurationIsNoDevice) {
    if (platform::kIsWindows) {
        GTEST_SKIP() << "Windows has no device among files";
    }
    const GameFolder game{{"materials/a.mtr", ""}};
    support::make_link("/dev/null", game.path() / "bspc.cfg");

    EXPECT_THAT(printed_lines(game.run({"check", "--follow-links", "materials/a.mtr"})),
                Contains(is_fault("file-access", "it is a device or a pipe")));
}

TEST(FileLimits, OnlyTheFirst64KibOfADepsFileAreRead) {
    const auto bases_with = [](std::size_t bytes, bool is_archive) {
        const std::string last = "base";
        const std::string text = std::string(bytes - last.size(), '\n') + last;
        const GameFolder folder{{"base_1.dpkdir/a", ""}, {"loose_1.dpkdir/DEPS", text}};
        folder.write_archive("packed_1.dpk", {{"DEPS", text}});
        return formats::bases_of_package(folder.path() / (is_archive ? "packed_1.dpk" : "loose_1.dpkdir")).size();
    };
    for (const bool is_archive : {false, true}) {
        EXPECT_EQ(bases_with(65'536, is_archive), 1);
        EXPECT_EQ(bases_with(65'537, is_archive), 0);
    }
}

std::vector<std::string> faults_of_opening(const GameFolder& folder) {
    decl::Diagnostics diagnostics;
    const formats::GameFiles files({&folder.path(), 1}, diagnostics);
    return fault_lines(diagnostics.list());
}

void expect_pak_to_be_refused(const GameFolder& folder, const std::string& words) {
    EXPECT_THAT(faults_of_opening(folder), ElementsAre(is_fault("bad-archive", words)));
    EXPECT_THAT(printed_lines(folder.run({"check", "pak0.pak"})), Contains(is_fault("file-access", words)));
}

TEST(ArchiveLimits, AnArchiveHasAtMostAMillionEntries) {
    const GameFolder folder;
    const auto write_pak = [&](std::size_t entries) {
        folder.write("pak0.pak", "PACK" + support::words({12, 64 * entries}));
        std::filesystem::resize_file(folder.path() / "pak0.pak", 12 + 64 * entries);
    };
    write_pak(1'000'000);
    EXPECT_THAT(faults_of_opening(folder), IsEmpty());
    write_pak(1'000'001);
    expect_pak_to_be_refused(folder, "1000001 entries; the limit is 1000000");
}

TEST(ArchiveLimits, AnArchiveUnpacksToAtMostAGibAnd100TimesItsSize) {
    const auto pak_claiming = [](std::size_t bytes) {
        return "PACK" + support::words({12, 64}) + support::padded("a", 56) + support::words({0, bytes});
    };
    const std::size_t most = 1024 * kMebibyte + 100 * pak_claiming(0).size();

    EXPECT_THAT(faults_of_opening(GameFolder{{"pak0.pak", pak_claiming(most)}}), IsEmpty());
    expect_pak_to_be_refused(GameFolder{{"pak0.pak", pak_claiming(most + 1)}}, "limit of 1 GiB and 100 times its size");
}

TEST(ArchiveLimits, AtMostEightLinksInARowAreFollowed) {
    support::Files entries{{"0", "bytes"}};
    entries.reserve(10);
    for (int link = 1; link <= 9; ++link) {
        entries.emplace_back(std::to_string(link), std::to_string(link - 1));
    }
    const GameFolder folder;
    folder.write_archive("a.pk3", entries);
    // Every entry of the directory but the first gets the mode of a link.
    std::string bytes = folder.read("a.pk3");
    constexpr std::string_view kEntry = "PK\1\2";
    for (std::size_t at = bytes.find(kEntry, bytes.find(kEntry) + 1); at != std::string::npos;
         at = bytes.find(kEntry, at + 1)) {
        bytes.replace(at + 38, 4, support::words({std::size_t{0120777} << 16}));
    }
    folder.write("a.pk3", bytes);
    decl::Diagnostics diagnostics;
    const formats::GameFiles files({&folder.path(), 1}, diagnostics);

    EXPECT_EQ(files.read(*files.find("8")), "bytes");
    EXPECT_THAT([&] { return files.read(*files.find("9")); },
                ::testing::ThrowsMessage<formats::FileError>(HasSubstr("more than 8 links")));
}

TEST(ArchiveLimits, APathHasAtMost64Parts) {
    const std::string deepest = repeated("a/", 63) + "kept";
    const std::string too_deep = repeated("a/", 64) + "lost";
    const GameFolder folder;
    folder.write_archive("a.pk4", {{deepest, ""}, {too_deep, ""}});
    decl::Diagnostics diagnostics;
    const formats::GameFiles files({&folder.path(), 1}, diagnostics);

    EXPECT_NE(files.find(deepest), nullptr);
    EXPECT_EQ(files.find(too_deep), nullptr);
    EXPECT_THAT(fault_lines(diagnostics.list()), ElementsAre(is_fault("bad-archive", "65 parts; the limit is 64")));
}

}  // namespace
}  // namespace bspc::testing
