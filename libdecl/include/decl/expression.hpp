#pragma once

// Expressions and tables, ready to evaluate. This header is all of bspc::decl_eval, which holds no parser.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace decl {

// The numbers of the enumerators in this file are stored in compiled maps. They never change; new ones go at the end.

enum class TableRange : std::uint8_t {
    wrap = 0,         ///< The N values span the positions from 0 to 1, and then repeat.
    clamp = 1,        ///< 0 is the first value and 1 the last.
    clamp_early = 2,  ///< XreaL's clamp: spaced as for `wrap`, so the last value is reached at (N - 1) / N.
};

struct Table {
    std::vector<float> values;
    TableRange range = TableRange::wrap;
    bool snap = false;  ///< Take the value at or before the position, rather than interpolate.

    /// Safe for any input: a table with no values gives 1, and a position that is not a number gives the first value.
    [[nodiscard]] float look_up(float position) const;

    bool operator==(const Table&) const = default;
};

/// Where the built-in variables are in Environment::variables. A host's own variables follow them.
enum class Variable : std::uint8_t {
    time = 0,
    parm0 = 1,     ///< To parm11.
    global0 = 13,  ///< To global7.
    sound = 21,
    fragment_programs = 22,
    glsl_programs = 23,
    is_multiplayer = 24,
    frame_buffer_objects = 25,
    distance = 26,
};

inline constexpr std::size_t kBuiltInVariableCount = 27;

/// parm0 to parm3 (a white, opaque entity) and the three capabilities are 1; the rest are 0.
std::array<float, kBuiltInVariableCount> default_variables();

/// Quake 3's periodic functions. Each has a period of 1.
enum class Waveform : std::uint8_t {
    sine = 0,
    square = 1,
    triangle = 2,
    sawtooth = 3,
    inverse_sawtooth = 4,
    noise = 5,
};

enum class Opcode : std::uint8_t {
    // These push a value.
    constant = 0,  ///< The operand is the bits of a float.
    variable = 1,  ///< The operand indexes Environment::variables.
    // These replace the top value.
    table = 2,  ///< The operand indexes Environment::tables.
    wave = 3,   ///< The operand is a Waveform.
    negate = 4,
    logical_not = 5,
    // These replace the top two.
    add = 6,
    subtract = 7,
    multiply = 8,
    divide = 9,           ///< x / 0 is infinite.
    divide_or_zero = 10,  ///< x / 0 is 0.
    divide_or_keep = 11,  ///< x / 0 is x.
    remainder = 12,       ///< Works on whole parts, and has the sign of the left operand; x % 0 is 0.
    less = 13,
    less_equal = 14,
    greater = 15,
    greater_equal = 16,
    equal = 17,
    not_equal = 18,
    logical_and = 19,
    logical_or = 20,
    minimum = 21,
    maximum = 22,
};

/// How many values a known opcode takes from the stack. Every opcode pushes one result.
constexpr std::size_t arity(Opcode opcode) {
    return opcode <= Opcode::variable ? 0 : (opcode <= Opcode::logical_not ? 1 : 2);
}

struct Instruction {
    Opcode opcode = Opcode::constant;
    std::uint32_t operand = 0;

    static constexpr Instruction constant(float value) {
        return {Opcode::constant, std::bit_cast<std::uint32_t>(value)};
    }

    bool operator==(const Instruction&) const = default;
};

struct Environment {
    std::span<const float> variables;
    std::span<const Table> tables;
};

/// Checks an untrusted postfix program: every opcode, operand and stack access. Returns the size of the stack that
/// it needs, or nothing if it is malformed.
std::optional<std::size_t> validate(std::span<const Instruction> program, std::size_t variable_count,
                                    std::size_t table_count);

/// Runs a program that validate() accepts for this environment, on a stack of at least the size that it returned.
/// Allocates nothing.
float evaluate(std::span<const Instruction> program, const Environment& environment, std::span<float> stack);

/// A well-formed postfix program. A lone constant or variable takes no heap memory.
class Expression {
public:
    explicit Expression(float value = 0) : single_(Instruction::constant(value)) {}

    /// Throws std::invalid_argument if the program is malformed. Indices are not checked: see validate().
    explicit Expression(std::span<const Instruction> program);

    [[nodiscard]] std::span<const Instruction> program() const {
        return program_.empty() ? std::span(&single_, 1) : std::span(program_);
    }

    [[nodiscard]] std::size_t stack_size() const { return stack_size_; }

    /// The expression's value, if it is constant.
    [[nodiscard]] std::optional<float> constant() const;

    bool operator==(const Expression&) const = default;

private:
    std::vector<Instruction> program_;
    Instruction single_;
    std::size_t stack_size_ = 1;
};

}  // namespace decl
