#include "bspc/compile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "cli/busy_chunks.hpp"
#include "cli/commands/compile.hpp"
#include "cli/compile_outputs.hpp"
#include "cli/invocation.hpp"
#include "cli/json.hpp"
#include "cli/pointfiles.hpp"
#include "cli/progress.hpp"
#include "cli/protect_sources.hpp"
#include "cli/report/formats.hpp"
#include "cli/rules.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "formats/game_files.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr int kMostThreads = 1024;

constexpr std::array kOptions{
    Option{"output", Option::Kind::path, "FILE", "where the .bmap goes; other outputs take its folder and stem", 'o'},
    Option{"emit", Option::Kind::value, "KINDS",
           "what to write: any of bmap (the default), proc and gltf, with commas"},
    Option{"vis", Option::Kind::value, "EFFORT", "how tight the visibility table is: none, fast (the default) or full"},
    Option{"chunk-size", Option::Kind::value, "UNITS", "how wide a chunk may be; beats worldspawn's chunk_size"},
    Option{"screen-height", Option::Kind::value, "PIXELS",
           "the screen that mip levels are chosen for; 1080 by default"},
    Option{"fov", Option::Kind::value, "DEGREES", "that screen's vertical field of view; 60 by default"},
    Option{"raw-textures", Option::Kind::flag, "", "store textures as RGBA8, with no block compression"},
    Option{"threads", Option::Kind::value, "N", "how many threads to use; one per core by default"},
    Option{"report", Option::Kind::path, "FILE", "write each stage's time and counts, as JSON"},
    Option{"allow-leaks", Option::Kind::flag, "", "compile a map that leaks, so that it can be viewed"},
    Option{"overview", Option::Kind::path, "FILE", "draw a plan of the areas, portals and leaks, as a PNG"},
    Option{"debug-portals", Option::Kind::flag, "", "add a translucent surface on each areaportal"},
    Option{"compress", Option::Kind::flag, "", "compress the .bmap, which takes longer to write and to load"},
    Option{"no-cache", Option::Kind::flag, "", "reuse nothing from an earlier compile"},
};

using Emitted = std::pair<std::string_view, bool CompileOptions::*>;
constexpr std::array kEmitted{Emitted{"bmap", &CompileOptions::emit_bmap}, Emitted{"proc", &CompileOptions::emit_proc},
                              Emitted{"gltf", &CompileOptions::emit_gltf}};

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

fs::path find_map(const Invocation& invocation) {
    if (invocation.operands().size() != 1) {
        throw UsageError("give one .map file");
    }
    const fs::path given = invocation.operands().front();
    const fs::path completed = given.string() + ".map";
    std::error_code ignored;
    return !fs::is_regular_file(given, ignored) && fs::is_regular_file(completed, ignored) ? completed : given;
}

Visibility visibility_from(const Settings& settings) {
    const std::string name = settings.value("vis").value_or("fast");
    for (const auto& [word, level] :
         {std::pair{"none", Visibility::none}, {"fast", Visibility::fast}, {"full", Visibility::full}}) {
        if (name == word) {
            return level;
        }
    }
    throw UsageError(fmt::format("--vis takes none, fast or full, not '{}'", name));
}

CompileOptions options_from(const Settings& settings, const Settings& command_line) {
    CompileOptions options{.emit_bmap = false,
                           .compress = settings.flag("compress"),
                           .debug_portals = settings.flag("debug-portals"),
                           .visibility = visibility_from(settings),
                           .chunk_size = command_line.integer("chunk-size", kLeastChunkSize, kGreatestChunkSize),
                           .threads = static_cast<unsigned>(settings.integer("threads", 0, kMostThreads).value_or(0))};
    options.allow_leaks = settings.flag("allow-leaks");
    options.compress_textures = !settings.flag("raw-textures");
    options.screen_height = settings.integer("screen-height", 64, 16384).value_or(options.screen_height);
    if (const auto degrees = settings.integer("fov", 1, 150)) {
        options.field_of_view = *degrees;
    }
    // A map's own key beats its game's bspc.cfg.
    if (const auto size = settings.integer("chunk-size", kLeastChunkSize, kGreatestChunkSize)) {
        options.default_chunk_size = *size;
    }
    const std::string kinds = settings.value("emit").value_or("bmap");
    for (std::size_t start = 0; start <= kinds.size();) {
        const std::size_t end = std::min(kinds.find(',', start), kinds.size());
        std::string kind = kinds.substr(start, end - start);
        std::erase(kind, ' ');
        const auto* row = std::ranges::find(kEmitted, kind, &Emitted::first);
        if (row == kEmitted.end()) {
            throw UsageError(fmt::format("--emit takes any of bmap, proc and gltf, not '{}'", kind));
        }
        options.*row->second = true;
        start = end + 1;
    }
    return options;
}

/// Reads the map and its game's declarations, and compiles it. Reading is the result's first stage.
CompileResult read_and_compile(const fs::path& path, const Settings& settings, CompileOptions options,
                               const DmapWords& words, decl::Diagnostics& diagnostics) {
    const auto start = Clock::now();
    options.on_stage("read");
    auto map = formats::parse_map(decl::Source(path.string(), formats::read_file(path)), diagnostics);
    if (!map) {
        return {};
    }
    const formats::GameFiles game(settings.game_folders(), diagnostics);
    const decl::Library library = formats::load_declarations(game, settings.dialect(), diagnostics);

    StageReport reading{
        "read", seconds_since(start), {{"entities", map->entities.size()}, {"brushes", 0}, {"patches", 0}}};
    for (formats::MapEntity& entity : map->entities) {
        if (words.no_curves) {
            entity.patches.clear();
        }
        reading.counts[1].second += entity.brushes.size();
        reading.counts[2].second += entity.patches.size();
    }
    options.files = &game;
    CompileResult result = compile(*map, library, options, diagnostics);
    result.stages.insert(result.stages.begin(), std::move(reading));
    return result;
}

std::string report_text(const fs::path& map, const CompileResult& result, double seconds) {
    Json stages = Json::array();
    for (const StageReport& stage : result.stages) {
        Json counts = Json::object();
        for (const auto& [name, count] : stage.counts) {
            counts[name] = count;
        }
        stages.push_back({{"name", stage.name}, {"seconds", stage.seconds}, {"counts", std::move(counts)}});
    }
    return to_text({{"map", decl::to_utf8(map.string())},
                    {"succeeded", result.succeeded},
                    {"seconds", seconds},
                    {"areas", result.areas},
                    {"portals", result.portals},
                    {"triangles", result.triangles},
                    {"chunks", result.chunks},
                    {"instances", result.instances},
                    {"busiest_chunks", to_json(result.busiest_chunks)},
                    {"stages", std::move(stages)}}) +
           '\n';
}

/// Adds the diagnostics to the report. A fault that stopped the compile stays an error whatever the switches say.
void report_faults(Report& report, const decl::Diagnostics& diagnostics, const Settings& settings, bool compiled) {
    report.add(diagnostics, settings);
    if (!compiled && !report.has_errors()) {
        const auto fault = std::ranges::find(diagnostics.list(), decl::Severity::error, &decl::Diagnostic::severity);
        report.add_fatal(*std::ranges::find(all_rules(), fault->rule, &decl::Rule::name), fault->file, fault->message);
    }
}

void compile_command(Invocation& invocation) {
    compile_map(invocation, find_map(invocation), {});
}

}  // namespace

void compile_map(Invocation& invocation, const fs::path& map, const DmapWords& words) {
    const auto start = Clock::now();
    const Settings& settings = invocation.settings_for(map);
    CompileOptions options = options_from(settings, invocation.command_line_settings());
    options.allow_leaks = options.allow_leaks || words.no_flood;
    if (words.is_dmap && !invocation.command_line_settings().value("emit")) {
        options.emit_proc = true;
        options.emit_bmap = options.emit_bmap && settings.value("emit");
    }
    const CompileOutputs outputs(map, settings.value("output"), options);
    const std::optional<std::string> report = settings.value("report");
    if (report) {
        protect_sources("report", *report);
    }
    const std::optional<std::string> overview = settings.value("overview");
    if (overview && !decl::to_lower(*overview).ends_with(".png")) {
        throw UsageError(
            fmt::format("--overview writes a PNG, so give it a name that ends in .png, not '{}'", *overview));
    }
    options.emit_overview = overview.has_value();

    decl::Diagnostics diagnostics;
    CompileResult result;
    {
        Progress progress(invocation.streams().err, map.filename().string(), !settings.flag("quiet"));
        options.on_stage = [&](std::string_view stage) { progress.show(stage); };
        result = read_and_compile(map, settings, options, words, diagnostics);
    }
    const Pointfiles pointfiles(outputs.pointfile(), map, result, settings, diagnostics);
    report_faults(invocation.report(), diagnostics, settings, result.succeeded);
    result.succeeded = !invocation.report().has_errors();

    const auto start_of_writing = Clock::now();
    pointfiles.write();
    if (!result.overview.empty()) {
        formats::write_file_atomically(*overview, result.overview);
    }
    invocation.report().add(outputs.write(result), settings);
    result.stages.push_back({"write", seconds_since(start_of_writing)});
    if (report) {
        formats::write_file_atomically(*report, report_text(map, result, seconds_since(start)));
    }
    if (result.succeeded && settings.format() == Format::text && !settings.flag("quiet")) {
        invocation.set_last_line(fmt::format("{}: {}, {}, {} in {:.2f} s\n", printable(outputs.names()),
                                             counted(result.areas, "area"), counted(result.portals, "portal"),
                                             counted(result.triangles, "triangle"), seconds_since(start)));
    }
}

std::span<const Option> compile_options() noexcept {
    return kOptions;
}

const Command kCompileCommand{
    .name = "compile",
    .operands = "MAP",
    .summary = "Compile a .map to a .bmap or a .proc. The word 'compile' may be left out.",
    .options = kOptions,
    .run = compile_command,
};

}  // namespace bspc::cli
