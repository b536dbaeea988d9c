#include <fmt/core.h>

#include <array>
#include <ostream>

#include "cli/command.hpp"
#include "decl/text.hpp"
#include "jobs/engine_files.hpp"
#include "project/check.hpp"
#include "project/checks/fix.hpp"
#include "project/output_guard.hpp"
#include "project/rules.hpp"

namespace bspc::cli {
namespace {

void list_rules(std::ostream& out) {
    for (const decl::Rule& rule : all_rules()) {
        out << fmt::format("{:<25} {:<8} {}\n", rule.name, to_string(rule.severity), rule.summary);
    }
}

void check_command(Invocation& invocation) {
    if (invocation.workspace.given().list_rules) {
        list_rules(invocation.streams.out);
        return;
    }
    Workspace& workspace = invocation.workspace;
    if (workspace.given().threads == 0) {
        throw UsageError("--threads takes a whole number from 1 to 1024, not '0'");
    }
    const FixOutcome fixed =
        workspace.given().fix ? fix(invocation.line.assignments, invocation.line.operands) : FixOutcome{};
    for (const formats::FileError& failure : fixed.failures) {
        workspace.report().add_fatal(failure);
    }
    const std::size_t files = check(workspace, invocation.line.operands);
    if (const auto& baseline = workspace.given().new_baseline) {
        guard_output(OutputKind::baseline, *baseline, workspace.first_settings());
        refuse_to_hide_a_map(*baseline, workspace.first_settings());
        formats::remove_temporaries_of(*baseline);
        workspace.report().move_to_baseline(*baseline);
    }
    invocation.summary = "Checked " + decl::counted(files, "file");
    if (fixed.faults > 0) {
        invocation.summary.insert(0, fmt::format("Fixed {} in {}. ", decl::counted(fixed.faults, "fault"),
                                                 decl::counted(fixed.files, "file")));
    }
}

}  // namespace

const Command kCheckCommand{
    .name = "check",
    .operands = "PATH...",
    .summary = "Report every fault in declarations and maps.",
    .details =
        "A PATH is a file, a folder or an archive. Each is checked with its whole game\n"
        "in view, but only its own faults are reported.\n",
    .examples =
        "bspc check .\n"
        "bspc check --fix materials\n"
        "bspc check materials --format github --werror\n"
        "bspc check . --rule missing-image=off --write-baseline known.json\n"
        "bspc check . --baseline known.json\n",
    .options = "fix threads skip-maps write-baseline list-rules",
    .run = check_command,
};

}  // namespace bspc::cli
