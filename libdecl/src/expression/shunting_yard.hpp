#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "decl/dialect.hpp"
#include "decl/expression.hpp"

namespace decl {

/// One item of a well-formed expression, in the order written. A table is a prefix operator on the brackets after it,
/// and the commas of `min(a, b, c)` are operators that bind least of all. Every division is Opcode::divide.
struct Infix {
    enum class Kind : std::uint8_t { instruction, open, close };

    Kind kind = Kind::instruction;
    Instruction instruction;
};

struct Postfix {
    Expression expression;
    bool divides_by_zero = false;  ///< It has a `/` or `%` whose right side is always 0.
};

/// How tightly a binary operator binds: the higher, the tighter.
int precedence(Opcode opcode, Grouping grouping);

/// Dijkstra's shunting-yard algorithm, folding constants on the way.
Postfix to_postfix(std::span<const Infix> infix, const Dialect& dialect, std::span<const Table> tables);

}  // namespace decl
