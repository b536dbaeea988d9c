#pragma once

#include <set>

#include "bspc/hash.hpp"
#include "cli/commands/compile.hpp"
#include "cli/compile_outputs.hpp"
#include "cli/pipeline/map_operands.hpp"
#include "formats/bmap_provenance.hpp"

namespace bspc::cli {

/// The compile of one map, as the options ask for it.
struct Job {
    MapOperand map;
    DmapWords words;
    CompileOptions options;
    CompileOutputs outputs;

    [[nodiscard]] const Settings& settings() const { return *map.settings; }
};

/// Throws UsageError.
Job plan_job(const Invocation& invocation, const MapOperand& map, const DmapWords& words);

/// What a compile read, wrote and said: enough to tell later whether it would do the same again.
struct Receipt {
    /// Has no sources if it was not asked for.
    bmap::Provenance provenance;
    /// For each output file. Empty if the compile failed, or if they were not asked for.
    std::vector<Hash> outputs;
    std::vector<decl::Diagnostic> diagnostics;
    /// Of the pointfiles that it left.
    Hash pointfiles{};
    /// As "a.bmap: 2 areas, 1 portal, 86 triangles".
    std::string summary;
};

/// Of the names and contents of those that are on disk now.
Hash hash_of_pointfiles(const Job& job);

struct Outcome {
    bool succeeded = false;
    Receipt receipt;
    /// The JSON object for --report, if that is given.
    std::string report;
};

enum class Wants : std::uint8_t { outputs, receipt };

/// Compiles the map, writes its outputs, and reports its faults and its last line. Throws FileError.
Outcome run_job(Invocation& invocation, const Job& job, const formats::GameFiles& game, Cache* cache, Wants wants);

/// Returns whether there is no error among them. A fault that stopped the compile stays one whatever the switches say.
bool report_faults(Report& report, const decl::Diagnostics& diagnostics, const Settings& settings, bool compiled);

/// Whether a line that sums up is wanted on standard output.
bool is_talkative(const Settings& settings);

}  // namespace bspc::cli
