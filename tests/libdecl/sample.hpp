#pragma once

#include <string>
#include <vector>

#include "decl/library.hpp"

namespace decl {

/// A library of one file, called `test`.
Library library_of(DialectId id, const std::string& text, DeclType type = DeclType::material);

/// Every fault in a library's first file.
Diagnostics check_first(const Library& library);

/// The names of the rules, in order, with spaces between them.
std::string rules_of(const Diagnostics& diagnostics);

/// Each as `line:column rule`.
std::vector<std::string> places_of(const Diagnostics& diagnostics);

/// The messages, one to a line.
std::string messages_of(const Diagnostics& diagnostics);

float value_of(const Expression& expression, const Library& library, const std::vector<float>& variables);

}  // namespace decl
