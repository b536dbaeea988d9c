#include "cli/commands/compile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/progress.hpp"
#include "cli/report/formats.hpp"
#include "decl/text.hpp"

namespace bspc::cli {
namespace {

bool wants_last_lines(const Settings& settings) {
    return settings.format == Format::text && !settings.quiet;
}

std::string table_of(std::span<const StageReport> stages) {
    std::string lines;
    for (const StageReport& stage : stages) {
        lines += fmt::format("{:<17}{:7.3f} s", stage.name, stage.seconds);
        for (const auto& [name, count] : stage.counts) {
            lines += fmt::format("  {} {}", name, count);
        }
        lines += '\n';
    }
    return lines;
}

std::string last_lines_of(const BuildResult& result) {
    std::string lines;
    std::vector<std::string> failed;
    std::size_t compiled = 0;
    for (const BuiltMap& built : result.maps) {
        const bool is_new = built.state == BuiltMap::State::compiled;
        compiled += is_new ? 1 : 0;
        if (wants_last_lines(*built.settings)) {
            lines += table_of(built.stages);
        }
        if (built.state == BuiltMap::State::failed) {
            failed.push_back(printable(built.map.path.string()));
        } else if (wants_last_lines(*built.settings) && (is_new || !result.is_batch)) {
            lines += fmt::format("{}{} ({} dialect)\n", printable(built.summary),
                                 is_new ? fmt::format(" in {:.2f} s", built.seconds) : ", up to date",
                                 built.settings->dialect->name);
        }
    }
    if (result.is_batch && wants_last_lines(*result.maps.front().settings)) {
        lines +=
            fmt::format("{}: {} compiled, {} up to date, {} failed{}{}\n", decl::counted(result.maps.size(), "map"),
                        compiled, result.maps.size() - compiled - failed.size(), failed.size(),
                        failed.empty() ? "" : ": ", fmt::join(failed, ", "));
    }
    return lines;
}

/// A leak often comes of the wrong dialect, which the last line of the report names.
std::string summary_of(const BuildResult& result) {
    const auto failed = std::ranges::count(result.maps, BuiltMap::State::failed, &BuiltMap::state);
    return failed > 0 ? decl::counted(failed, "map") + " not compiled" : "";
}

void compile_command(Invocation& invocation) {
    if (invocation.line.operands.empty()) {
        throw UsageError("give a .map file, or several, or a folder");
    }
    compile_maps(invocation, {invocation.line.operands});
}

}  // namespace

void compile_maps(Invocation& invocation, BuildRequest request, const OnBuild& on_printed) {
    const Streams& streams = invocation.streams;
    Progress progress(streams.err);
    request.on_stage = [&, also = request.on_stage](const Job& job, std::string_view stage) {
        if (also) {
            also(job, stage);
        }
        if (!job.settings().quiet) {
            progress.show(job.map.path.filename().string(), stage);
        }
    };
    if (!invocation.workspace.given().watch) {
        const BuildResult result = build(invocation.workspace, request);
        invocation.summary = summary_of(result);
        invocation.last_lines = last_lines_of(result);
        return;
    }
    bool is_first = true;
    std::vector<decl::Diagnostic> told;
    watch(invocation.line.assignments, request,
          [&](Workspace& workspace, const BuildResult& result, const std::string& usage_error) {
              progress.wipe();
              const Settings& settings = workspace.first_settings();
              if (!usage_error.empty()) {
                  streams.err << "bspc: error: " << printable(usage_error) << '\n';
              }
              const auto& faults = workspace.report().diagnostics();
              if (!result.adds_light || settings.format != Format::text || !std::ranges::equal(faults, told)) {
                  print_report(workspace.report(), settings, summary_of(result), request.operands.front(),
                               settings.format == Format::text ? streams.err : streams.out);
              }
              told.assign(faults.begin(), faults.end());
              streams.out << last_lines_of(result) << std::flush;
              if (std::exchange(is_first, false) && !on_printed && wants_last_lines(settings)) {
                  streams.err << "Watching for changes; press Ctrl+C to stop.\n";
              }
              streams.err.flush();
              if (on_printed) {
                  on_printed(workspace, result, usage_error);
              }
          });
}

const Command kCompileCommand{
    .name = "compile",
    .operands = "MAP...",
    .summary = "Compile maps to .bmap, glTF, or an engine's .proc, .cm and .aas.",
    .details =
        "The word 'compile' may be left out. A folder stands for its maps, and those\n"
        "that are up to date are skipped. Outputs go beside each map by default.\n",
    .examples =
        "bspc maps/start.map\n"
        "bspc maps/start.map --emit bmap,proc -o out/start.bmap\n"
        "bspc maps/start.map --allow-leaks --overview plan.png\n"
        "bspc . --out-dir baked --vis full --compress\n",
    .options = kCompileOptions,
    .run = compile_command,
};

}  // namespace bspc::cli
