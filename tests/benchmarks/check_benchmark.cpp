// Times all of `bspc check` on one large file of materials: reading, splitting, parsing, looking for images and
// printing the report.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "benchmarks/generated_materials.hpp"

namespace {

/// Without the images, each use of one is a warning, as in a mod that is checked without its base game.
void check(benchmark::State& state) {
    const std::size_t bytes = state.range(0) * generated::kMegabyte;
    const bool has_images = state.range(2) != 0;
    std::size_t count = 0;
    const support::GameFolder game(
        {{"materials/all.mtr", std::string(generated::kTable) + generated::materials(bytes, count)}});
    if (has_images) {
        generated::write_images(game);
    }
    while (state.KeepRunning()) {
        const auto outcome =
            game.run({"check", "--dialect=doom3", "--all-faults", fmt::format("--threads={}", state.range(1)), "."});
        if (outcome.status != 0 || outcome.err.ends_with(" 0 warnings.\n") != has_images) {
            state.SkipWithError("the report is not the expected one");
        }
    }
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(bytes));
}

}  // namespace

BENCHMARK(check)
    ->ArgNames({"MB", "threads", "images"})
    ->ArgsProduct({{10, 100}, {1, 2}, {1, 0}})
    ->Unit(benchmark::kMillisecond)
    ->MeasureProcessCPUTime()
    ->UseRealTime();
