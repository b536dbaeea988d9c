#include "jobs/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "base/parallel.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "jobs/job_report.hpp"
#include "jobs/pointfiles.hpp"
#include "jobs/records.hpp"
#include "project/rules.hpp"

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

StageReport report_of_reading(const formats::Map& map, double seconds) {
    StageReport reading{"read", seconds, {{"entities", map.entities.size()}, {"brushes", 0}, {"patches", 0}}};
    for (const formats::MapEntity& entity : map.entities) {
        reading.counts[1].second += entity.brushes.size();
        reading.counts[2].second += entity.patches.size();
    }
    return reading;
}

/// Reads the map and compiles it. Reading is the result's first stage.
CompileResult read_and_compile(const Job& job, CompileOptions options, LoadedGame& game, bool needs_provenance,
                               CompileRecord& record, decl::Diagnostics& diagnostics) {
    const auto start = Clock::now();
    if (options.on_stage) {
        options.on_stage("read");
    }
    std::string text = job.map.read(game.files);
    diagnostics.append(game.unreadable);
    game.ledger.begin({job.map.name, hash_of(text)});
    options.ledger = &game.ledger;
    options.files = &game.ledger.files();

    CompileResult result;
    with_threads(options.threads, [&] {
        std::optional<formats::Map> map =
            formats::parse_map(decl::Source(job.map.path.string(), std::move(text)), diagnostics,
                               for_each_index<std::function<void(std::size_t)>>);
        if (!map) {
            return;
        }
        if (job.words.inline_all) {
            formats::MapEntity& world = map->entities.front();
            world.properties.insert(world.properties.begin(), {"inlineAllStatics", "1", world.span});
        }
        Background summing([&] {
            if (job.is_for_engine()) {
                record.engine_checksum = formats::engine_checksum(*map, job.settings().dialect->id);
            }
        });
        StageReport reading = report_of_reading(*map, seconds_since(start));
        result = compile(*map, game.ledger.library(), options, diagnostics);
        result.stages.insert(result.stages.begin(), std::move(reading));
        summing.wait();
    });
    if (needs_provenance) {
        record.provenance = game.ledger.provenance();
    }
    return result;
}

void choose_outputs(const MapOperand& map, const DmapWords& words, const Settings& given, CompileOptions& options) {
    const Settings& settings = *map.settings;
    if ((options.emit_cm || options.emit_aas) && !settings.has_engine_files()) {
        throw UsageError(
            fmt::format("{} loads no .cm or id Tech 4 .aas; take them out of --emit, or choose the "
                        "dialect doom3, bfg or darkmod",
                        settings.dialect->engine));
    }
    if (words.is_dmap && !given.chooses_outputs) {
        options.emit_bmap = options.emit_bmap && settings.chooses_outputs;
        options.emit_proc = true;
        options.emit_cm = settings.has_engine_files();
        // As in dmap, a region leaves the whole map's navigation alone.
        options.emit_aas =
            settings.has_engine_files() && !decl::equals_ignoring_case(map.path.extension().string(), ".reg");
    }
    options.emit_cm = options.emit_cm && !words.no_cm;
    options.emit_aas = options.emit_aas && !words.no_aas;
    if (!options.emit_bmap && !options.emit_proc && !options.emit_gltf && !options.emit_cm && !options.emit_aas) {
        throw UsageError("noCM and noAAS leave nothing of what --emit asks for");
    }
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
    options.default_light = std::exchange(options.light, given.compile.light);
    options.allow_leaks = options.allow_leaks || words.no_flood;
    options.draw_patches = !words.no_curves;
    options.shadow_volumes = !words.no_shadows;
    choose_outputs(map, words, given, options);
    options.emit_overview = settings.overview.has_value();
    if (settings.overview && !decl::to_lower(settings.overview->string()).ends_with(".png")) {
        throw UsageError(fmt::format("--overview writes a PNG, so give it a name that ends in .png, not '{}'",
                                     settings.overview->string()));
    }
    return {map, words, options, CompileOutputs(map.path, destination_of(map, given), options, settings),
            given.output || given.out_dir};
}

JobResult run_job(const Job& job, LoadedGame& loaded, Cache* cache, bool needs_hashes, Report& report) {
    const auto start = Clock::now();
    const Settings& settings = job.settings();
    const formats::GameFiles& game = loaded.files;
    CompileOptions options = job.options;
    options.cache = cache;
    CompileRecord record;
    decl::Diagnostics diagnostics;
    CompileResult result = read_and_compile(job, options, loaded, needs_hashes || settings.report, record, diagnostics);
    if (result.succeeded && result.aas.empty() && options.emit_aas && settings.compile.emit_aas) {
        diagnostics.add(kNoAasTypes, job.map.path.string(),
                        "no .aas is written, since no entityDef 'aas_types' names a size of AI; name the folder that "
                        "has the game's def/ with --game");
    }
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
        const std::vector<CompileOutputs::Contents> files = job.outputs.contents_of(result);
        write_together(files);
        for (const auto& [path, bytes] : files) {
            record.outputs.push_back(path.string());
            record.hashes.push_back(needs_hashes ? hash_of(bytes) : Hash{});
        }
        std::ranges::transform(result.aas, std::back_inserter(record.aas_sizes), &AasFile::extension);
    } else {
        report.add(job.outputs.stale_files(), settings);
    }
    result.stages.push_back({"write", seconds_since(start_of_writing)});

    record.succeeded = result.succeeded;
    record.diagnostics = diagnostics.take();
    record.locations = hash_of_locations(record.provenance, game);
    const std::string names = record.outputs.empty() ? job.map.path.string() + " gets no .aas"
                                                     : fmt::format("{}", fmt::join(record.outputs, ", "));
    record.summary = fmt::format("{}: {}, {}, {}", names, decl::counted(result.areas, "area"),
                                 decl::counted(result.portals, "portal"), decl::counted(result.triangles, "triangle"));
    record.lacks_light = result.lacks_light;
    record.summary += result.lacks_light ? ", no baked light yet" : "";
    if (result.succeeded && needs_hashes) {
        record.pointfiles = hash_of_pointfiles(job);
    }
    const double seconds = seconds_since(start);
    std::string json = settings.report ? report_of_compile(job, result, seconds, record, game) : "";
    return {result.succeeded, std::move(record), std::move(json), seconds, std::move(result.stages)};
}

}  // namespace bspc
