#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "cli/report/report.hpp"
#include "cli/run.hpp"
#include "cli/settings.hpp"

namespace bspc::cli {

/// One run of a command: what it was given, and what it has found.
class Invocation {
public:
    Invocation(CommandLine command_line, const Streams& streams);

    /// The same command, with nothing yet read or reported.
    [[nodiscard]] Invocation afresh() const { return {command_line_, streams_}; }

    [[nodiscard]] std::span<const std::string> operands() const { return command_line_.operands; }
    [[nodiscard]] const Streams& streams() const { return streams_; }

    /// The command line's options alone, for a command that needs no game.
    [[nodiscard]] const Settings& command_line_settings() const { return own_settings_; }

    /// Finds the input's game folders and reads their bspc.cfg files. Inputs of one game get the same object.
    const Settings& settings_for(const std::filesystem::path& input);

    /// The settings of the first input, which decide the format of the report.
    [[nodiscard]] const Settings& first_settings() const { return first_ != nullptr ? *first_ : own_settings_; }

    /// What is added to it is printed after the command returns.
    [[nodiscard]] Report& report() { return report_; }

    /// For standard output after the report, where a long report does not scroll it away.
    void add_last_line(std::string_view line) { last_lines_.append(line).append("\n"); }

    /// Prints the report and the last lines. See Command::prints_result.
    void print(bool has_printed_result) const;

private:
    CommandLine command_line_;
    Streams streams_;
    Settings own_settings_;
    std::map<std::filesystem::path, Settings> by_game_;
    const Settings* first_ = nullptr;
    Report report_;
    std::string last_lines_;
};

/// A path that is the same for every way of naming a file.
std::filesystem::path identity_of(const std::filesystem::path& path);

}  // namespace bspc::cli
