#include "loader/streamer.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <random>
#include <thread>

#include "bspc/support/textured.hpp"
#include "support/json.hpp"

namespace loader {
namespace {

using namespace bspc::testing;
using bmap::Point;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr int kRooms = 24;

/// A row of rooms along x, each with a texture of its own, and two objects that are in none.
const std::string& corridor() {
    static const std::string bytes =
        PropGame("object barrel { model t24.obj  mobile  cullDistance 600 }  object statue { model t25.obj }",
                 textured_files(kRooms + 2, 256))
            .compile(gallery(kRooms, 1, kRooms).set_world_key("bake_objects", "barrel statue"))
            .result.bmap;
    return bytes;
}

World load(const std::string& bytes = corridor()) {
    return World(bmap::read(bytes).map.value());
}

Point at(double x) {
    return {x, 200, 64};
}

/// Stands for a renderer, and checks that each change is one that it can make.
class Renderer {
public:
    explicit Renderer(const World& world) : world_(world) {
        for (const bmap::Texture& texture : world.map().textures) {
            finest.push_back(texture.levels.count);
        }
    }

    void apply(const TextureChanges& changes) {
        for (const auto& [kind, texture, level, data] : changes.levels) {
            const std::uint64_t size = bmap::level_size(world_.map().textures[texture], level).bytes;
            if (kind == LevelChange::Kind::load) {
                ASSERT_EQ(level, --finest[texture]);
                ASSERT_EQ(data.size(), size);
                reloads += loads_[{texture, level}]++ > 0 ? 1 : 0;
                bytes += size;
            } else {
                ASSERT_EQ(level, finest[texture]++);
                ASSERT_LT(level, world_.map().textures[texture].streamed_levels);
                ++unloads;
                bytes -= size;
            }
            most_bytes = std::max(most_bytes, bytes);
        }
        errors.insert(errors.end(), changes.errors.begin(), changes.errors.end());
    }

    [[nodiscard]] std::uint32_t level_of(const std::string& texture) const {
        return finest[texture_named(world_.map(), texture)];
    }

    [[nodiscard]] bool has_all_for(const Point& eye) const {
        const std::vector<std::uint32_t> row = levels_in_row(world_.map(), world_.locate(eye).chunk);
        return std::ranges::equal(finest, row, std::less_equal{});
    }

    std::vector<std::uint32_t> finest;
    std::vector<std::string> errors;
    std::uint64_t bytes = 0;
    std::uint64_t most_bytes = 0;
    int reloads = 0;
    int unloads = 0;

private:
    const World& world_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> loads_;
};

/// In steps of 8 units, which miss the walls' middles.
template <class Step>
void walk(int from, int to, const Step& step) {
    for (int x = from; x != to; x += from < to ? 8 : -8) {
        step(at(x + 4));
    }
}

std::uint64_t base_bytes(const World& world) {
    std::uint64_t bytes = 0;
    for (const bmap::Texture& texture : world.map().textures) {
        bytes += bmap::bytes_from(texture, texture.streamed_levels);
    }
    return bytes;
}

TEST(Streamer, GivesSomethingToDrawAtOnceAndTheRestInTheBackground) {
    const World world = load();
    Streamer streamer(world);
    Renderer renderer(world);

    renderer.apply(streamer.update(at(128)));
    EXPECT_EQ(renderer.bytes, base_bytes(world));
    EXPECT_GT(streamer.pending_bytes(), 0);

    while (streamer.pending_bytes() > 0) {
        std::this_thread::yield();
        renderer.apply(streamer.update(at(128)));
    }
    EXPECT_TRUE(renderer.has_all_for(at(128)));
    EXPECT_EQ(renderer.bytes, streamer.resident_bytes());
    EXPECT_EQ(streamer.finest_level(texture_named(world.map(), "t0")), 0);
    EXPECT_EQ(renderer.level_of("t23"), 2);
}

TEST(Streamer, ALevelArrivesBeforeItShowsAndGoesWhenLeftBehind) {
    const World world = load();
    Streamer streamer(world);
    Renderer renderer(world);

    walk(16, kRooms * 256 - 256, [&](const Point& eye) {
        renderer.apply(streamer.update_and_wait(eye));
        if (const Point ahead = at(eye[0] + 128); world.locate(eye).chunk >= 0 && world.locate(ahead).chunk >= 0) {
            EXPECT_TRUE(renderer.has_all_for(ahead)) << eye[0];
        }
    });

    EXPECT_EQ(renderer.reloads, 0);
    EXPECT_EQ(renderer.level_of("t0"), 2);
}

TEST(Streamer, PacingAcrossABorderReloadsNothing) {
    const World world = load();
    const auto reloads = [&](const StreamerOptions& options, int reach) {
        Streamer streamer(world, options);
        Renderer renderer(world);
        const auto step = [&](const Point& eye) { renderer.apply(streamer.update_and_wait(eye)); };
        for (int lap = 0; lap < 3; ++lap) {
            walk(3072 - reach, 3072 + reach, step);
            walk(3072 + reach, 3072 - reach, step);
        }
        return renderer.reloads;
    };

    EXPECT_EQ(reloads({}, 32), 0);
    EXPECT_EQ(reloads({}, 384), 0);
    EXPECT_GT(reloads({.slack = 0}, 32), 0);
}

TEST(Streamer, NeverExceedsItsBudgetOnAnyWalk) {
    const World world = load();
    std::mt19937 random(1);
    for (const std::uint64_t room : {0, 10'000, 50'000, 150'000}) {
        const std::uint64_t budget = base_bytes(world) + room;
        Streamer streamer(world, {.budget = budget});
        Renderer renderer(world);
        double x = 128;
        for (int frame = 0; frame < 1500; ++frame) {
            x = frame % 100 == 0 ? static_cast<double>(random() % 7000) - 500
                                 : x + static_cast<double>(random() % 64) - 24;
            renderer.apply(frame % 7 == 0 ? streamer.update_and_wait(at(x)) : streamer.update(at(x)));
            ASSERT_EQ(streamer.resident_bytes(), renderer.bytes);
            ASSERT_LE(renderer.bytes + streamer.pending_bytes(), budget);
        }
        EXPECT_LE(renderer.most_bytes, budget);
        EXPECT_GT(renderer.most_bytes + 8192, budget);
    }
}

TEST(Streamer, UnderABudgetKeepsWhatIsNearestAndAlwaysTheSmallLevels) {
    const World world = load();
    Streamer tight(world, {.budget = base_bytes(world) + 8192 + 32768});
    Renderer renderer(world);
    walk(16, 3200, [&](const Point& eye) { renderer.apply(tight.update_and_wait(eye)); });
    EXPECT_EQ(renderer.level_of("t12"), 0);

    Streamer starved(world, {.budget = 1});
    EXPECT_THAT(starved.settle(at(128)).errors, IsEmpty());
    EXPECT_EQ(starved.resident_bytes(), base_bytes(world));
}

TEST(Streamer, SettlesOnTheSameLevelsWhereverItHasBeen) {
    World world = load();
    world.add(world.find_object("barrel").value(), {at(1700)});
    for (const std::uint64_t room : {100'000, 100'000'000}) {
        for (const Point& eye : {at(3000), at(-500), Point{3000, 200, 4000}}) {
            const StreamerOptions options{.budget = base_bytes(world) + room};
            Streamer fresh(world, options);
            Streamer travelled(world, options);
            Renderer first(world);
            Renderer second(world);
            walk(16, 3600, [&](const Point& place) { second.apply(travelled.update(place)); });
            second.apply(travelled.update_and_wait(at(2400)));
            first.apply(fresh.settle(eye));
            second.apply(travelled.settle(eye));

            EXPECT_EQ(first.finest, second.finest);
            EXPECT_GT(first.bytes, base_bytes(world));
        }
    }
}

TEST(Streamer, FollowsTheInstancesThatTheGameAddsAndFreesTheirTexturesWithTheLast) {
    World world = load();
    Streamer streamer(world);
    Renderer renderer(world);
    const auto level = [&](const std::string& texture) {
        renderer.apply(streamer.update_and_wait(at(128)));
        return renderer.level_of(texture);
    };
    const std::uint32_t barrel = world.find_object("barrel").value();
    EXPECT_EQ(level("t24"), 2);

    const InstanceId first = world.add(barrel, {at(5000)});
    EXPECT_EQ(level("t24"), 2);
    world.move(first, {at(200)});
    EXPECT_EQ(level("t24"), 0);
    const InstanceId statue = world.add(world.find_object("statue").value(), {at(64)});
    const InstanceId second = world.add(barrel, {at(64)});
    world.remove(first);
    EXPECT_EQ(level("t24"), 0);
    world.remove(second);
    EXPECT_EQ(level("t24"), 2);
    EXPECT_EQ(level("t25"), 0);
    world.move(statue, {at(6000)});
    EXPECT_EQ(level("t25"), 2);
}

TEST(Streamer, FollowsTheMapsMobileInstances) {
    const PropGame game("object o { model t0.obj  mobile }", textured_files(1, 256));
    const World world(game.compile(one_room().add(prop({0, 0, 0}, {{"object", "o"}}))).map);
    Streamer streamer(world);
    streamer.settle({64, 64, 64});

    EXPECT_THAT(world.map().texture_needs, IsEmpty());
    EXPECT_EQ(streamer.finest_level(texture_named(world.map(), "t0")), 0);
}

TEST(Streamer, CountsTheGamesOwnUses) {
    const World world = load();
    const std::uint32_t texture = texture_named(world.map(), "t20");
    Streamer streamer(world);
    streamer.retain(texture);
    streamer.retain(texture);
    for (const std::uint32_t expected : {0, 2}) {
        streamer.release(texture);
        streamer.update_and_wait(at(128));
        EXPECT_EQ(streamer.finest_level(texture), expected);
    }
    EXPECT_THROW(streamer.release(texture), std::out_of_range);
}

TEST(Streamer, ADamagedLevelIsReportedOnceWhenItIsReadAndByVerify) {
    const World sound = load();
    const bmap::Map& map = sound.map();
    std::string bytes = corridor();
    for (const auto& [name, level] : {std::pair{"t0", 1U}, {"t9", 4U}}) {
        const std::uint32_t first = map.textures[texture_named(map, name)].levels.first;
        bytes[bytes.size() - map.texels.size() + map.texture_levels[first + level].offset] ^= 1;
    }
    const support::GameFolder folder{{"a.bmap", bytes}};
    const World world = open(folder.path() / "a.bmap").world.value();
    Streamer streamer(world);
    Renderer renderer(world);
    for (const double x : {128, 5000, 128}) {
        renderer.apply(streamer.settle(at(x)));
    }

    EXPECT_THAT(renderer.errors,
                ElementsAre(HasSubstr("level 4 of the texture 't9'"), HasSubstr("level 1 of the texture 't0'")));
    EXPECT_EQ(renderer.level_of("t0"), 2);
    EXPECT_EQ(renderer.level_of("t1"), 0);
    EXPECT_EQ(support::json_at(folder.run({"verify", "a.bmap", "--format=json"}).out, "/diagnostics/0/rule"),
              "bad-bmap");
}

TEST(Streamer, ReadsItsOwnFileAfterACompileHasReplacedIt) {
    const support::GameFolder folder{{"a.bmap", corridor()}, {"a.map", one_room().text()}};
    const World world = open(folder.path() / "a.bmap").world.value();
    ASSERT_EQ(folder.run({"a.map"}).status, 0);
    const TextureChanges changes = Streamer(world).settle(at(3000));

    EXPECT_THAT(world.map().texels, IsEmpty());
    EXPECT_THAT(changes.errors, IsEmpty());
    const World expected = load();
    for (const LevelChange& change : changes.levels) {
        EXPECT_TRUE(change.bytes == expected.read_level(change.texture, change.level).bytes);
    }
}

TEST(Streamer, OutlivesAFileThatIsCutShort) {
    const support::GameFolder folder{{"a.bmap", corridor()}};
    const World world = open(folder.path() / "a.bmap").world.value();
    Streamer streamer(world);
    streamer.settle(at(128));
    std::filesystem::resize_file(folder.path() / "a.bmap", 100);

    EXPECT_THAT(streamer.settle(at(3000)).errors.at(0), HasSubstr("cannot be read"));
}

}  // namespace
}  // namespace loader
