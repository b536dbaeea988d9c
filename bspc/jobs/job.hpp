#pragma once

#include "bspc/hash.hpp"
#include "formats/bmap_provenance.hpp"
#include "jobs/compile_outputs.hpp"
#include "project/map_operands.hpp"

namespace bspc {

/// What `bspc dmap` asks of a compile.
struct DmapWords {
    /// The output is a .proc, unless the command line has --emit, and the engine's stale files are removed.
    bool is_dmap = false;
    bool no_flood = false;
    bool no_curves = false;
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
};

/// `given` holds the command line's options alone. Throws UsageError.
Job plan_job(const MapOperand& map, const DmapWords& words, const Settings& given);

/// What a compile read, wrote and said: enough to tell later whether it would do the same again.
struct CompileRecord {
    /// Has no sources if it was not asked for.
    bmap::Provenance provenance;
    /// Of where those sources lay, which the diagnostics name.
    Hash locations{};
    /// For each output file. Empty if the compile failed, or if they were not asked for.
    std::vector<Hash> outputs;
    std::vector<decl::Diagnostic> diagnostics;
    /// Of the pointfiles that it left.
    Hash pointfiles{};
    std::optional<std::uint32_t> engine_checksum;
    /// As "a.bmap: 2 areas, 1 portal, 86 triangles".
    std::string summary;
};

struct JobResult {
    bool succeeded = false;
    CompileRecord record;
    /// The JSON object for --report, if that is given.
    std::string report;
    double seconds = 0;
};

/// Compiles the map, writes its outputs, and reports its faults. Without `needs_hashes`, the record lacks them.
/// Throws FileError.
JobResult run_job(const Job& job, const formats::GameFiles& game, Cache* cache, bool needs_hashes, Report& report);

}  // namespace bspc
