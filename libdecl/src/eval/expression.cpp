#include "decl/expression.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <stdexcept>

#include "decl/maths.hpp"

namespace decl {
namespace {

float truth(bool value) {
    return value ? 1 : 0;
}

/// Value noise from -1 to 1, with one random level for each whole position.
float noise(float position) {
    constexpr float kLevels = 256;
    const auto level = [](float whole) {
        const auto index = static_cast<std::uint32_t>(whole - kLevels * std::floor(whole / kLevels)) % 256;
        const std::uint32_t hash = (index + 1) * (index + 7) * 2654435761U;
        return static_cast<float>(hash >> 16U) / 32767.5F - 1;
    };
    const float whole = std::floor(position);
    return std::lerp(level(whole), level(whole + 1), position - whole);
}

float wave(Waveform waveform, float position) {
    if (!std::isfinite(position)) {
        return 0;
    }
    const float phase = position - std::floor(position);
    switch (waveform) {
        case Waveform::sine:
            return maths::sin(2 * std::numbers::pi_v<float> * phase);
        case Waveform::square:
            return phase < 0.5F ? 1 : -1;
        case Waveform::triangle:
            return phase < 0.75F ? 1 - std::abs(4 * phase - 1) : 4 * phase - 4;
        case Waveform::sawtooth:
            return phase;
        case Waveform::inverse_sawtooth:
            return 1 - phase;
        case Waveform::noise:
            return noise(position);
    }
    return 0;
}

float apply_unary(Instruction instruction, float value, const Environment& environment) {
    switch (instruction.opcode) {
        case Opcode::table:
            return environment.tables[instruction.operand].look_up(value);
        case Opcode::wave:
            return wave(static_cast<Waveform>(instruction.operand), value);
        case Opcode::negate:
            return -value;
        default:
            return truth(value == 0);
    }
}

float apply_binary(Opcode opcode, float left, float right) {
    switch (opcode) {
        case Opcode::add:
            return left + right;
        case Opcode::subtract:
            return left - right;
        case Opcode::multiply:
            return left * right;
        case Opcode::divide:
            return left / right;
        case Opcode::divide_or_zero:
            return right == 0 ? 0 : left / right;
        case Opcode::divide_or_keep:
            return right == 0 ? left : left / right;
        case Opcode::remainder: {
            // In floats, since a cast to int is undefined for large values.
            const float remainder = std::fmod(std::trunc(left), std::trunc(right));
            return std::isnan(remainder) || remainder == 0 ? 0 : remainder;
        }
        case Opcode::less:
            return truth(left < right);
        case Opcode::less_equal:
            return truth(left <= right);
        case Opcode::greater:
            return truth(left > right);
        case Opcode::greater_equal:
            return truth(left >= right);
        case Opcode::equal:
            return truth(left == right);
        case Opcode::not_equal:
            return truth(left != right);
        case Opcode::logical_and:
            return truth(left != 0 && right != 0);
        case Opcode::logical_or:
            return truth(left != 0 || right != 0);
        case Opcode::minimum:
            return std::min(left, right);
        default:
            return std::max(left, right);
    }
}

bool has_valid_operand(Instruction instruction, std::size_t variable_count, std::size_t table_count) {
    switch (instruction.opcode) {
        case Opcode::constant:
            return true;
        case Opcode::variable:
            return instruction.operand < variable_count;
        case Opcode::table:
            return instruction.operand < table_count;
        case Opcode::wave:
            return instruction.operand <= static_cast<std::uint32_t>(Waveform::noise);
        default:
            return instruction.opcode <= Opcode::maximum && instruction.operand == 0;
    }
}

}  // namespace

std::array<float, kBuiltInVariableCount> default_variables() {
    std::array<float, kBuiltInVariableCount> values{};
    std::fill_n(&values[static_cast<std::size_t>(Variable::parm0)], 4, 1.0F);
    for (const Variable capability :
         {Variable::fragment_programs, Variable::glsl_programs, Variable::frame_buffer_objects}) {
        values[static_cast<std::size_t>(capability)] = 1;
    }
    return values;
}

std::optional<std::size_t> validate(std::span<const Instruction> program, std::size_t variable_count,
                                    std::size_t table_count) {
    std::size_t depth = 0;
    std::size_t deepest = 0;
    for (const Instruction instruction : program) {
        if (!has_valid_operand(instruction, variable_count, table_count) || depth < arity(instruction.opcode)) {
            return std::nullopt;
        }
        depth = depth - arity(instruction.opcode) + 1;
        deepest = std::max(deepest, depth);
    }
    return depth == 1 ? std::optional(deepest) : std::nullopt;
}

float evaluate(std::span<const Instruction> program, const Environment& environment, std::span<float> stack) {
    std::size_t depth = 0;
    for (const Instruction instruction : program) {
        if (instruction.opcode == Opcode::constant) {
            stack[depth++] = std::bit_cast<float>(instruction.operand);
        } else if (instruction.opcode == Opcode::variable) {
            stack[depth++] = environment.variables[instruction.operand];
        } else if (arity(instruction.opcode) == 1) {
            stack[depth - 1] = apply_unary(instruction, stack[depth - 1], environment);
        } else {
            --depth;
            stack[depth - 1] = apply_binary(instruction.opcode, stack[depth - 1], stack[depth]);
        }
    }
    return stack[0];
}

Expression::Expression(std::span<const Instruction> program) {
    constexpr std::size_t kAny = std::numeric_limits<std::size_t>::max();
    const auto stack_size = validate(program, kAny, kAny);
    if (!stack_size) {
        throw std::invalid_argument("malformed expression program");
    }
    stack_size_ = *stack_size;
    if (program.size() == 1) {
        single_ = program.front();
    } else {
        program_.assign(program.begin(), program.end());
    }
}

std::optional<float> Expression::constant() const {
    if (!program_.empty() || single_.opcode != Opcode::constant) {
        return std::nullopt;
    }
    return std::bit_cast<float>(single_.operand);
}

}  // namespace decl
