#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>

namespace bspc::cli {

class Invocation;

/// The command was wrong: exit status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An option, on the command line and in bspc.cfg.
struct Option {
    enum class Kind : std::uint8_t {
        flag,
        value,  ///< May be repeated: Settings::value() gives the last, and Settings::values() all.
        path,   ///< A value that in bspc.cfg is relative to that file.
    };

    std::string_view name;
    Kind kind;
    /// Completion goes by its form: `DIR`, `FILE` or `FILE.png`; `a|b` for one of those words, and `a,b` for any.
    std::string_view value_name;
    std::string_view help;
    char letter = 0;  ///< For a short form, as in `-o`.
};

/// Its help is also the source of the man page and of completion. No line of that is wider than 80 columns.
struct Command {
    std::string_view name;
    std::string_view operands;  ///< For the usage line.
    std::string_view summary;   ///< One sentence.
    std::string_view details;
    std::string_view examples;        ///< A command line on each line. A test runs them.
    std::span<const Option> options;  ///< Beside the common ones.

    /// Reports faults to the invocation, whose errors decide the exit status. May throw UsageError and FileError.
    void (*run)(Invocation& invocation);

    bool prints_result = false;  ///< Standard output is its own, so diagnostics go to standard error in every format.
    bool operands_may_start_with_dash = false;  ///< Then of the short options only -h, -o and -q are known.
};

// One file in commands/ defines each, and commands.cpp lists them.
extern const Command kAssetsCommand;
extern const Command kCheckCommand;
extern const Command kCompileCommand;
extern const Command kDmapCommand;
extern const Command kDumpCommand;
extern const Command kEvalCommand;
extern const Command kInfoCommand;
extern const Command kPreviewCommand;
extern const Command kQueryCommand;
extern const Command kVerifyCommand;

std::span<const Command* const> commands();
std::span<const Option> common_options();

}  // namespace bspc::cli
