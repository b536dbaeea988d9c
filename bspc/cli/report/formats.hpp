#pragma once

#include <filesystem>
#include <iosfwd>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "decl/diagnostics.hpp"

namespace bspc::cli {

/// Users' text as valid UTF-8 that cannot steer a terminal: control codes are spelt out, as `\x1b`.
std::string printable(std::string_view text);

/// Gives files' paths from a folder, with forward slashes.
class RelativePaths {
public:
    explicit RelativePaths(const std::filesystem::path& folder);

    /// From the root of the repository that we run in, or else from the current folder. Other files' paths are
    /// absolute.
    static RelativePaths in_repository();

    const std::string& operator()(const std::string& file);

private:
    std::filesystem::path folder_;
    bool may_lead_out_ = true;
    std::map<std::string, std::string> known_;
};

void print_text(std::span<const decl::Diagnostic> diagnostics, decl::Severity lowest, std::ostream& stream);
void print_github(std::span<const decl::Diagnostic> diagnostics, std::ostream& stream);
void print_json(std::span<const decl::Diagnostic> diagnostics, std::ostream& stream);
void print_sarif(std::span<const decl::Diagnostic> diagnostics, std::ostream& stream);

/// The message, and then the entity, primitive and position where it has them.
std::string full_message(const decl::Diagnostic& diagnostic);

}  // namespace bspc::cli
