#include "jobs/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "base/parallel.hpp"
#include "bspc/ledger.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "jobs/job_report.hpp"
#include "jobs/pointfiles.hpp"
#include "jobs/records.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// The file or the folder that the outputs are to go to, if not beside the map.
std::optional<fs::path> destination_of(const MapOperand& map, const Settings& given) {
    const Settings& settings = *map.settings;
    if (given.output && given.out_dir) {
        throw UsageError("give -o or --out-dir, but not both");
    }
    if (settings.out_dir && !given.output) {
        return *settings.out_dir / fs::path(map.name).parent_path() / "";
    }
    if (map.is_packed && !settings.output) {
        throw UsageError(fmt::format("'{}' is in an archive, so give -o or --out-dir for its outputs", map.name));
    }
    return settings.output;
}

/// Reads the map and its game's declarations, and compiles it. Reading is the result's first stage.
CompileResult read_and_compile(const Job& job, CompileOptions options, const formats::GameFiles& game,
                               bool needs_provenance, CompileRecord& record, decl::Diagnostics& diagnostics) {
    const auto start = Clock::now();
    if (options.on_stage) {
        options.on_stage("read");
    }
    std::string text = job.map.read(game);
    std::optional<Ledger> ledger;
    std::optional<decl::Library> library;
    if (options.emit_bmap || needs_provenance) {
        options.ledger =
            &ledger.emplace(game, *job.settings().dialect, bmap::Provenance::Source{job.map.name, hash_of(text)},
                            job.settings().revision, diagnostics);
    } else {
        library = formats::load_declarations(game, *job.settings().dialect, diagnostics);
    }
    options.files = ledger ? &ledger->files() : &game;

    std::optional<formats::Map> map;
    with_threads(options.threads, [&] {
        map = formats::parse_map(decl::Source(job.map.path.string(), std::move(text)), diagnostics,
                                 for_each_index<std::function<void(std::size_t)>>);
    });
    CompileResult result;
    if (map) {
        record.engine_checksum = options.emit_proc ? formats::engine_checksum(*map) : std::nullopt;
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
    if (needs_provenance) {
        record.provenance = ledger->provenance();
    }
    return result;
}

}  // namespace

Job plan_job(const MapOperand& map, const DmapWords& words, const Settings& given) {
    const Settings& settings = *map.settings;
    for (const auto& [option, reason] : settings.barred_outputs) {
        if (option != "output" || !settings.out_dir) {
            throw UsageError(reason);
        }
    }
    if (formats::is_extra_entities_file(map.name)) {
        throw UsageError(fmt::format("'{}' only adds entities to another map; compile that map", map.name));
    }
    CompileOptions options = settings.compile;
    options.map_name = map.name;
    options.threads = settings.threads.value_or(0);
    // A map's own key beats its game's bspc.cfg, but not the command line.
    options.default_chunk_size = options.chunk_size.value_or(options.default_chunk_size);
    options.chunk_size = given.compile.chunk_size;
    options.allow_leaks = options.allow_leaks || words.no_flood;
    if (words.is_dmap && !given.chooses_outputs) {
        options.emit_proc = true;
        options.emit_bmap = options.emit_bmap && settings.chooses_outputs;
    }
    options.emit_overview = settings.overview.has_value();
    if (settings.overview && !decl::to_lower(settings.overview->string()).ends_with(".png")) {
        throw UsageError(fmt::format("--overview writes a PNG, so give it a name that ends in .png, not '{}'",
                                     settings.overview->string()));
    }
    return {map, words, options, CompileOutputs(map.path, destination_of(map, given), options, settings),
            given.output || given.out_dir};
}

JobResult run_job(const Job& job, const formats::GameFiles& game, Cache* cache, bool needs_hashes, Report& report) {
    const auto start = Clock::now();
    const Settings& settings = job.settings();
    CompileOptions options = job.options;
    options.cache = cache;
    CompileRecord record;
    decl::Diagnostics diagnostics;
    CompileResult result =
        read_and_compile(job, std::move(options), game, needs_hashes || settings.report, record, diagnostics);
    const Pointfiles pointfiles(job.outputs.pointfile(), job.map.path, result, settings, diagnostics);
    if (result.succeeded) {
        result.succeeded = report.add(diagnostics, settings);
    } else {
        report.add_failure(diagnostics, settings);
    }

    const auto start_of_writing = Clock::now();
    pointfiles.write();
    if (!result.overview.empty()) {
        formats::write_file_atomically(*settings.overview, result.overview);
    }
    if (result.succeeded) {
        job.outputs.write(result);
    } else {
        report.add(job.outputs.stale_files(), settings);
    }
    result.stages.push_back({"write", seconds_since(start_of_writing)});

    record.diagnostics = diagnostics.take();
    record.locations = hash_of_locations(record.provenance, game);
    record.summary = fmt::format("{}: {}, {}, {}", job.outputs.names(), decl::counted(result.areas, "area"),
                                 decl::counted(result.portals, "portal"), decl::counted(result.triangles, "triangle"));
    if (result.succeeded && needs_hashes) {
        record.pointfiles = hash_of_pointfiles(job);
        for (const CompileOutputs::File& file : job.outputs.files()) {
            record.outputs.push_back(hash_of(result.*file.bytes));
        }
    }
    const double seconds = seconds_since(start);
    std::string json = settings.report ? report_of_compile(job, result, seconds, record.provenance, game) : "";
    return {result.succeeded, std::move(record), std::move(json), seconds};
}

}  // namespace bspc
