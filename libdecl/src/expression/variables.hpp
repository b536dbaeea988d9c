#pragma once

#include <cstdint>

#include "decl/expression.hpp"
#include "parse/keywords.hpp"

namespace decl {

/// The names of the built-in variables, and the index of each.
const KeywordTable<std::uint32_t>& built_in_variables();

constexpr Instruction load(Variable variable, std::uint32_t offset = 0) {
    return {Opcode::variable, static_cast<std::uint32_t>(variable) + offset};
}

}  // namespace decl
