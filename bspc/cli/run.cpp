#include "cli/run.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <ostream>

#include "cli/command.hpp"
#include "cli/report/formats.hpp"
#include "decl/spelling.hpp"
#include "formats/files.hpp"

namespace bspc::cli {
namespace {

constexpr const char* kOutOfMemory = "bspc: error: out of memory\n";
constexpr std::string_view kDefaultCommand = "compile";

const Command* find_command(std::string_view name) {
    const auto found = std::ranges::find(commands(), name, &Command::name);
    return found == commands().end() ? nullptr : *found;
}

/// Takes the command's name, if it is there, from the front of the arguments.
const Command& take_command(std::span<const std::string>& arguments) {
    const std::string& word = arguments.front();
    if (const Command* named = find_command(word)) {
        arguments = arguments.subspan(1);
        return *named;
    }
    decl::NearestName nearest(word);
    for (const Command* command : commands()) {
        nearest.consider(command->name);
    }
    const Command* fallback = find_command(kDefaultCommand);
    std::error_code ignored;
    const bool misspelt = nearest.best() && word.find_first_of("./") == std::string::npos &&
                          !std::filesystem::exists(word, ignored) && !std::filesystem::exists(word + ".map", ignored);
    if (fallback == nullptr || misspelt) {
        throw UsageError("unknown command '" + word + "'" + decl::did_you_mean(nearest.best()));
    }
    return *fallback;
}

int run_command(const Command& command, std::span<const std::string> arguments, const Streams& streams) {
    Invocation invocation{options::parse(options_of(command), arguments, command.operands_may_start_with_dash),
                          streams};
    Workspace& workspace = invocation.workspace;
    if (workspace.given().help) {
        streams.out << help_for(command);
        return kExitDone;
    }
    if (workspace.given().version) {
        streams.out << "bspc " BSPC_VERSION "\n";
        return kExitDone;
    }
    try {
        command.run(invocation);
    } catch (const formats::FileError& error) {
        workspace.report().add_fatal(error);
    }
    workspace.report_refused_links();
    // A watch prints a report for each build.
    if (!workspace.given().watch || workspace.report().has_errors()) {
        const Settings& settings = workspace.first_settings();
        const std::vector<std::string>& operands = invocation.line.operands;
        print_report(workspace.report(), settings, invocation.summary, operands.empty() ? "." : operands.back(),
                     command.prints_result || settings.format == Format::text ? streams.err : streams.out);
        streams.out << invocation.last_lines;
    }
    return workspace.report().has_errors() ? kExitFault : kExitDone;
}

int dispatch(std::span<const std::string> arguments, const Streams& streams) {
    if (arguments.empty()) {
        streams.err << general_help();
        return kExitUsage;
    }
    if (arguments[0] == "--help" || arguments[0] == "-h" || arguments[0] == "help") {
        const Command* topic = arguments.size() > 1 ? find_command(arguments[1]) : nullptr;
        streams.out << (topic != nullptr ? help_for(*topic) : general_help());
        return kExitDone;
    }
    const Command& command = arguments[0] == "--version" ? *commands().front() : take_command(arguments);
    return run_command(command, arguments, streams);
}

}  // namespace

int run(std::span<const std::string> arguments, const Streams& streams) {
    try {
        const int status = dispatch(arguments, streams);
        if (!streams.out.flush()) {
            streams.err << "bspc: error: cannot write to standard output\n";
            return kExitFault;
        }
        return status;
    } catch (const UsageError& error) {
        streams.err << "bspc: error: " << printable(error.what()) << "\nTry 'bspc --help'.\n";
        return kExitUsage;
    } catch (const std::bad_alloc&) {
        streams.err << kOutOfMemory;
    } catch (const std::exception& error) {
        // TBB has no type for this.
        const bool lacks_thread = std::string_view(error.what()).starts_with("pthread_create");
        streams.err << "bspc: error: " << (lacks_thread ? "out of memory or of threads: " : "")
                    << printable(error.what()) << '\n';
    }
    return kExitFault;
}

void exit_out_of_memory() {
    std::fputs(kOutOfMemory, stderr);
    std::_Exit(kExitFault);
}

}  // namespace bspc::cli
