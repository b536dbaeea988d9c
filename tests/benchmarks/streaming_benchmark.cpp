// Baking a map's textures and their table, opening it, and streaming them. The map is a generated one, unless
// BSPC_BENCHMARK_MAP names another.

#include <benchmark/benchmark.h>

#include <cstdlib>
#include <random>
#include <stdexcept>

#include "bspc/support/compiled.hpp"
#include "bspc/support/textured.hpp"
#include "loader/streamer.hpp"
#include "support/json.hpp"

namespace bspc::testing {
namespace {

/// Holds the compiled map, a.bmap.
class Subject {
public:
    Subject() {
        if (const char* path = std::getenv("BSPC_BENCHMARK_MAP")) {
            map_ = std::filesystem::absolute(path).string();
        } else {
            for (const auto& [name, bytes] : textured_files(400, 512)) {
                folder_.write(name, bytes);
            }
            folder_.write(map_, gallery(32, 32, 400).text());
        }
        compile(nullptr);
    }

    void compile(benchmark::UserCounters* seconds) const {
        const support::Outcome outcome = folder_.run({map_, "-o", "a.bmap", "--report=a.json", "--no-cache"});
        if (outcome.status != 0) {
            throw std::runtime_error(outcome.err);
        }
        const std::string report = folder_.read("a.json");
        const std::vector<std::string> names = support::json_column(report, "/stages", "name");
        for (std::size_t i = 0; seconds != nullptr && i < names.size(); ++i) {
            if (names[i].starts_with("texture")) {
                (*seconds)[names[i]] = std::stod(support::json_column(report, "/stages", "seconds")[i]);
            }
        }
    }

    [[nodiscard]] loader::World open() const { return loader::open(folder_.path() / "a.bmap").world.value(); }

    [[nodiscard]] double bytes(const std::string& key) const {
        return std::stod(support::json_at(folder_.run({"info", "--json", "a.bmap"}).out, "/texture_memory/" + key));
    }

private:
    support::GameFolder folder_;
    std::string map_ = "maps/a.map";
};

const Subject& subject() {
    static const Subject subject;
    return subject;
}

/// The whole compile, with nothing baked before. The counters are the seconds of the two stages.
void compile_with_textures(benchmark::State& state) {
    const Subject& map = subject();
    for ([[maybe_unused]] const auto iteration : state) {
        map.compile(&state.counters);
    }
}

void open_without_levels(benchmark::State& state) {
    const Subject& map = subject();
    for ([[maybe_unused]] const auto iteration : state) {
        benchmark::DoNotOptimize(map.open());
    }
}

/// The counters are bytes: what the table's rows need, and what the streamer holds with its look-ahead.
void settle_in_every_chunk(benchmark::State& state) {
    const loader::World world = subject().open();
    loader::Streamer streamer(world);
    double sum = 0;
    double worst = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        for (const bmap::Chunk& chunk : world.map().chunks) {
            streamer.settle(chunk.point);
            sum += static_cast<double>(streamer.resident_bytes());
            worst = std::max(worst, static_cast<double>(streamer.resident_bytes()));
        }
    }
    state.counters["chunks"] = static_cast<double>(world.map().chunks.size());
    state.counters["whole"] = subject().bytes("whole");
    state.counters["row_mean"] = subject().bytes("mean");
    state.counters["row_worst"] = subject().bytes("worst");
    state.counters["held_mean"] = {sum / state.counters["chunks"], benchmark::Counter::kAvgIterations};
    state.counters["held_worst"] = worst;
}

/// The eye flies from each chunk to the next, in 100 frames.
void update_each_frame(benchmark::State& state) {
    const loader::World world = subject().open();
    const std::vector<bmap::Chunk>& chunks = world.map().chunks;
    loader::Streamer streamer(world);
    streamer.settle(chunks[0].point);
    std::size_t frame = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const Vec3 from = to_vector(chunks[frame / 100 % chunks.size()].point);
        const Vec3 to = to_vector(chunks[(frame / 100 + 1) % chunks.size()].point);
        streamer.update(to_array(from + (to - from) * (static_cast<double>(frame++ % 100) / 100)));
    }
}

/// Half a million instances of 32 objects, in one open hall where every chunk sees every other.
void table_for_instances(benchmark::State& state) {
    constexpr int kWidth = 65'536;
    const PropGame game("", textured_files(32, 1024));
    TestMap hall;
    hall.add_room({0, 0, 0}, {kWidth, kWidth, 1024}).add_light({8, 8, 8});
    std::mt19937 random(1);
    const auto coordinate = [&] { return static_cast<double>(1 + random() % (kWidth - 2)); };
    for (int i = 0; i < 500'000; ++i) {
        hall.add(prop(to_vector({coordinate(), coordinate(), 1}),
                      {{"model", "t" + std::to_string(i % 32) + ".obj"}, {"modelscale", std::to_string(1 + i % 7)}}));
    }
    const formats::Map map = parse(hall.text());
    for ([[maybe_unused]] const auto iteration : state) {
        decl::Diagnostics diagnostics;
        const CompileResult result = game.compile(map, {}, diagnostics);
        const StageReport& stage = *std::ranges::find(result.stages, "texture_table", &StageReport::name);
        state.counters["texture_table"] = stage.seconds;
        state.counters["entries"] = static_cast<double>(stage.counts.at(0).second);
        state.counters["chunks"] = static_cast<double>(result.chunks);
    }
}

BENCHMARK(compile_with_textures)->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime()->UseRealTime();
BENCHMARK(open_without_levels)->Unit(benchmark::kMillisecond);
BENCHMARK(settle_in_every_chunk)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK(update_each_frame)->Unit(benchmark::kMicrosecond);
BENCHMARK(table_for_instances)->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime()->UseRealTime();

}  // namespace
}  // namespace bspc::testing
