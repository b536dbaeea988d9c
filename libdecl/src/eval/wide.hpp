#pragma once

// What evaluate_at() and the GLSL must agree on.

#include "decl/expression.hpp"

namespace decl {

constexpr bool is_time(Instruction instruction) {
    return instruction == Instruction{Opcode::variable, static_cast<std::uint32_t>(Variable::time)};
}

/// Whether a wide operand gives a wide result.
constexpr bool stays_wide(Opcode opcode) {
    return opcode == Opcode::negate || (opcode >= Opcode::add && opcode <= Opcode::divide_or_keep) ||
           opcode == Opcode::minimum || opcode == Opcode::maximum;
}

}  // namespace decl
