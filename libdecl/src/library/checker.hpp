#pragma once

#include <span>

#include "decl/library.hpp"
#include "kinds/ancestry.hpp"
#include "library/catalog.hpp"

namespace decl {

/// Parses the parser's declaration for its faults.
void check_entry(Parser& parser, Ancestry& ancestry);

/// Parses every declaration of these files, and keeps only the diagnostics.
Diagnostics check_files(const Catalog& catalog, std::span<const FileId> files, unsigned threads);

}  // namespace decl
