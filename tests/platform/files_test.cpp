#include "platform/files.hpp"

#include <gmock/gmock.h>

#include <fstream>

#include "formats/files.hpp"
#include "platform/replaceable_file.hpp"
#include "platform/system.hpp"
#include "platform/temporary_folder.hpp"
#include "support/game_folder.hpp"

namespace platform {
namespace {

namespace fs = std::filesystem;

TEST(Paths, KeepEveryByteAndJoinWithSlashes) {
    for (const std::string name :
         {"caf\xc3\xa9", "\xe5\x9c\xb0\xf0\x9f\x97\xba", "latin caf\xe9", "\xff\xed\xb2\x80\xc3"}) {
        EXPECT_EQ((fs::path("maps") / name).string(), "maps/" + name);
        EXPECT_EQ((fs::path("maps") / name).lexically_normal().generic_string(), "maps/" + name);
    }
    EXPECT_EQ(fs::path("caf\xc3\xa9 \xf0\x9f\x97\xba"), fs::path(u8"caf\u00e9 \U0001f5fa"));
#ifdef _WIN32
    EXPECT_EQ(fs::path("caf\xc3\xa9 \xf0\x9f\x97\xba").native(), L"caf\u00e9 \U0001f5fa");
#endif
}

TEST(Files, AreReplacedWhileAReaderGoesOnWithTheOldOne) {
    const support::GameFolder folder{{"a.bmap", "the old one"}};
    for (const char* next : {"the 2nd one", "the 3rd one"}) {
        const std::string before = folder.read("a.bmap");
        const std::unique_ptr<std::streambuf> reader = open_replaceable(folder.path() / "a.bmap");
        folder.write("a.bmap", next);

        std::string bytes(3, '\0');
        ASSERT_EQ(reader->pubseekpos(4), 4);
        ASSERT_EQ(reader->sgetn(bytes.data(), 3), 3);
        EXPECT_EQ(bytes, before.substr(4, 3));
        EXPECT_EQ(folder.read("a.bmap"), next);
    }
    EXPECT_THAT(formats::files_in(folder.path()), ::testing::SizeIs(1));
}

TEST(Files, StayWholeIfAnotherProgramLocksThem) {
    const support::GameFolder folder{{"a.bmap", "old"}};
    const std::ifstream holder(folder.path() / "a.bmap");
    if (kIsWindows) {
        EXPECT_THROW(folder.write("a.bmap", "new"), formats::FileError);
    } else {
        folder.write("a.bmap", "new");
    }
    EXPECT_EQ(folder.read("a.bmap"), kIsWindows ? "old" : "new");
    EXPECT_THAT(formats::files_in(folder.path()), ::testing::SizeIs(1));
}

TEST(Files, KeepFractionsOfASecondInTheirTimes) {
    const support::GameFolder folder{{"a", ""}};
    const auto time =
        std::chrono::floor<std::chrono::seconds>(fs::file_time_type::clock::now()) - std::chrono::milliseconds(250);
    set_write_time(folder.path() / "a", time);
    EXPECT_TRUE(write_time(folder.path() / "a") == time);
    EXPECT_TRUE(write_time(folder.path() / "absent") == fs::file_time_type::min());
}

TEST(Files, AreNotCreatedOverOthers) {
    const support::GameFolder folder{{"a", "kept"}};
    EXPECT_EQ(open_file(folder.path() / "a", Access::create_new), nullptr);
    EXPECT_EQ(errno, EEXIST);
    EXPECT_EQ(folder.read("a"), "kept");
}

TEST(TemporaryFolder, GoesWithItsReadOnlyFiles) {
    fs::path path;
    {
        const TemporaryFolder folder("bspc-test-");
        path = folder.path();
        formats::write_file_atomically(path / "a/b", "");
        fs::permissions(path / "a/b", fs::perms::owner_read);
    }
    EXPECT_FALSE(fs::exists(path));
}

}  // namespace
}  // namespace platform
