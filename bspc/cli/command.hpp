#pragma once

#include <span>
#include <string_view>

#include "cli/run.hpp"
#include "project/workspace.hpp"

namespace bspc::cli {

/// One run of a command: what it was given, and what it has to say.
struct Invocation {
    options::CommandLine line;
    Streams streams;
    /// Its report is printed after the command returns.
    Workspace workspace{line.assignments};
    /// Starts the last line of a text report, which goes on with the counts of faults.
    std::string summary;
    /// For standard output after the report, where a long report does not scroll them away.
    std::string last_lines;
};

/// Its help is also the source of the man page and of completion. No line of that is wider than 80 columns.
struct Command {
    std::string_view name;
    std::string_view operands;  ///< For the usage line.
    std::string_view summary;   ///< One sentence.
    std::string_view details;
    std::string_view examples;  ///< A command line on each line. A test runs them.
    /// The names of its options in all_options(), beside the common ones, with spaces between them.
    std::string_view options;
    /// Reports faults to the workspace, whose errors decide the exit status. May throw UsageError and FileError.
    void (*run)(Invocation& invocation);
    /// Takes the place of the table's description of an option that means something else here.
    options::Description reworded{};
    bool prints_result = false;  ///< Standard output is its own, so diagnostics go to standard error in every format.
    bool operands_may_start_with_dash = false;
};

// One file in commands/ defines each.
extern const Command kAssetsCommand;
extern const Command kCheckCommand;
extern const Command kCompileCommand;
extern const Command kDmapCommand;
extern const Command kDumpCommand;
extern const Command kEvalCommand;
extern const Command kInfoCommand;
extern const Command kInitCommand;
extern const Command kLspCommand;
extern const Command kPreviewCommand;
extern const Command kQueryCommand;
extern const Command kVerifyCommand;
extern const Command kViewCommand;

std::span<const Command* const> commands();

/// The command's own options and the common ones.
std::vector<options::Description> options_of(const Command& command);

std::string help_for(const Command& command);
std::string general_help();

}  // namespace bspc::cli
