// The compiler on generated maps, from text in memory to bytes in memory.

#include <benchmark/benchmark.h>

#include "bspc/support/compiled.hpp"

namespace bspc::testing {
namespace {

void compile_to_proc(benchmark::State& state, const TestMap& map) {
    const std::string text = map.text();
    const decl::Library library = test_library();
    for ([[maybe_unused]] const auto iteration : state) {
        decl::Diagnostics diagnostics;
        const CompileResult result =
            bspc::compile(parse(text), library, {.emit_bmap = false, .emit_proc = true}, diagnostics);
        state.counters["triangles"] = static_cast<double>(result.triangles);
    }
}

void proc_of_room_grid(benchmark::State& state) {
    const auto side = static_cast<int>(state.range(0));
    compile_to_proc(state, room_grid(side, side));
}

void proc_of_turned_room_grid(benchmark::State& state) {
    const auto side = static_cast<int>(state.range(0));
    const Eigen::Isometry3d turn(Eigen::AngleAxisd(0.4, Vec3(1, 2, 3).normalized()));
    compile_to_proc(state, room_grid(side, side).move(turn).write_planes_as("{:.6f}"));
}

BENCHMARK(proc_of_room_grid)->Arg(16)->Arg(48)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(proc_of_turned_room_grid)->Arg(16)->Arg(48)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace bspc::testing
