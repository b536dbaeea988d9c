#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "decl/diagnostics.hpp"
#include "formats/files.hpp"
#include "project/baseline.hpp"
#include "project/settings.hpp"

namespace bspc {

/// The diagnostics of a run, as the user asked to have them.
class Report {
public:
    /// Applies the rule switches, --werror and the baseline. Returns whether there is then no error among them.
    /// Throws FileError if the baseline cannot be read.
    bool add(decl::Diagnostics diagnostics, const Settings& settings);

    /// As add(), for the faults of work that has failed: one of them stays an error whatever the switches say.
    void add_failure(const decl::Diagnostics& diagnostics, const Settings& settings);

    /// A fault that stopped the command, which no switch or baseline can hide.
    void add_fatal(const decl::Rule& rule, std::string file, std::string message);
    void add_fatal(const formats::FileError& error);

    /// Writes all that has been added to a baseline file, and leaves it out of the report.
    void move_to_baseline(const std::filesystem::path& file);

    [[nodiscard]] std::span<const decl::Diagnostic> diagnostics() const { return diagnostics_; }
    [[nodiscard]] std::size_t count_in_baseline() const { return in_baseline_; }
    [[nodiscard]] std::size_t count(decl::Severity severity) const;
    [[nodiscard]] bool has_errors() const { return count(decl::Severity::error) > 0; }

    /// The files and messages of the fatal faults that came before or after any compile.
    [[nodiscard]] const std::string& fatal_messages() const { return fatal_messages_; }

    /// The dialects that files were checked in. One folder may hold several games.
    void add_dialect(std::string_view name) { dialects_.insert(name); }
    [[nodiscard]] const std::set<std::string_view>& dialects() const { return dialects_; }

private:
    std::set<std::string_view> dialects_;
    std::vector<decl::Diagnostic> diagnostics_;
    std::map<std::string, Baseline> baselines_;
    std::size_t in_baseline_ = 0;
    std::string fatal_messages_;
};

/// Whether it is a note that only adds to the diagnostic before it.
bool is_attachment(const decl::Diagnostic& diagnostic);

}  // namespace bspc
