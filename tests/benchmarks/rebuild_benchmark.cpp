// The whole program, files and all, on a map that has been compiled before.
// BSPC_BENCHMARK_MAP may name a real map, whose game folder is then copied. Otherwise one is generated.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstdlib>

#include "bspc/support/textured.hpp"
#include "formats/files.hpp"

namespace bspc::testing {
namespace {

namespace fs = std::filesystem;

support::Files files_of_game() {
    support::Files files;
    if (const char* path = std::getenv("BSPC_BENCHMARK_MAP")) {
        decl::Diagnostics ignored;
        const formats::GameFiles game(std::vector{formats::find_game_folder(path)}, ignored);
        for (const formats::GameFile* file : game.list_all()) {
            files.emplace_back(file->name, game.read(*file));
        }
        files.emplace_back("maps/timed.map", formats::read_file(path));
        return files;
    }
    files = textured_files(64, 512);
    TestMap map = gallery(16, 16, 64);
    for (int room = 0; room < 256; ++room) {
        const auto [row, column] = std::div(room, 16);
        map.add(prop({256.0 * column + 64, 256.0 * row + 64, 16}, {{"model", fmt::format("t{}.obj", room % 64)}}));
    }
    files.emplace_back("maps/timed.map", map.text());
    return files;
}

using Edit = void (*)(const support::GameFolder& game, int step);

void change_nothing(const support::GameFolder& /*game*/, int /*step*/) {}

void empty_cache(const support::GameFolder& game, int /*step*/) {
    fs::remove_all(game.path() / ".kept");
}

void remove_output(const support::GameFolder& game, int /*step*/) {
    fs::remove(game.path() / "maps/timed.bmap");
}

/// Raises the last entity that has a model file by a unit.
void move_prop(const support::GameFolder& game, int /*step*/) {
    std::string text = game.read("maps/timed.map");
    decl::Diagnostics ignored;
    const formats::Map map = formats::parse_map({"", text}, ignored).value();
    text = map.source.text();
    for (const formats::MapEntity& entity : map.entities | std::views::reverse) {
        const auto* origin = entity.find("origin");
        if (origin != nullptr && entity.find("model") != nullptr && entity.brushes.empty() && entity.patches.empty()) {
            const std::vector<double> at = formats::parse_numbers(origin->value);
            text.replace(text.find(origin->value, origin->span.offset), origin->value.size(),
                         fmt::format("{} {} {}", at.at(0), at.at(1), at.at(2) + 1));
            break;
        }
    }
    game.write("maps/timed.map", text);
}

/// Gives an opaque material of the map another colour, in a file that is loaded first.
void edit_material(const support::GameFolder& game, int step) {
    const bmap::Map map = bmap::read(game.read("maps/timed.bmap")).map.value();
    const auto material = std::ranges::find_if(map.materials, [](const bmap::Material& each) {
        return each.coverage == decl::Coverage::opaque && each.stages.count > 0;
    });
    game.write("materials/!.mtr", fmt::format("{}\n{{\n{{\nblend diffusemap\nmap _white\nred {}\n}}\n}}\n",
                                              map.text(material->name), 1.0 / (step + 2)));
}

void rebuild(benchmark::State& state, Edit edit, const char* option) {
    const support::GameFolder game(files_of_game());
    const std::vector<std::string> arguments{"maps/timed.map", "--cache-dir=.kept", "--quiet", option};
    int status = game.run(arguments).status;
    int step = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        state.PauseTiming();
        edit(game, step++);
        state.ResumeTiming();
        status |= game.run(arguments).status;
    }
    if (status != 0) {
        state.SkipWithError("the map does not compile");
    }
}

void five_times(benchmark::internal::Benchmark* benchmark) {
    benchmark->Unit(benchmark::kMillisecond)->UseRealTime()->MeasureProcessCPUTime()->Iterations(5);
}

BENCHMARK_CAPTURE(rebuild, no_cache, change_nothing, "--no-cache")->Apply(five_times);
BENCHMARK_CAPTURE(rebuild, cold, empty_cache, "--emit=bmap")->Apply(five_times);
BENCHMARK_CAPTURE(rebuild, warm, change_nothing, "--emit=bmap")->Apply(five_times);
BENCHMARK_CAPTURE(rebuild, output_removed, remove_output, "--emit=bmap")->Apply(five_times);
BENCHMARK_CAPTURE(rebuild, prop_moved, move_prop, "--emit=bmap")->Apply(five_times);
BENCHMARK_CAPTURE(rebuild, material_edited, edit_material, "--emit=bmap")->Apply(five_times);

}  // namespace
}  // namespace bspc::testing
