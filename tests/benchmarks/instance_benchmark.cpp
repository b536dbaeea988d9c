// Frames of a hall of lamps, each of which flickers in its own colour and at its own rate.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

void flickering_instances(benchmark::State& state) {
    const auto count = static_cast<int>(state.range(0));
    TestMap map = unlit(TestMap().add_room({-512, -512, 0}, {512, 512, 1024}), {0, 0, 8});
    for (int index = 0; index < count; ++index) {
        map.add(bspc::testing::prop(Eigen::Vector3i(index % 100 * 8 - 400, index / 100 * 8 - 400, 8).cast<double>(),
                                    {{"model", "lamp.obj"},
                                     {"_color", fmt::format("{} 0.5 0.5", static_cast<double>(index) / count)},
                                     {"shaderParm4", std::to_string(1 + index * 0.001)}}));
    }
    Studio studio(compile(map,
                          "table flicker { { 0.2, 1, 0.5, 0.9 } }"
                          "lamp { { blend add map _white colored green flicker[ time * parm4 ] rotate time / parm4 } }",
                          {{"lamp.obj", bspc::testing::box_model({-2, -2, 0}, {2, 2, 4}, "lamp")}}));
    constexpr Camera kAbove{{0, 0, 1000}, 0, 90};
    renderer::Statistics statistics = studio.shoot(kAbove).statistics;
    for ([[maybe_unused]] auto frame : state) {
        studio.viewer.settings.time += 1.0 / 60;
        statistics = studio.shoot(kAbove).statistics;
    }
    state.counters["instances"] = static_cast<double>(statistics.instances);
    state.counters["draw_calls"] = static_cast<double>(statistics.draw_calls);
}

BENCHMARK(flickering_instances)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime();

}  // namespace
}  // namespace bspview::testing
