#include "cli/pipeline/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "bspc/ledger.hpp"
#include "cli/pipeline/job_report.hpp"
#include "cli/pointfiles.hpp"
#include "cli/progress.hpp"
#include "cli/report/formats.hpp"
#include "cli/rules.hpp"
#include "cli/threads.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "parallel.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

using Emitted = std::pair<std::string_view, bool CompileOptions::*>;
constexpr std::array kEmitted{Emitted{"bmap", &CompileOptions::emit_bmap}, Emitted{"proc", &CompileOptions::emit_proc},
                              Emitted{"gltf", &CompileOptions::emit_gltf}};

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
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

/// The file or the folder that the outputs are to go to, if not beside the map.
std::optional<std::string> destination_of(const MapOperand& map, const Settings& command_line) {
    const Settings& settings = *map.settings;
    if (command_line.value("output") && command_line.value("out-dir")) {
        throw UsageError("give -o or --out-dir, but not both");
    }
    if (const auto folder = settings.value("out-dir"); folder && !command_line.value("output")) {
        return (*folder / fs::path(map.name).parent_path() / "").string();
    }
    if (map.is_packed && !settings.value("output")) {
        throw UsageError(fmt::format("'{}' is in an archive, so give -o or --out-dir for its outputs", map.name));
    }
    return settings.value("output");
}

bool is_an_image_of_the_game(const fs::path& path, const Settings& settings) {
    const std::string name = decl::to_lower(name_in_game(path, settings).value_or(""));
    std::error_code ignored;
    return fs::exists(path, ignored) &&
           std::ranges::any_of(std::array{"textures/", "models/", "lights/", "env/", "guis/"},
                               [&](std::string_view folder) { return name.starts_with(folder); });
}

/// Reads the map and its game's declarations, and compiles it. Reading is the result's first stage.
CompileResult read_and_compile(const Job& job, CompileOptions options, const formats::GameFiles& game,
                               std::optional<bmap::Provenance>& provenance, decl::Diagnostics& diagnostics) {
    const auto start = Clock::now();
    options.on_stage("read");
    std::string text = job.map.read(game);
    std::optional<Ledger> ledger;
    std::optional<decl::Library> library;
    if (options.emit_bmap || provenance) {
        options.ledger =
            &ledger.emplace(game, job.settings().dialect(), bmap::Provenance::Source{job.map.name, hash_of(text)},
                            job.settings().value("revision").value_or(""), diagnostics);
    } else {
        library = formats::load_declarations(game, job.settings().dialect(), diagnostics);
    }
    options.files = ledger ? &ledger->files() : &game;

    std::optional<formats::Map> map;
    with_threads(options.threads, [&] {
        map = formats::parse_map(decl::Source(job.map.path.string(), std::move(text)), diagnostics,
                                 for_each_index<std::function<void(std::size_t)>>);
    });
    CompileResult result;
    if (map) {
        StageReport reading{
            "read", seconds_since(start), {{"entities", map->entities.size()}, {"brushes", 0}, {"patches", 0}}};
        for (formats::MapEntity& entity : map->entities) {
            if (job.words.no_curves) {
                entity.patches.clear();
            }
            reading.counts[1].second += entity.brushes.size();
            reading.counts[2].second += entity.patches.size();
        }
        result = compile(*map, ledger ? ledger->library() : *library, options, diagnostics);
        result.stages.insert(result.stages.begin(), std::move(reading));
    }
    if (provenance) {
        provenance = ledger->provenance();
    }
    return result;
}

}  // namespace

Job plan_job(const Invocation& invocation, const MapOperand& map, const DmapWords& words) {
    const Settings& settings = *map.settings;
    const Settings& command_line = invocation.command_line_settings();
    CompileOptions options = options_from(settings, command_line);
    options.allow_leaks = options.allow_leaks || words.no_flood;
    if (words.is_dmap && !command_line.value("emit")) {
        options.emit_proc = true;
        options.emit_bmap = options.emit_bmap && settings.value("emit");
    }
    const std::optional<std::string> overview = settings.value("overview");
    if (overview && !decl::to_lower(*overview).ends_with(".png")) {
        throw UsageError(
            fmt::format("--overview writes a PNG, so give it a name that ends in .png, not '{}'", *overview));
    }
    if (overview && is_an_image_of_the_game(*overview, settings)) {
        throw UsageError(fmt::format("--overview would write over '{}'; give it a file of its own", *overview));
    }
    options.emit_overview = overview.has_value();
    return {map, words, options, CompileOutputs(map.path, destination_of(map, command_line), options)};
}

Hash hash_of_pointfiles(const Job& job) {
    std::string all;
    for (const fs::path& file : pointfiles_on_disk(job.outputs.pointfile(), job.map.path)) {
        all += file.string() + '\n' + formats::read_file(file);
    }
    return hash_of(all);
}

Outcome run_job(Invocation& invocation, const Job& job, const formats::GameFiles& game, Cache* cache, Wants wants) {
    const auto start = Clock::now();
    const Settings& settings = job.settings();
    // A plain compile to a .proc is spared the hashing.
    std::optional<bmap::Provenance> provenance;
    if (wants == Wants::receipt || settings.value("report")) {
        provenance.emplace();
    }
    decl::Diagnostics diagnostics;
    CompileResult result;
    {
        Progress progress(invocation.streams().err, job.map.path.filename().string(), !settings.flag("quiet"));
        CompileOptions options = job.options;
        options.on_stage = [&](std::string_view stage) { progress.show(stage); };
        options.cache = cache;
        result = read_and_compile(job, std::move(options), game, provenance, diagnostics);
    }
    const Pointfiles pointfiles(job.outputs.pointfile(), job.map.path, result, settings, diagnostics);
    result.succeeded = report_faults(invocation.report(), diagnostics, settings, result.succeeded);

    const auto start_of_writing = Clock::now();
    pointfiles.write();
    if (!result.overview.empty()) {
        formats::write_file_atomically(*settings.value("overview"), result.overview);
    }
    invocation.report().add(job.outputs.write(result), settings);
    result.stages.push_back({"write", seconds_since(start_of_writing)});

    Outcome outcome{result.succeeded, {std::move(provenance).value_or(bmap::Provenance()), {}, diagnostics.take()}};
    outcome.receipt.summary =
        fmt::format("{}: {}, {}, {}", printable(job.outputs.names()), counted(result.areas, "area"),
                    counted(result.portals, "portal"), counted(result.triangles, "triangle"));
    if (result.succeeded && wants == Wants::receipt) {
        outcome.receipt.pointfiles = hash_of_pointfiles(job);
        for (const CompileOutputs::File& file : job.outputs.files()) {
            outcome.receipt.outputs.push_back(hash_of(result.*file.bytes));
        }
    }
    if (settings.value("report")) {
        outcome.report = report_of_compile(job, result, seconds_since(start), outcome.receipt.provenance, game);
    }
    if (result.succeeded && is_talkative(settings)) {
        invocation.add_last_line(fmt::format("{} in {:.2f} s", outcome.receipt.summary, seconds_since(start)));
    }
    return outcome;
}

bool report_faults(Report& report, const decl::Diagnostics& diagnostics, const Settings& settings, bool compiled) {
    const std::size_t errors = report.count(decl::Severity::error);
    report.add(diagnostics, settings);
    if (!compiled && report.count(decl::Severity::error) == errors) {
        const auto fault = std::ranges::find(diagnostics.list(), decl::Severity::error, &decl::Diagnostic::severity);
        report.add_fatal(*std::ranges::find(all_rules(), fault->rule, &decl::Rule::name), fault->file, fault->message);
    }
    return report.count(decl::Severity::error) == errors;
}

bool is_talkative(const Settings& settings) {
    return settings.format() == Format::text && !settings.flag("quiet");
}

}  // namespace bspc::cli
