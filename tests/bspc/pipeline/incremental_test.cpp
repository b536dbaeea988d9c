#include <fmt/format.h>

#include <functional>
#include <random>
#include <set>

#include "bspc/pipeline/sample_game.hpp"

namespace bspc::testing {
namespace {

namespace fs = std::filesystem;

class Incremental : public ::testing::Test {
protected:
    const GameFolder game{sample_files()};

    [[nodiscard]] std::string report() const {
        EXPECT_EQ(game.run({"maps/a.map", "--report", "r.json"}).status, 0);
        return game.read("r.json");
    }

    void replace(const std::string& file, const std::string& from, const std::string& to) const {
        std::string text = game.read(file);
        game.write(file, text.replace(text.find(from), from.size(), to));
    }
};

TEST_F(Incremental, AMaterialsColourRedoesNothingThatIsCached) {
    const std::string cold = report();
    replace("materials/a.mtr", "pulse[time]", "0.5");
    const std::string warm = report();

    for (const char* stage : {"objects", "tree", "areas", "surfaces", "chunks", "visibility", "meshes", "textures"}) {
        EXPECT_GT(misses_of(cold, stage), 0) << stage;
        EXPECT_EQ(misses_of(warm, stage), 0) << stage;
    }
}

TEST_F(Incremental, MovingAPropRedoesOnlyTheChunks) {
    ASSERT_EQ(misses_of(report(), "tree"), 2);
    game.write("maps/a.map", SampleMap{.prop_x = -120}.text());
    const std::string warm = report();

    for (const char* stage : {"objects", "tree", "areas", "surfaces", "visibility", "meshes", "textures"}) {
        EXPECT_EQ(misses_of(warm, stage), 0) << stage;
    }
    EXPECT_EQ(misses_of(warm, "chunks"), 1);
}

TEST_F(Incremental, PaintingAnImageBakesOnlyThatOne) {
    ASSERT_GT(misses_of(report(), "textures"), 1);
    game.write("textures/wall.png", plain_image(1));
    EXPECT_EQ(misses_of(report(), "textures"), 1);
}

/// Makes one random change at a time to a game's sources, its options or its cache.
class Editor {
public:
    Editor(const GameFolder& game, unsigned seed) : game_(game), random_(seed) {}

    void edit() {
        const std::vector<std::function<void()>> edits{
            [&] { save(map_.prop_x = -30.0 - below(200)); },
            [&] { save(map_.pillar_x = -40.0 - below(200)); },
            [&] { save(map_.has_portal = !map_.has_portal); },
            [&] { save(map_.lights_the_closet = !map_.lights_the_closet); },
            [&] { save(map_.leaks = below(3) == 0); },
            [&] { save(map_.skin = any({"red", "unused_skin", "none"})); },
            [&] { game_.write("maps/a.map", "// moves every line\n" + game_.read("maps/a.map")); },
            [&] { game_.write(any_image(), plain_image(static_cast<std::uint8_t>(below(256)), 4U << below(3))); },
            [&] { game_.write(any_image(), "damaged"); },
            [&] { fs::remove(game_.path() / any_image()); },
            [&] {
                game_.write(
                    "materials/0.mtr",
                    fmt::format("{} {{ {} }}", any({"trim", "crate", "red", "other"}),
                                any({"diffusemap textures/red", "translucent\n { blend blend\n map textures/trim }",
                                     "{ map textures/trim\n alphaTest 0.3 }", "{ map textures/trim\n alphaTest 0.7 }",
                                     "discrete\n diffusemap textures/trim", "bumpmap textures/trim", "blned"})));
            },
            [&] { game_.write("materials/tables.mtr", fmt::format("table pulse {{ {{ 0, {} }} }}", below(9))); },
            [&] { fs::remove(game_.path() / "materials/0.mtr"); },
            [&] {
                game_.write("models/barrel.obj",
                            fmt::format("v 0 0 0\nv 8 0 0\nv 0 8 0\nv 0 0 {}\nusemtl trim\nf 1 2 4\nf 2 3 4\nf 3 1 4\n",
                                        1 + below(60)));
            },
            [&] {
                game_.write("bspc.cfg", any({"", "vis = full", "raw-textures = on", "chunk-size = 128",
                                             "dialect = darkmod", "revision = r2", "allow-leaks = on"}));
            },
            [&] { damage_an_entry(); },
        };
        edits[below(edits.size())]();
    }

private:
    unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }
    std::string any(std::initializer_list<const char*> choices) { return choices.begin()[below(choices.size())]; }
    std::string any_image() { return "textures/" + any({"wall", "floor", "trim", "bumps", "red", "density"}) + ".png"; }
    void save(const auto& /*changed*/) const { game_.write("maps/a.map", map_.text()); }

    void damage_an_entry() {
        std::error_code none_yet;
        const std::set<fs::path> entries(fs::directory_iterator(game_.path() / "kept/entries", none_yet), {});
        if (!entries.empty()) {
            const fs::path& entry = *std::next(entries.begin(), below(entries.size()));
            fs::resize_file(entry, fs::file_size(entry) / 2);
        }
    }

    const GameFolder& game_;
    std::mt19937 random_;
    SampleMap map_;
};

class RandomEdits : public ::testing::TestWithParam<unsigned> {};

// A batch, so that a map wrongly taken to be up to date shows as well as a wrong entry.
TEST_P(RandomEdits, LeaveTheCachedBuildIdenticalToAColdOne) {
    const GameFolder game(sample_files());
    Editor editor(game, GetParam());
    const auto build = [&](const std::string& folder, const std::string& cache_option) {
        Outcome outcome = game.run({"maps", "--emit", "bmap,proc", "--format", "json", "--rule", "stale-output=off",
                                    "--rule", "pointfile=off", "--out-dir", folder, cache_option});
        for (const char* file : {"a.bmap", "a.proc", "hills.bmap", "hills.proc"}) {
            outcome.err += game.has(folder + "/maps/" + file) ? game.read(folder + "/maps/" + file) : "none";
        }
        return outcome;
    };
    for (int step = 0; step < 40; ++step, editor.edit()) {
        const Outcome cached = build("warm", "--cache-dir=kept");
        const Outcome cold = build("cold", "--no-cache");
        ASSERT_EQ(cached.status, cold.status) << "step " << step;
        ASSERT_EQ(cached.out, cold.out) << "step " << step;
        ASSERT_TRUE(cached.err == cold.err) << "the outputs differ at step " << step;
        ASSERT_TRUE(step > 0 || cold.status == 0) << cold.out;
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, ::testing::Values(1U, 2U, 3U, 4U));

}  // namespace
}  // namespace bspc::testing
