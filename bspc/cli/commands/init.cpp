#include "project/init/init.hpp"

#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/report/formats.hpp"

namespace bspc::cli {
namespace {

std::string account_of(const InitResult& result) {
    std::string lines;
    for (const std::filesystem::path& file : result.written) {
        lines += fmt::format("Wrote {}\n", printable(file.string()));
        // A new bspc.cfg comes first.
        for (const std::string& choice : file == result.written.front() ? result.choices : std::vector<std::string>()) {
            lines += fmt::format("  {}\n", printable(choice));
        }
    }
    for (const std::filesystem::path& file : result.kept) {
        lines += fmt::format("Kept {}, which is already there\n", printable(file.string()));
    }
    lines += result.steps.empty() ? "" : "\nLeft to do:\n";
    for (const std::string& step : result.steps) {
        lines += fmt::format("{} {}\n", step.starts_with(' ') ? ' ' : '-', printable(step));
    }
    return lines;
}

void init_command(Invocation& invocation) {
    const std::vector<std::string>& operands = invocation.line.operands;
    if (operands.size() > 1 || (!operands.empty() && operands.front().empty())) {
        throw UsageError("give one folder, or none for the current one");
    }
    const InitResult result = init_game(invocation.workspace, operands.empty() ? "." : operands.front());
    invocation.last_lines = invocation.workspace.given().quiet ? "" : account_of(result);
}

}  // namespace

const Command kInitCommand{
    .name = "init",
    .operands = "[FOLDER]",
    .summary = "Write a game's bspc.cfg, and set up an editor or CI for it.",
    .details =
        "The dialect and the base game are found from the game's files, unless\n"
        "--dialect and --game name them. No file is replaced: to make one again,\n"
        "remove it first.\n",
    .examples =
        "bspc init\n"
        "bspc init --trenchbroom --ci\n"
        "bspc init ../mymod --dialect native --game .\n",
    .options = "trenchbroom netradiant ci",
    .run = init_command,
    .prints_result = true,
};

}  // namespace bspc::cli
