#pragma once

#include <span>

#include "decl/diagnostics.hpp"

namespace bspc {

/// Every kind of fault that compiling a map can report, apart from those of its files and declarations.
std::span<const decl::Rule> map_rules();

}  // namespace bspc
