#pragma once

#include "decl/dialect.hpp"
#include "library/catalog.hpp"

namespace decl {

/// Fills in a file's entries, as its author meant them, and its faults. Adds to `usage`, and stops at a limit.
void split_file(File& file, const Dialect& dialect, Usage& usage);

/// Marks and reports the entries that id Tech 4's own splitting would lose or cut short.
void mark_what_engine_loses(File& file, const Dialect& dialect);

}  // namespace decl
