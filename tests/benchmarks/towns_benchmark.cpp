// 8 km by 8 km with 20 towns, 3,000 plots and half a million objects, compiled with and without OpenCL.

#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include "bspc/support/compiled.hpp"
#include "bspc/support/outdoors.hpp"
#include "formats/image.hpp"

namespace bspc::testing {
namespace {

constexpr double kHalfWidth = 157'500;

/// The hills of terrain_benchmark, with three layers.
constexpr const char* kDeclarations = R"(
    material grass { diffusemap grass.png }
    material rock { diffusemap grass.png }
    material gravel { diffusemap grass.png }
    material crate { diffusemap grass.png }
    terrain land {
        material grass  extent 315000 315000  cell 153.81  noise plain 40000  height 0 to 8000  maxError 19.685
        layer rock { slope 25 to 90 }
        layer gravel { on plots }
        layer gravel { on roads }
    }
    object tree { model crate.obj  height 400 to 700  lod 6000 model low.obj  cullDistance 40000 }
    object stone { model crate.obj  skin red  cullDistance 12000 }
    object bush { model low.obj  cullDistance 12000 }
    scatter woods { object tree  density 4  spacing 250  noise plain 30000  threshold 0.5 }
    scatter scrub { object stone  object bush weight 2  density 3.3  scale 1 to 2 }

    object cottage { model crate.obj  size 160 240 180 }
    object house { model crate.obj  size 220 180 280 }
    object barn { model crate.obj  size 280 220 200 }
    road lanes { width 200  noise plain 20000  cost 2 }
    town market { building cottage weight 3  building house weight 2  building barn  houses 150  streetWidth 160 }
    sites farmland { town market  count 20  spacing 45000  noise plain 60000  noise ridged 90000  threshold 0.5 })";

/// The argument is 1 for OpenCL. The peak memory is the process's, so run each alone to compare them.
void compile_towns(benchmark::State& state) {
    CompileOptions options{.light = Baking::none};
    options.opencl = state.range(0) != 0;
    const PropGame game(
        kDeclarations,
        {{"grass.png",
          formats::write_png({512, 512, std::vector(std::size_t{512} * 512, formats::Rgba{0, 99, 0, 255})})}});
    const formats::Map map =
        parse(outdoors(kHalfWidth, {{"scatter", "woods scrub"}, {"road", "lanes"}, {"sites", "farmland"}}).text());
    for ([[maybe_unused]] const auto iteration : state) {
        decl::Diagnostics diagnostics;
        const CompileResult result = game.compile(map, options, diagnostics);
        if (!result.succeeded) {
            state.SkipWithError(diagnostics.list().back().message.c_str());
            return;
        }
        for (const StageReport& stage : result.stages) {
            if (stage.seconds > 0.1 || stage.name == "heights") {
                state.counters[stage.name + "_seconds"] = stage.seconds;
            }
            for (const auto& [name, count] : stage.name == "towns" ? stage.counts : StageReport{}.counts) {
                state.counters[name] = static_cast<double>(count);
            }
        }
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        state.counters["peak_megabytes"] = static_cast<double>(usage.ru_maxrss) / 1024;
        state.counters["file_megabytes"] = static_cast<double>(result.bmap.size()) / (1 << 20);
        state.counters["objects"] = static_cast<double>(result.instances);
        state.counters["faults"] = static_cast<double>(diagnostics.list().size());
    }
    state.SetLabel(options.opencl ? opencl_device_name().value_or("") : "CPU");
}

BENCHMARK(compile_towns)
    ->ArgName("opencl")
    ->Arg(0)
    ->Arg(1)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->MeasureProcessCPUTime()
    ->Iterations(1);

}  // namespace
}  // namespace bspc::testing
