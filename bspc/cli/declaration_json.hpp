#pragma once

#include <string>
#include <vector>

#include "decl/library.hpp"

namespace bspc::cli {

/// One line of JSON: the declaration as the dialect's engine would use it.
std::string declaration_json(const decl::Library& library, const decl::Declaration& declaration);

/// The word for each bit that is set, where bit n is the decl::Content whose number is n. Unknown bits have none.
std::vector<std::string_view> content_names(std::uint64_t contents);

}  // namespace bspc::cli
