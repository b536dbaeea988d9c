#include <algorithm>
#include <array>
#include <sstream>

#include <fmt/core.h>

#include "cli/command.hpp"

namespace bspc::cli {
namespace {

constexpr std::string_view kCommonOptions =
    "game follow-links dialect format rule werror baseline all-faults quiet help version";

std::vector<options::Description> described(std::string_view names, const options::Description& reworded = {}) {
    std::vector<options::Description> list;
    std::istringstream words{std::string(names)};
    for (std::string name; words >> name;) {
        const options::Description& row = *std::ranges::find(all_options(), name, &options::Description::name);
        list.push_back(name == reworded.name ? reworded : row);
    }
    return list;
}

}  // namespace

std::span<const Command* const> commands() {
    static constexpr std::array kCommands{
        &kCompileCommand, &kViewCommand,  &kDmapCommand, &kInfoCommand, &kQueryCommand,
        &kVerifyCommand,  &kCheckCommand, &kDumpCommand, &kEvalCommand, &kPreviewCommand,
        &kAssetsCommand,  &kInitCommand,  &kLspCommand,
    };
    return kCommands;
}

std::vector<options::Description> options_of(const Command& command) {
    return described(fmt::format("{} {}", kCommonOptions, command.options), command.reworded);
}

std::string help_for(const Command& command) {
    std::ostringstream help;
    help << "usage: bspc " << command.name << " [OPTION]... " << command.operands << "\n\n"
         << command.summary << "\n\n"
         << command.details << '\n';
    if (!command.options.empty()) {
        help << options::help("Options", described(command.options, command.reworded)) << '\n';
    }
    help << options::help("Common options", described(kCommonOptions)) << "\nExamples:\n";
    std::istringstream examples{std::string(command.examples)};
    for (std::string line; std::getline(examples, line);) {
        help << "  " << line << '\n';
    }
    return help.str();
}

std::string general_help() {
    std::ostringstream help;
    help << R"(usage: bspc COMMAND [OPTION]... OPERAND...

Compile and check id Tech 4 style maps and declarations.

'bspc COMMAND --help' gives a command's own options, with examples. The game
folder is found from the input's path. A bspc.cfg there holds defaults for
options, as 'dialect = doom3'.

Commands:
)";
    for (const Command* command : commands()) {
        help << fmt::format("  {:<9}{}\n", command->name, command->summary);
    }
    help << '\n'
         << options::help("Common options", described(kCommonOptions)) << R"(
Examples:
  bspc maps/start.map
  bspc check .

Exit status:
  0  done
  1  the input has an error, or a file could not be read or written
  2  the command was wrong
)";
    return help.str();
}

}  // namespace bspc::cli
