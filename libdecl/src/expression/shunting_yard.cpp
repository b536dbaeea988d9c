#include "expression/shunting_yard.hpp"

#include <array>
#include <cmath>
#include <memory_resource>
#include <optional>

namespace decl {
namespace {

/// Collects postfix instructions, and replaces each operation on constants with its result.
class FoldingProgram {
public:
    FoldingProgram(const Dialect& dialect, std::span<const Table> tables, std::pmr::memory_resource& memory)
        : division_(dialect.division), tables_(tables), code_(&memory), starts_(&memory) {}

    void emit(Instruction instruction) {
        const std::size_t operands = arity(instruction.opcode);
        if (operands == 0) {
            starts_.push_back(code_.size());
            code_.push_back(instruction);
            return;
        }
        const std::optional<float> right = constant(starts_.size() - 1);
        const std::optional<float> left = constant(starts_.size() - operands);
        if (instruction.opcode == Opcode::divide) {
            divides_by_zero_ = divides_by_zero_ || right == 0.0F;
            instruction.opcode = division_;
        } else if (instruction.opcode == Opcode::remainder) {
            divides_by_zero_ = divides_by_zero_ || (right && std::trunc(*right) == 0);
        }
        starts_.resize(starts_.size() - operands + 1);
        code_.push_back(instruction);

        // The engines fold a product with 0 whatever the other side, which may be infinite.
        if (instruction.opcode == Opcode::multiply && (left == 0.0F || right == 0.0F)) {
            replace_top(0);
        } else if (left && right) {
            std::array<float, 2> stack{};
            replace_top(evaluate(std::span(code_).subspan(starts_.back()), {{}, tables_}, stack));
        }
    }

    [[nodiscard]] Postfix finish() const { return {Expression(code_), divides_by_zero_}; }

private:
    [[nodiscard]] std::optional<float> constant(std::size_t value) const {
        const std::size_t start = starts_[value];
        const std::size_t end = value + 1 < starts_.size() ? starts_[value + 1] : code_.size();
        if (end - start != 1 || code_[start].opcode != Opcode::constant) {
            return std::nullopt;
        }
        return std::bit_cast<float>(code_[start].operand);
    }

    void replace_top(float value) {
        code_.resize(starts_.back());
        code_.push_back(Instruction::constant(value));
    }

    Opcode division_;
    std::span<const Table> tables_;
    std::pmr::vector<Instruction> code_;
    std::pmr::vector<std::size_t> starts_;  ///< For each value on the stack, where the code that computes it starts.
    bool divides_by_zero_ = false;
};

bool goes_before(Opcode waiting, Opcode arriving, Grouping grouping) {
    if (arity(waiting) == 1) {
        return true;
    }
    const int difference = precedence(waiting, grouping) - precedence(arriving, grouping);
    return difference > 0 || (difference == 0 && grouping == Grouping::c);
}

}  // namespace

int precedence(Opcode opcode, Grouping grouping) {
    const bool c = grouping == Grouping::c;
    switch (opcode) {
        case Opcode::minimum:
        case Opcode::maximum:
            return 0;
        case Opcode::logical_or:
            return 1;
        case Opcode::logical_and:
            return c ? 2 : 1;
        case Opcode::equal:
        case Opcode::not_equal:
            return c ? 3 : 4;
        case Opcode::less:
        case Opcode::less_equal:
        case Opcode::greater:
        case Opcode::greater_equal:
            return 4;
        case Opcode::add:
        case Opcode::subtract:
            return 5;
        default:
            return 6;
    }
}

Postfix to_postfix(std::span<const Infix> infix, const Dialect& dialect, std::span<const Table> tables) {
    // Everyday expressions fit this buffer; longer ones go on to the heap.
    std::array<std::byte, 1024> buffer;
    std::pmr::monotonic_buffer_resource memory(buffer.data(), buffer.size());
    FoldingProgram program(dialect, tables, memory);
    std::pmr::vector<Infix> waiting(&memory);
    const auto release_while = [&](const auto& condition) {
        while (!waiting.empty() && waiting.back().kind != Infix::Kind::open &&
               condition(waiting.back().instruction.opcode)) {
            program.emit(waiting.back().instruction);
            waiting.pop_back();
        }
    };
    const auto always = [](Opcode) { return true; };

    for (const Infix& item : infix) {
        const Opcode opcode = item.instruction.opcode;
        if (item.kind == Infix::Kind::close) {
            release_while(always);
            waiting.pop_back();
        } else if (item.kind == Infix::Kind::open || arity(opcode) == 1) {
            waiting.push_back(item);
        } else if (arity(opcode) == 0) {
            program.emit(item.instruction);
        } else {
            release_while([&](Opcode earlier) { return goes_before(earlier, opcode, dialect.grouping); });
            waiting.push_back(item);
        }
    }
    release_while(always);
    return program.finish();
}

}  // namespace decl
