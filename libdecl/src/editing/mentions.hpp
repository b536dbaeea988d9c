#pragma once

// The parser itself says what each word is, and what may stand at a place, so an editor needs no grammar of its own.

#include <cstdint>
#include <vector>

#include "decl/mention.hpp"
#include "library/catalog.hpp"

namespace decl {

/// All that a declaration's body mentions.
std::vector<Mention> mentions_in(const Catalog& catalog, const Entry& entry);

/// As Analysis::mentions_at().
std::vector<Mention> mentions_around(const Catalog& catalog, const File& file, std::uint32_t offset);

Expected expected_in(const Catalog& catalog, const File& file, std::uint32_t offset);

/// A declaration's name as it is written, without quotes.
std::string_view written_name(const Entry& entry);

}  // namespace decl
