// 8 km by 8 km of rolling ground with half a million objects: compiling it, and flying across it.

#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <chrono>

#include "bspc/support/compiled.hpp"
#include "bspc/support/outdoors.hpp"
#include "formats/image.hpp"
#include "loader/culler.hpp"
#include "loader/streamer.hpp"

namespace bspc::testing {
namespace {

constexpr double kHalfWidth = 157'500;
constexpr double kCells = 2048;

/// Hills 1 km apart and up to 200 m high, kept to half a metre. Trees show from 1 km, and the rest from 300 m.
constexpr const char* kDeclarations = R"(
    material grass { diffusemap grass.png }
    material dirt { diffusemap grass.png }
    material cliff { diffusemap grass.png }
    material crate { diffusemap grass.png }
    terrain land {
        material grass  extent 315000 315000  cell 153.81  noise plain 40000  height 0 to 8000  maxError 19.685
        layer dirt { noise plain 12000  threshold 0.6 }  layer cliff { slope 14 to 90 } }
    object tree { model crate.obj  height 400 to 700  lod 6000 model low.obj  cullDistance 40000 }
    object rock { model crate.obj  skin red  cullDistance 12000 }
    object bush { model low.obj  cullDistance 12000 }
    scatter woods { object tree  density 4  spacing 250  noise plain 30000  threshold 0.5 }
    scatter scrub { object rock  object bush weight 2  density 3.1  scale 1 to 2 })";

CompileResult compile_world(const CompileOptions& options = {}) {
    const PropGame game(
        kDeclarations,
        {{"grass.png",
          formats::write_png({512, 512, std::vector(std::size_t{512} * 512, formats::Rgba{0, 99, 0, 255})})}});
    decl::Diagnostics diagnostics;
    return game.compile(parse(outdoors(kHalfWidth, {{"scatter1", "woods"}, {"scatter2", "scrub"}}).text()), options,
                        diagnostics);
}

/// With OpenCL, the label names the device, and `opening` is the time to load it and build the kernels.
void compile_terrain(benchmark::State& state, bool opencl) {
    if (opencl) {
        const auto start = std::chrono::steady_clock::now();
        const std::optional<std::string> device = opencl_device_name();
        if (!device) {
            state.SkipWithError("there is no OpenCL device");
            return;
        }
        state.SetLabel(*device);
        state.counters["opening"] = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    for ([[maybe_unused]] const auto iteration : state) {
        const CompileResult result = compile_world({.opencl = opencl});
        for (const StageReport& stage : result.stages) {
            if (stage.seconds > 0.1 || stage.name == "heights" || stage.name == "quadtree") {
                state.counters[stage.name] = stage.seconds;
            }
        }
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        state.counters["peak_megabytes"] = static_cast<double>(usage.ru_maxrss) / 1024;
        state.counters["file_megabytes"] = static_cast<double>(result.bmap.size()) / (1 << 20);
        state.counters["objects"] = static_cast<double>(result.instances);
        state.counters["percent_dropped"] = 100 - 100 * static_cast<double>(result.triangles) / (2 * kCells * kCells);
    }
}

/// From corner to corner, so many units above the ground.
void fly_across(benchmark::State& state) {
    static const loader::World world(bmap::read(compile_world().bmap).map.value());
    loader::Culler culler(world);
    loader::Streamer streamer(world);
    double step = 0;
    double instances = 0;
    double triangles = 0;
    double seen = 0;
    std::vector<double> times;
    for ([[maybe_unused]] const auto iteration : state) {
        const double along = (2 * ++step / static_cast<double>(state.max_iterations + 1) - 1) * kHalfWidth;
        const bmap::Point eye{
            along, along,
            world.ground_at(along, along).value_or(bmap::GroundPoint{}).height + static_cast<double>(state.range(0))};
        const auto start = std::chrono::steady_clock::now();
        benchmark::DoNotOptimize(streamer.update(eye));
        const loader::Visible visible = culler.cull(loader::View::looking(eye, 45, 0, 60, 16.0 / 9));
        times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        state.SetIterationTime(times.back());

        instances += static_cast<double>(visible.instances.size());
        for (const std::uint32_t cluster : visible.clusters) {
            triangles += world.map().clusters[cluster].indices.count / 3.0;
        }
        const std::int32_t own = world.locate(eye).chunk;
        for (std::int32_t chunk = 0; std::cmp_less(chunk, world.map().chunks.size()); ++chunk) {
            seen += world.map().chunks[chunk].bounds[0][2] < 0 && world.may_see(own, chunk) ? 100.0 / 1024 : 0;
        }
    }
    std::ranges::sort(times);
    state.counters["99th_percentile_ms"] = times[times.size() * 99 / 100] * 1000;
    state.counters["instances"] = {instances, benchmark::Counter::kAvgIterations};
    state.counters["triangles"] = {triangles, benchmark::Counter::kAvgIterations};
    state.counters["percent_of_tiles_in_table"] = {seen, benchmark::Counter::kAvgIterations};
}

void once(benchmark::internal::Benchmark* benchmark) {
    benchmark->Unit(benchmark::kMillisecond)->UseRealTime()->MeasureProcessCPUTime()->Iterations(1);
}

BENCHMARK_CAPTURE(compile_terrain, cpu, false)->Apply(once);
BENCHMARK_CAPTURE(compile_terrain, opencl, true)->Apply(once);
BENCHMARK(fly_across)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(2000)->Arg(70)->Arg(4000);

}  // namespace
}  // namespace bspc::testing
