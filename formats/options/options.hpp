#pragma once

// A program's options as one table. Parsing and --help read the table, and the man pages and completion are made from
// --help.

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace options {

/// The command was wrong: exit status 2.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Thrown by Option::apply for a bad value, with what the option takes: "a number from 1 to 4".
struct Expected : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Description {
    std::string_view name;
    /// Empty for a flag. Completion goes by its form: `DIR`, `FILE` or `FILE.png`; `a|b` for one of those words, and
    /// `a,b` for any of them.
    std::string_view value_name;
    std::string_view help;
    char letter = 0;  ///< For a short form, as in `-o`.
};

/// One option, as it was given.
struct Assignment {
    std::string name;
    std::string value;   ///< For a flag, `true` or `false`.
    std::string origin;  ///< Starts a message about it: "bspc.cfg:3: ", or nothing on the command line.
};

/// A row of the table, for a program that keeps its options in a `Target`.
template <class Target>
struct Option : Description {
    void (*apply)(Target& target, const std::string& value);

    /// Throws UsageError for a bad value.
    void assign(Target& target, const Assignment& given) const {
        try {
            apply(target, given.value);
        } catch (const Expected& expected) {
            throw UsageError(given.origin + "--" + given.name + " takes " + expected.what() + ", not '" + given.value +
                             "'");
        } catch (const UsageError& error) {
            throw UsageError(given.origin + error.what());
        }
    }
};

struct CommandLine {
    std::vector<Assignment> assignments;
    std::vector<std::string> operands;
};

/// With `operands_may_start_with_dash`, a word such as `-2 * 3` is an operand unless it is one of the short options.
/// Throws UsageError.
CommandLine parse(std::span<const Description> known, std::span<const std::string> arguments,
                  bool operands_may_start_with_dash = false);

/// The part of --help that lists these options, in 80 columns.
std::string help(const std::string& caption, std::span<const Description> known);

/// "; did you mean '--werror'?", or nothing if no option has a similar name.
std::string suggest(std::string_view name, std::span<const Description> known, std::string_view prefix);

/// Throws Expected.
int whole_number(const std::string& text, int lowest, int highest);

}  // namespace options
