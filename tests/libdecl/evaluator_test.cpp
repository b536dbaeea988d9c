#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "decl/expression.hpp"
#include "support/allocations.hpp"

namespace decl {
namespace {

constexpr Instruction kOne = Instruction::constant(1);
constexpr Instruction kTime{Opcode::variable, 0};
constexpr Instruction kAdd{Opcode::add};

TEST(Evaluator, AllocatesNothingWhateverTheOpcodeOrDepth) {
    std::vector<Instruction> program(1000, kTime);
    for (auto code = Opcode::table; code <= Opcode::maximum; code = static_cast<Opcode>(static_cast<int>(code) + 1)) {
        program.push_back({code});
    }
    program.insert(program.end(), 1000 - 18, kAdd);
    const std::vector<Table> tables{{.values = {1, 2}}};
    const auto variables = default_variables();

    const std::size_t at_start = support::allocations();
    std::vector<float> stack(validate(program, variables.size(), tables.size()).value());
    const std::size_t before = support::allocations();
    evaluate(program, {variables, tables}, stack);
    const std::size_t after = support::allocations();

    EXPECT_EQ(stack.size(), 1000);
    EXPECT_GT(before, at_start) << "allocations are not being counted";
    EXPECT_EQ(after, before);
}

TEST(Evaluator, RefusesMalformedPrograms) {
    const std::vector<std::vector<Instruction>> programs{
        {},
        {kAdd},
        {kOne, kAdd},
        {kOne, kOne},
        {{Opcode::variable, 1}},
        {kOne, {Opcode::table, 1}},
        {kOne, {Opcode::wave, 6}},
        {kOne, kOne, {static_cast<Opcode>(200)}},
    };
    for (std::size_t i = 0; i < programs.size(); ++i) {
        EXPECT_FALSE(validate(programs[i], 1, 1)) << "program " << i;
    }
    EXPECT_THROW(Expression{programs[2]}, std::invalid_argument);
    EXPECT_EQ(validate(std::array{kOne, kTime, Instruction{Opcode::table, 0}, kAdd}, 1, 1), 2);
}

TEST(Evaluator, GivesQuake3Waves) {
    const auto wave = [](Waveform form, float phase) {
        std::array<float, 1> stack{};
        const Instruction function{Opcode::wave, static_cast<std::uint32_t>(form)};
        return evaluate(std::array{Instruction::constant(phase), function}, {}, stack);
    };
    EXPECT_NEAR(wave(Waveform::sine, 1.25F), 1, 1e-6);
    EXPECT_EQ(wave(Waveform::square, 0.75F), -1);
    EXPECT_EQ(wave(Waveform::triangle, 0.125F), 0.5);
    EXPECT_EQ(wave(Waveform::sawtooth, -0.75F), 0.25);
    EXPECT_EQ(wave(Waveform::inverse_sawtooth, 0.25F), 0.75);
}

TEST(Table, LooksUpAsTheEnginesDo) {
    using enum TableRange;
    struct Case {
        TableRange range;
        bool snap;
        float position;
        float value;
    };
    for (const Case& each : std::initializer_list<Case>{
             {wrap, false, 0.25F, 5},
             {wrap, false, 0.5F, 10},
             {wrap, false, 0.75F, 5},
             {wrap, false, -0.25F, 5},
             {wrap, false, 3, 0},
             {wrap, true, 0.49F, 0},
             {wrap, true, 0.99F, 10},
             {clamp, false, 0.25F, 2.5F},
             {clamp, false, -4, 0},
             {clamp, false, 4, 10},
             {clamp, true, 0.99F, 0},
             {clamp, true, 1, 10},
             {clamp_early, false, 0.25F, 5},
             {clamp_early, false, 0.75F, 10},
         }) {
        EXPECT_EQ((Table{{0, 10}, each.range, each.snap}.look_up(each.position)), each.value)
            << "range " << static_cast<int>(each.range) << ", snap " << each.snap << ", at " << each.position;
    }
}

TEST(Table, StaysInBoundsAtAnyPosition) {
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    for (const TableRange range : {TableRange::wrap, TableRange::clamp, TableRange::clamp_early}) {
        for (const float position : {kInfinity, -kInfinity, std::nanf(""), 3e38F, -1e-30F}) {
            const float value = Table{{2, 3, 4}, range}.look_up(position);
            EXPECT_TRUE(value >= 2 && value <= 4) << value << " at " << position;
        }
    }
    EXPECT_EQ(Table{}.look_up(0.5F), 1);
}

}  // namespace
}  // namespace decl
