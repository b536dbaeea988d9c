#include "bspc/cache.hpp"

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <csignal>

#include "bspc/pipeline/sample_game.hpp"
#include "formats/files.hpp"

namespace bspc::testing {
namespace {

namespace fs = std::filesystem;

class CacheTest : public ::testing::Test {
protected:
    const GameFolder folder;
    /// Has room for three entries of 1,000 bytes.
    Cache cache{folder.path(), 3500};

    [[nodiscard]] std::vector<fs::path> files() const { return {fs::directory_iterator(cache.folder()), {}}; }

    void let_hours_pass() const {
        for (const fs::path& file : files()) {
            fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(2));
        }
    }
};

std::string value_for(std::uint64_t key) {
    std::string value(1000, static_cast<char>('a' + key));
    return value;
}

TEST(Hash, IsWhatXxhsumPrints) {
    EXPECT_EQ(to_hex(hash_of("")), "99aa06d3014798d86001c324468d497f");
}

TEST_F(CacheTest, DropsAnEntryThatIsCutShortOrAltered) {
    for (const std::size_t keep : {0, 10, 1000, 1031, 1032}) {
        cache.store({1}, value_for(1));
        ASSERT_EQ(cache.load({1}), value_for(1));
        std::string bytes = formats::read_file(files().at(0));
        bytes[5] ^= 1;
        formats::write_file_atomically(files().at(0), bytes.substr(0, keep));

        EXPECT_EQ(cache.load({1}), std::nullopt);
        EXPECT_THAT(files(), ::testing::IsEmpty());
    }
}

TEST_F(CacheTest, DoesNotTakeOneEntryForAnother) {
    cache.store({1}, value_for(1));
    cache.store({2}, value_for(2));
    const std::vector<fs::path> both = files();
    fs::remove(both.at(1));
    fs::copy_file(both.at(0), both.at(1));

    EXPECT_NE(cache.load({1}).has_value(), cache.load({2}).has_value());
}

TEST_F(CacheTest, KeepsToItsLimitByDroppingWhatWasUsedLongestAgo) {
    for (const std::uint64_t key : {1, 2, 3}) {
        cache.store({key}, value_for(key));
        let_hours_pass();
    }
    ASSERT_TRUE(cache.load({1}));
    cache.store({4}, value_for(4));
    cache.store({5}, std::string(4000, 'x'));
    cache.trim();

    EXPECT_EQ(files().size(), 3U);
    EXPECT_FALSE(cache.load({2}));
    EXPECT_TRUE(cache.load({1}) && cache.load({3}) && cache.load({4}));
}

TEST_F(CacheTest, SweepsUpAfterKilledProcessesAndRemovesNothingElse) {
    const std::string stem = "entries/." + std::string(32, 'a') + ".bspc-0000000";
    const std::string like_an_entry = "entries/" + std::string(32, 'b');
    folder.write(stem + "1.tmp", "abandoned");
    folder.write(like_an_entry, std::string(9000, 'x'));
    folder.write("entries/notes.txt", std::string(9000, 'x'));
    let_hours_pass();
    folder.write(stem + "2.tmp", "being written");
    cache.store({1}, value_for(1));
    cache.trim();

    EXPECT_FALSE(folder.has(stem + "1.tmp"));
    EXPECT_TRUE(folder.has(stem + "2.tmp"));
    EXPECT_TRUE(folder.has("entries/notes.txt"));
    EXPECT_TRUE(folder.has(like_an_entry));
}

#ifndef _WIN32
TEST_F(CacheTest, GivesOnlyWholeEntriesWhileOtherProcessesWriteTrimAndAreKilled) {
    for (int round = 0; round < 20; ++round) {
        const pid_t child = fork();
        ASSERT_GE(child, 0);
        if (child == 0) {
            for (std::uint64_t step = 0; step < 100'000; ++step) {
                cache.store({step % 8}, value_for(step % 8));
                cache.trim();
            }
            _exit(0);
        }
        for (std::uint64_t step = 0; step < 40; ++step) {
            EXPECT_EQ(cache.load({step % 8}).value_or(value_for(step % 8)), value_for(step % 8));
            cache.store({step % 5}, value_for(step % 5));
            cache.trim();
        }
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
    }
    EXPECT_GT(cache.hits(), 0U);
    EXPECT_EQ(cache.take_fault(), std::nullopt);
}
#endif

TEST(CacheOptions, ACacheThatCannotBeWrittenIsANoteAndNoMore) {
    const GameFolder game(sample_files());
    const Outcome outcome = game.run({"maps/a.map", "--cache-dir", "maps/a.script"});

    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, ::testing::HasSubstr("[cache-unusable]"));
}

TEST(CacheOptions, NoCacheWritesNothing) {
    const GameFolder game(sample_files());
    ASSERT_EQ(game.run({"maps/a.map", "--cache-dir", "kept", "--no-cache"}).status, 0);
    EXPECT_FALSE(game.has("kept"));
    ASSERT_EQ(game.run({"maps/a.map", "--cache-dir", "kept"}).status, 0);
    EXPECT_TRUE(game.has("kept/entries"));
}

}  // namespace
}  // namespace bspc::testing
