// Chunks and their visibility, on generated maps. scripts/benchmark times the whole compile.

#include <benchmark/benchmark.h>

#include "bspc/support/compiled.hpp"

namespace bspc::testing {
namespace {

/// Times only the chunks and their visibility.
void partition(benchmark::State& state, const TestMap& map) {
    for ([[maybe_unused]] const auto iteration : state) {
        const CompileResult result = compile_files(map);
        double seconds = 0;
        for (const StageReport& stage : result.stages) {
            seconds += stage.name == "chunks" || stage.name == "visibility" ? stage.seconds : 0;
        }
        state.SetIterationTime(seconds);
        state.counters["chunks"] = static_cast<double>(result.chunks);
    }
}

void visibility_of_room_grid(benchmark::State& state) {
    const auto side = static_cast<int>(state.range(0));
    partition(state, room_grid(side, side, state.range(1) != 0 ? Doorways::with_portals : Doorways::bare));
}

void visibility_of_turned_room_grid(benchmark::State& state) {
    const auto side = static_cast<int>(state.range(0));
    partition(state,
              room_grid(side, side, Doorways::bare).move(Eigen::Isometry3d(Eigen::AngleAxisd(0.4, Vec3::UnitZ()))));
}

void visibility_of_hall(benchmark::State& state) {
    const auto tiles = static_cast<int>(state.range(0));
    partition(state, tiled_hall(tiles, 65'536.0 / tiles));
}

void once(benchmark::internal::Benchmark* benchmark) {
    benchmark->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(1);
}

BENCHMARK(visibility_of_room_grid)->ArgNames({"side", "portals"})->ArgsProduct({{16, 48}, {0, 1}})->Apply(once);
BENCHMARK(visibility_of_turned_room_grid)->Arg(16)->Arg(48)->Apply(once);
BENCHMARK(visibility_of_hall)->ArgName("tiles")->Arg(1)->Arg(256)->Apply(once);

}  // namespace
}  // namespace bspc::testing
