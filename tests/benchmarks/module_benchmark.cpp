// Swapping the example game's code under a viewer that shows the demo level.

#include <benchmark/benchmark.h>

#include <algorithm>

#include "bspview/offscreen_context.hpp"
#include "bspview/viewer.hpp"
#include "support/game_folder.hpp"

namespace bspview {
namespace {

/// From the first look at a new file to the end of the new code's first frame, without drawing.
void swap_module(benchmark::State& state) {
    const std::string code = formats::read_file(BSPC_GAME);
    const support::GameFolder folder{{"game.so", code}};
    const std::string source = BSPC_SOURCE_FOLDER "/maps/maps/cloister.map";
    const support::Outcome compiled = folder.run({source, "-o", "a.bmap", "--light", "none", "--no-cache"});
    if (compiled.status != 0) {
        state.SkipWithError(compiled.err.c_str());
        return;
    }
    const Options options{.map = folder.path() / "a.bmap", .module = folder.path() / "game.so"};
    const OffscreenContext context;
    Viewer viewer(options, open_map(options.map));
    viewer.advance({}, kDefaultSpeed, 1.0 / 60);
    for ([[maybe_unused]] const auto iteration : state) {
        state.PauseTiming();
        formats::write_file_atomically(options.module, code);
        state.ResumeTiming();
        viewer.look_at_module(0);
        viewer.look_at_module(0);
        viewer.advance({}, kDefaultSpeed, 1.0 / 60);
        if (std::ranges::none_of(viewer.take_messages(),
                                 [](const Message& message) { return message.text.starts_with("loaded "); })) {
            state.SkipWithError("the code was not swapped");
            return;
        }
    }
    state.counters["file_bytes"] = static_cast<double>(code.size());
}

BENCHMARK(swap_module)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(200);

}  // namespace
}  // namespace bspview
