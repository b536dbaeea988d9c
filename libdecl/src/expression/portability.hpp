#pragma once

#include <optional>
#include <span>
#include <string>

#include "expression/shunting_yard.hpp"
#include "library/catalog.hpp"

namespace decl {

/// Whether describe_grouping_difference() has to try the expression on values.
bool may_group_differently(std::span<const Infix> infix);

/// If Doom 3's grouping and C's give an expression different values, a message that says so.
std::optional<std::string> describe_grouping_difference(std::span<const Infix> infix, const Catalog& catalog);

}  // namespace decl
