#pragma once

#include <string>

#include "decl/library.hpp"

namespace bspc::cli {

/// One line of JSON: the declaration as the dialect's engine would use it.
std::string declaration_json(const decl::Library& library, const decl::Declaration& declaration);

}  // namespace bspc::cli
