#pragma once

// Making fixes, and applying them to a file as it was saved.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "decl/diagnostics.hpp"

namespace decl {

/// Writes `word` in place of a word or a string. A string keeps its quotes.
Fix respelling(const Source& source, Span span, std::string_view word, bool certain = false);

/// Puts a bare word in quotes.
Fix quoting(const Source& source, Span span, bool certain);

/// Returns the file with the edits made, and with every other byte as it was. New text takes the file's encoding and
/// line ends. The edits must be in order. Returns nothing if they overlap, or if one has no place in the file.
std::optional<std::string> apply_edits(std::string_view bytes, std::span<const Edit> edits);

}  // namespace decl
