// The whole compile. The input's first part is the map, and is named for its dialect. The others are declarations, and
// models and images come from the demo game.

#include <algorithm>
#include <limits>

#include "bspc/compile.hpp"
#include "formats/game_files.hpp"
#include "fuzz/parts.hpp"
#include "fuzz/play.hpp"
#include "fuzz/target.hpp"

namespace fuzz {
namespace {

const formats::GameFiles& demo_game() {
    static const std::filesystem::path folder = BSPC_DEMO_FOLDER;
    static decl::Diagnostics ignored;
    static const formats::GameFiles game({&folder, 1}, ignored);
    return game;
}

/// A few words can rightly ask for minutes of work. What the limits refuse is still tried.
bool asks_for_a_large_world(const decl::Library& library, std::span<const decl::FileId> files) {
    constexpr double kMostCells = 100 * 100;
    constexpr double kMostScattered = 1000;
    constexpr double kRefused = 1e8;
    double area = 0;
    double density = 0;
    double road_cell = std::numeric_limits<double>::infinity();
    for (const decl::FileId file : files) {
        for (const decl::Declaration& declaration : library.declarations(file)) {
            if (declaration.type == decl::DeclType::terrain) {
                const decl::Terrain terrain = library.terrain(declaration.name).value;
                if (terrain.cells()[0] * terrain.cells()[1] > kMostCells) {
                    return true;
                }
                area = std::max(area, double{terrain.extent[0]} * terrain.extent[1]);
            } else if (declaration.type == decl::DeclType::scatter) {
                density = std::max<double>(density, library.scatter(declaration.name).value.density);
            } else if (declaration.type == decl::DeclType::road) {
                const std::optional<float> cell = library.road(declaration.name).value.cell;
                road_cell = cell ? std::min<double>(road_cell, *cell) : road_cell;
            }
        }
    }
    const double scattered = area * density / (decl::Scatter::kDensitySide * decl::Scatter::kDensitySide);
    return (scattered > kMostScattered && scattered < kRefused) || area / (road_cell * road_cell) > kMostCells;
}

bool run(std::string_view input) {
    const std::vector<decl::Source> parts = parts_of(input);
    const decl::Dialect* dialect = decl::find_dialect(parts.front().name());
    decl::Library library(dialect != nullptr ? *dialect : decl::dialects().front(), demo_game().finder());
    if (asks_for_a_large_world(library, add_parts(library, parts))) {
        return false;
    }
    decl::Diagnostics diagnostics;
    const std::optional<formats::Map> map = formats::parse_map(parts.front(), diagnostics);
    if (!map) {
        require(diagnostics.has_errors(), "a map that cannot be read has an error");
        return false;
    }
    // The size stands in for a choice of options.
    const bspc::CompileOptions options{.emit_proc = true,
                                       .emit_gltf = input.size() % 4 == 0,
                                       .files = &demo_game(),
                                       .threads = 1,
                                       .allow_leaks = input.size() % 3 != 0,
                                       .emit_overview = input.size() % 61 == 0,
                                       .emit_cm = true,
                                       .emit_aas = true,
                                       .light = input.size() % 7 == 0 ? bspc::Baking::fast : bspc::Baking::none,
                                       // A large map would take the time of thousands of small ones.
                                       .on_baking = [steps = 0](double) mutable { return ++steps < 100; }};
    const bspc::CompileResult result = bspc::compile(*map, library, options, diagnostics);
    require(result.succeeded || diagnostics.has_errors(), "a compile that fails has an error");
    if (result.succeeded) {
        bmap::ReadResult file = bmap::read(result.bmap);
        require(file.map.has_value(), "what is compiled can be read, but " + file.error);
        loader::World world(std::move(*file.map));
        play(world);
    }
    return result.succeeded;
}

/// Repeats a brush or a patch, or removes it.
void mutate_primitive(std::string& text, Mutator& mutator) {
    constexpr std::string_view kEnd = "\n}\n}\n";
    const std::size_t start = text.rfind("{\n", text.find("Def", mutator.below(text.size())));
    const std::size_t end = text.find(kEnd, start);
    if (end == std::string::npos) {
        return;
    }
    std::string primitive = text.substr(start, end + kEnd.size() - start);
    if (mutator.below(4) == 0) {
        text.erase(start, primitive.size());
    } else {
        mutate_text(primitive, mutator);
        text.insert(start, primitive);
    }
}

void mutate(std::string& input, Mutator& mutator) {
    (!input.empty() && mutator.below(6) == 0 ? mutate_primitive : mutate_text)(input, mutator);
}

}  // namespace

const Target kMap{"map", run, mutate};

}  // namespace fuzz
