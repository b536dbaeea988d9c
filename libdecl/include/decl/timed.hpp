#pragma once

// Expressions for a clock that runs for hours. After ten hours, a float counts seconds in steps of 4 milliseconds.

#include <span>

#include "decl/expression.hpp"

namespace decl {

struct TimedValue {
    double value = 0;
    /// Whether it is `time`, or comes from it by arithmetic alone. Any other value is a float.
    bool is_wide = false;
};

/// As evaluate(), but `time` is `seconds` whatever the environment says, and these keep a double's precision: negation,
/// `+`, `-`, `*`, `/`, `min` and `max` of a value that has it. A repeating table, a wave and the left side of `%` drop
/// the whole periods before they round to a float. A program that does not read `time` gives what evaluate() gives.
double evaluate_at(double seconds, std::span<const Instruction> program, const Environment& environment,
                   std::span<TimedValue> stack);

}  // namespace decl
