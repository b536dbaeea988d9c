#pragma once

#include <span>
#include <vector>

#include "decl/diagnostics.hpp"

namespace bspc::cli {

inline bool is_map_fault(const decl::Diagnostic& diagnostic) {
    return diagnostic.entity.has_value();
}

/// Whether it is a note that only adds to the diagnostic before it.
bool is_attachment(const decl::Diagnostic& diagnostic);

/// The diagnostics as a person wants to read them. Of a map's warnings and notes under one rule, the first keeps its
/// source line, a few more get one line each, and the rest are counted. Errors all stay.
std::vector<decl::Diagnostic> group_repeats(std::span<const decl::Diagnostic> diagnostics);

}  // namespace bspc::cli
