#pragma once

#include <iosfwd>
#include <span>
#include <string>
#include <string_view>

#include "project/report.hpp"

namespace bspc::cli {

/// Users' text as valid UTF-8 that cannot steer a terminal: control codes are spelt out, as `\x1b`.
std::string printable(std::string_view text);

void print_text(std::span<const decl::Diagnostic> diagnostics, decl::Severity lowest, std::ostream& stream);
void print_github(std::span<const decl::Diagnostic> diagnostics, std::ostream& stream);
void print_json(std::span<const decl::Diagnostic> diagnostics, std::ostream& stream);
/// A result that is in no file is placed at `subject`, since GitHub refuses one that has no location.
void print_sarif(std::span<const decl::Diagnostic> diagnostics, const std::string& subject, std::ostream& stream);

/// Prints in the settings' format. As text, errors come last, and then `summary` starts a line that counts the faults.
void print_report(const Report& report, const Settings& settings, const std::string& summary,
                  const std::string& subject, std::ostream& stream);

/// The message, and then the entity, primitive and position where it has them.
std::string full_message(const decl::Diagnostic& diagnostic);

}  // namespace bspc::cli
