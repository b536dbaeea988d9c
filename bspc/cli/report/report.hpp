#pragma once

#include <cstddef>
#include <filesystem>
#include <iosfwd>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "cli/report/baseline.hpp"
#include "cli/settings.hpp"
#include "decl/diagnostics.hpp"

namespace bspc::cli {

/// The diagnostics of a run, as the user asked to have them.
class Report {
public:
    /// Applies the rule switches, --werror and the baseline. Throws FileError if the baseline cannot be read.
    void add(decl::Diagnostics diagnostics, const Settings& settings);

    /// A fault that stopped the command, which no switch or baseline can hide.
    void add_fatal(const decl::Rule& rule, std::string file, std::string message);

    /// Writes all that has been added to a baseline file, and leaves it out of the report.
    void move_to_baseline(const std::filesystem::path& file);

    /// A last line for the text format, to which the counts of faults are appended.
    void set_summary(std::string summary) { summary_ = std::move(summary); }

    [[nodiscard]] std::size_t count(decl::Severity severity) const;
    [[nodiscard]] bool has_errors() const { return count(decl::Severity::error) > 0; }

    /// The files and messages of the fatal faults that came before or after any compile.
    [[nodiscard]] const std::string& fatal_messages() const { return fatal_messages_; }

    void print(const Settings& settings, std::ostream& stream) const;

private:
    std::vector<decl::Diagnostic> diagnostics_;
    std::map<std::string, Baseline> baselines_;
    std::size_t in_baseline_ = 0;
    std::string summary_;
    std::string fatal_messages_;
};

/// "1 file", "2 files".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace bspc::cli
