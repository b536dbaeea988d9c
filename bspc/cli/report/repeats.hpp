#pragma once

#include <span>
#include <vector>

#include "decl/diagnostics.hpp"

namespace bspc::cli {

/// The diagnostics as a person wants to read them. Of the warnings and notes under one rule, the first keeps its source
/// line, a few more get one line each, and the rest are counted. Each map is counted apart. Errors all stay, and so do
/// the few faults of a rule that are in no map.
std::vector<decl::Diagnostic> group_repeats(std::span<const decl::Diagnostic> diagnostics);

/// Moves the errors to the end, where they are seen, each with the notes that belong to it.
std::vector<decl::Diagnostic> with_errors_last(std::vector<decl::Diagnostic> diagnostics);

}  // namespace bspc::cli
