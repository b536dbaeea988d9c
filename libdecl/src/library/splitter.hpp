#pragma once

#include "decl/dialect.hpp"
#include "library/catalog.hpp"

namespace decl {

/// Fills in a file's entries, as its author meant them, and its faults. Adds to `usage`, and stops at a limit.
void split_file(File& file, const Dialect& dialect, Usage& usage);

/// As split_file(), for a part of the text that starts between two declarations. It adds nothing to `earlier`.
void split_part(File& file, Span part, const Dialect& dialect, const Usage& earlier);

/// Gives a file a new text, and the entries and faults that split_file() would find in it.
Splice resplit_file(File& file, Source source, const Dialect& dialect, Usage& usage);

/// Marks and reports the entries that id Tech 4's own splitting of that part would lose or cut short.
void mark_what_engine_loses(File& file, Span part, const Dialect& dialect);

}  // namespace decl
