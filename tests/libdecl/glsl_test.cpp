// What needs no GL. The viewer's tests run the GLSL.

#include "decl/glsl.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "decl/timed.hpp"

namespace decl {
namespace {

constexpr Instruction kClock{Opcode::variable, 0};

double value_at(double seconds, const std::vector<Instruction>& program, const std::vector<Table>& tables = {}) {
    std::vector<TimedValue> stack(program.size());
    return evaluate_at(seconds, program, {default_variables(), tables}, stack);
}

TEST(EvaluateAt, KeepsMillisecondsAfterAThousandHours) {
    constexpr double kLate = 3'600'000.0035;

    EXPECT_NEAR(value_at(kLate, {kClock, Instruction::constant(2), {Opcode::multiply}}), 2 * kLate, 1e-9);
    EXPECT_NEAR(value_at(kLate, {kClock, {Opcode::table, 0}}, {{{0, 2}}}), 0.014, 1e-7);
    EXPECT_NEAR(value_at(kLate, {kClock, {Opcode::wave, static_cast<std::uint32_t>(Waveform::sawtooth)}}), 0.0035,
                1e-7);
}

TEST(EvaluateAt, ShowsTheFrameThatTheTimeHasJustReached) {
    EXPECT_EQ(
        value_at(
            0.29,
            {kClock, Instruction::constant(100), {Opcode::multiply}, Instruction::constant(30), {Opcode::remainder}}),
        29);
}

TEST(EvaluateAt, RoundsToFloatsWhatDoesNotComeFromTheTime) {
    EXPECT_EQ(value_at(0, {Instruction::constant(16777216), Instruction::constant(1), {Opcode::add}}), 16777216);
}

TEST(ToGlsl, KeepsConstantsAndTablesOutOfTheSource) {
    const std::vector<Table> tables{{{5, 6}}, {{7, 8, 9}, TableRange::clamp, true}};
    const auto glsl_of = [&](float rate, std::uint32_t table) {
        const std::array<Instruction, 4> program{
            {kClock, Instruction::constant(rate), {Opcode::multiply}, {Opcode::table, table}}};
        return to_glsl(std::array{GlslFunction{"red", program}}, tables);
    };

    EXPECT_EQ(glsl_of(2, 0).source, glsl_of(3, 1).source);
    EXPECT_THAT(glsl_of(3, 1).numbers, ::testing::IsSupersetOf({3, 7, 8, 9}));
    EXPECT_THAT(glsl_of(3, 1).numbers, ::testing::Not(::testing::Contains(5)));
}

TEST(ToGlsl, RefusesWhatWouldNotCompile) {
    const auto write = [](const std::string& name, const std::vector<Instruction>& program) {
        return to_glsl(std::array{GlslFunction{name, program}}, {});
    };

    EXPECT_NO_THROW(write("red_2", {kClock}));
    EXPECT_THROW(write("textures/red", {kClock}), std::invalid_argument);
    EXPECT_THROW(write("red", {}), std::invalid_argument);
    EXPECT_THROW(write("red", {kClock, {Opcode::add}}), std::invalid_argument);
    EXPECT_THROW(write("red", {kClock, {Opcode::table, 0}}), std::invalid_argument);
    EXPECT_THROW(to_glsl(std::array{GlslFunction{"red", std::array<Instruction, 2>{{kClock, {Opcode::table, 0}}}}},
                         std::array{Table{std::vector<float>(std::size_t{1} << 24)}}),
                 std::invalid_argument);
}

}  // namespace
}  // namespace decl
