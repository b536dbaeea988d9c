#pragma once

#include <span>

#include "decl/library.hpp"
#include "library/catalog.hpp"

namespace decl {

/// Parses every declaration of these files, and keeps only the diagnostics.
Diagnostics check_files(const Catalog& catalog, std::span<const FileId> files, unsigned threads);

}  // namespace decl
