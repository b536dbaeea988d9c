#pragma once

#include "bspc/hash.hpp"
#include "bspc/ledger.hpp"
#include "formats/bmap_provenance.hpp"
#include "jobs/compile_outputs.hpp"
#include "project/map_operands.hpp"

namespace bspc {

/// What `bspc dmap` asks of a compile.
struct DmapWords {
    /// The outputs are dmap's, unless the command line has --emit, and the engine's stale files are removed.
    bool is_dmap = false;
    bool no_flood = false;
    bool no_curves = false;
    bool no_cm = false;
    bool no_aas = false;
    bool no_shadows = false;
    bool inline_all = false;
    /// Each stage's figures are wanted, even of a map that is up to date.
    bool verbose = false;
};

/// The compile of one map, as the options ask for it.
struct Job {
    MapOperand map;
    DmapWords words;
    CompileOptions options;
    CompileOutputs outputs;
    /// Whether the command line said where the outputs go.
    bool is_destination_given = false;

    [[nodiscard]] const Settings& settings() const { return *map.settings; }
    [[nodiscard]] bool is_for_engine() const { return options.emit_proc || options.emit_cm || options.emit_aas; }
};

/// `given` holds the command line's options alone. Throws UsageError.
Job plan_job(const MapOperand& map, const DmapWords& words, const Settings& given);

/// What a compile read, wrote and said: enough to tell later whether it would do the same again.
struct CompileRecord {
    /// Has no sources if it was not asked for.
    bmap::Provenance provenance;
    /// Of where those sources lay, which the diagnostics name.
    Hash locations{};
    bool succeeded = false;
    /// The files that it wrote.
    std::vector<std::string> outputs;
    /// For each of those, if they were asked for.
    std::vector<Hash> hashes;
    /// The extension of each size that the game has, if .aas files were asked for.
    std::vector<std::string> aas_sizes;
    std::vector<decl::Diagnostic> diagnostics;
    /// Of the pointfiles that it left.
    Hash pointfiles{};
    std::uint32_t engine_checksum = 0;
    /// As "a.bmap: 2 areas, 1 portal, 86 triangles".
    std::string summary;
    /// A watch put off its bake.
    bool lacks_light = false;
};

struct JobResult {
    bool succeeded = false;
    CompileRecord record;
    /// The JSON object for --report, if that is given.
    std::string report;
    double seconds = 0;
    std::vector<StageReport> stages;
};

/// A game whose declarations are read once, for all the maps of a build.
struct LoadedGame {
    LoadedGame(const formats::GameFiles& game, const Settings& settings)
        : files(game), ledger(game, *settings.dialect, settings.revision, unreadable) {}

    /// The ledger does not watch these.
    formats::GameFiles files;
    /// The declaration files that could not be read, which each compile reports.
    decl::Diagnostics unreadable;
    Ledger ledger;
};

/// Compiles the map, writes its outputs, and reports its faults. Without `needs_hashes`, the record lacks them.
/// Throws FileError.
JobResult run_job(const Job& job, LoadedGame& loaded, Cache* cache, bool needs_hashes, Report& report);

}  // namespace bspc
