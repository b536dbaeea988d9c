#pragma once

// Expressions and tables as GLSL 3.30, which gives what evaluate_at() gives. docs/declarations.md has an example and
// the tolerances. Nothing here calls GL.

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "decl/expression.hpp"

namespace decl {

/// What every Glsl::source needs before it, once in a shader. All its names start with `decl_`. It declares three
/// functions that the host defines anywhere in that shader:
///
///     float decl_number(int index);    // Glsl::numbers[index]
///     float decl_variable(int index);  // Environment::variables[index]; the index is always a constant, and never 0
///     vec2 decl_time();                // glsl_time()
///
/// A `vec2` here is a wide number: x is the nearest float, and y is the rest. The host may use decl_add(),
/// decl_subtract(), decl_multiply() and decl_divide() on two of them, and decl_fraction() for the part from 0 to 1.
/// The uniform `decl_zero` must stay 0.
std::string_view glsl_library();

/// The value for decl_time().
std::array<float, 2> glsl_time(double seconds);

struct GlslFunction {
    /// A GLSL identifier. The function is `vec2 name()`, whose x is the expression's value.
    std::string name;
    std::span<const Instruction> program;
};

struct Glsl {
    /// It holds no constant and no table, so expressions that differ only in those can share one compiled shader.
    std::string source;
    /// The constants, and the tables that are read.
    std::vector<float> numbers;
};

/// Throws std::invalid_argument for a malformed program, a table that is not in `tables`, a name that is no identifier,
/// or more than 2^24 numbers.
Glsl to_glsl(std::span<const GlslFunction> functions, std::span<const Table> tables);

}  // namespace decl
