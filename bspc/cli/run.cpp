#include "cli/run.hpp"

#include <algorithm>
#include <new>
#include <ostream>

#include "cli/invocation.hpp"
#include "cli/report/formats.hpp"
#include "decl/spelling.hpp"
#include "formats/files.hpp"
#include "formats/game_files.hpp"

namespace bspc::cli {
namespace {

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
    Invocation invocation(parse_command_line(command, arguments), streams);
    if (invocation.command_line_settings().flag("help")) {
        streams.out << help_for(command);
        return kExitDone;
    }
    if (invocation.command_line_settings().flag("version")) {
        streams.out << "bspc " BSPC_VERSION "\n";
        return kExitDone;
    }
    try {
        command.run(invocation);
    } catch (const formats::FileError& error) {
        invocation.report().add_fatal(formats::rules::kFileAccess, error.path().string(), error.what());
    }
    // A watch prints a report for each round.
    if (!invocation.command_line_settings().flag("watch") || invocation.report().has_errors()) {
        invocation.print(command.prints_result);
    }
    return invocation.report().has_errors() ? kExitFault : kExitDone;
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
        streams.err << "bspc: error: out of memory\n";
    } catch (const std::exception& error) {
        streams.err << "bspc: error: " << printable(error.what()) << '\n';
    }
    return kExitFault;
}

}  // namespace bspc::cli
