#include "decl/timed.hpp"

#include <cmath>

#include "wide.hpp"

namespace decl {
namespace {

/// Runs one instruction on floats.
float apply_narrow(Instruction instruction, double left, double right, const Environment& environment) {
    const std::array program{Instruction::constant(static_cast<float>(left)),
                             Instruction::constant(static_cast<float>(right)), instruction};
    std::array<float, 2> stack{};
    return evaluate(std::span(program).last(1 + arity(instruction.opcode)), environment, stack);
}

/// For the opcodes that stay wide.
double apply_wide(Opcode opcode, double left, double right) {
    const auto is_less = [](double a, double b) { return static_cast<float>(a) < static_cast<float>(b); };
    switch (opcode) {
        case Opcode::negate:
            return -right;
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
        case Opcode::minimum:
            return is_less(right, left) ? right : left;
        default:
            return is_less(left, right) ? right : left;
    }
}

/// How far a unary instruction's operand goes before the result repeats, or 0 if it never does.
double period_of(Instruction instruction, const Environment& environment) {
    constexpr double kNoisePeriod = 256;
    if (instruction.opcode == Opcode::wave) {
        return static_cast<Waveform>(instruction.operand) == Waveform::noise ? kNoisePeriod : 1;
    }
    return instruction.opcode == Opcode::table && environment.tables[instruction.operand].range == TableRange::wrap ? 1
                                                                                                                    : 0;
}

/// A unary instruction has only `right`.
TimedValue apply_timed(Instruction instruction, TimedValue left, TimedValue right, const Environment& environment) {
    if ((left.is_wide || right.is_wide) && stays_wide(instruction.opcode)) {
        const double result = apply_wide(instruction.opcode, left.value, right.value);
        // The range is still a float's.
        const auto rounded = static_cast<float>(result);
        return {std::isfinite(rounded) ? result : rounded, true};
    }
    if (left.is_wide && instruction.opcode == Opcode::remainder) {
        // 0.29 * 100 falls short of 29 only by rounding.
        constexpr double kNudge = 0x1p-20;
        left.value = std::fmod(std::trunc(left.value + std::copysign(kNudge, left.value)),
                               std::trunc(static_cast<float>(right.value)));
    }
    if (const double period = right.is_wide ? period_of(instruction, environment) : 0; period > 0) {
        right.value -= period * std::floor(right.value / period);
    }
    return {apply_narrow(instruction, left.value, right.value, environment)};
}

}  // namespace

double evaluate_at(double seconds, std::span<const Instruction> program, const Environment& environment,
                   std::span<TimedValue> stack) {
    std::size_t depth = 0;
    for (const Instruction instruction : program) {
        const TimedValue right = arity(instruction.opcode) >= 1 ? stack[--depth] : TimedValue{};
        const TimedValue left = arity(instruction.opcode) == 2 ? stack[--depth] : TimedValue{};
        stack[depth++] =
            is_time(instruction) ? TimedValue{seconds, true} : apply_timed(instruction, left, right, environment);
    }
    return stack[0].value;
}

}  // namespace decl
