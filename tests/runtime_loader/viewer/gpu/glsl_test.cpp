// libdecl's GLSL against its evaluator, on random expressions that each dialect's parser has read.
// BSPC_GLSL_SEED in the environment chooses other expressions.

#include "decl/glsl.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <random>
#include <set>

#include "bspview/offscreen_context.hpp"
#include "decl/library.hpp"
#include "decl/timed.hpp"
#include "runtime_loader/viewer/gpu/feedback.hpp"

namespace bspview::testing {
namespace {

using decl::DialectId;
using decl::Instruction;
using decl::Opcode;
using Program = std::vector<Instruction>;

/// For results that come from `time`, a sine or noise, as a share of the greater of 1 and the result. All other
/// results must be equal.
constexpr double kTolerance = 1e-4;

constexpr const char* kTables = R"(
    table t0 { { 0.5, -2, 7, 0.1, 3 } }            table t1 { snap { 1, 0, -4 } }
    table t2 { clamp { 0.3, 8, -1, 2 } }           table t3 { snap clamp { 3, -2, 7, 0, 1, 5, 9 } }
    table t4 { { 6 } }                             table t5 { clamp { 6 } })";

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr std::array kHardValues{
    0.0F,  -0.0F, 1.0F,        -1.0F, 3.0F,   6.0F,      0.1F,       -1e-9F,
    1e10F, -3e9F, 16777216.0F, 7e20F, -1e30F, kInfinity, -kInfinity, std::numeric_limits<float>::quiet_NaN()};

struct Inputs {
    double time = 0;
    std::array<float, decl::kBuiltInVariableCount> variables = decl::default_variables();
};

class Dice {
public:
    explicit Dice(std::uint32_t seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }

    template <class Array>
    auto one_of(const Array& array) {
        return array[below(std::size(array))];
    }

    /// Mostly quarters, which meet each other and the steps of tables exactly.
    float value() {
        const std::size_t kind = below(8);
        if (kind == 0) {
            return one_of(kHardValues);
        }
        return kind < 3 ? static_cast<float>(below(2'000'001)) / 99991 - 10 : static_cast<float>(below(41)) / 4 - 5;
    }

    /// Up to a thousand hours.
    Inputs inputs() {
        Inputs inputs;
        const double unit = one_of(std::array{0.25, 1.0 / 997, 0.036001, 3.6001});
        inputs.time = unit * static_cast<double>(below(unit == 0.25 ? 40 : 1'000'000));
        std::ranges::generate(inputs.variables, [&] { return value(); });
        return inputs;
    }

    std::string expression(DialectId id, int depth, bool has_time) {
        constexpr std::array kOperators{"*", "/", "/",  "%", "%",  "+",  "+",  "-",  "-",
                                        "*", "<", "<=", ">", ">=", "==", "!=", "&&", "||"};
        if (depth == 0) {
            return leaf(has_time);
        }
        const std::size_t kind = below(10);
        const std::string first = expression(id, depth - 1, has_time);
        if (kind < 2) {
            return "t" + std::to_string(below(6)) + "[ " + first + " ]";
        }
        if (kind == 2 && id == DialectId::native) {
            return one_of(std::array{"-( ", "!( "}) + first + " )";
        }
        const std::string second = expression(id, static_cast<int>(below(depth)), has_time);
        if (kind == 3 && (id == DialectId::native || id == DialectId::darkmod)) {
            return one_of(std::array{"min( ", "max( "}) + first + " , " + second + " )";
        }
        // Without parentheses, the dialect's own grouping decides.
        const std::string chain = first + " " + one_of(kOperators) + " " + second;
        return kind < 8 ? "( " + chain + " )" : chain;
    }

private:
    std::string leaf(bool has_time) {
        const std::size_t kind = below(8);
        if (kind < 3 && has_time) {
            return "time";
        }
        if (kind == 3) {
            return one_of(std::array{"0", "1", "3", "0.1", "2.5", "1000000", "sound", "global3"});
        }
        return "parm" + std::to_string(below(12));
    }

    std::mt19937 random_;
};

/// By inputs, and then by program.
std::vector<std::vector<float>> run_on_gpu(std::span<const Program> programs, std::span<const decl::Table> tables,
                                           std::span<const Inputs> all_inputs) {
    const std::size_t vectors = (programs.size() + 3) / 4;
    std::vector<decl::GlslFunction> functions;
    std::string main = "out vec4 results[" + std::to_string(vectors) + "];\nvoid main() {\n";
    for (const Program& program : programs) {
        const std::size_t index = functions.size();
        functions.push_back({"f" + std::to_string(index), program});
        main += "results[" + std::to_string(index / 4) + "][" + std::to_string(index % 4) +
                "] = " + functions.back().name + "().x;\n";
    }
    const decl::Glsl glsl = decl::to_glsl(functions, tables);
    Feedback feedback(std::string(decl::glsl_library()) + glsl.source + R"(
        uniform samplerBuffer numbers, variables, times;
        float decl_number(int index) { return texelFetch(numbers, index).x; }
        float decl_variable(int index) { return texelFetch(variables, 27 * gl_VertexID + index).x; }
        vec2 decl_time() { return texelFetch(times, gl_VertexID).xy; }
    )" + main + "}\n",
                      vectors);
    std::vector<std::array<float, 27>> variables;
    std::vector<std::array<float, 2>> times;
    for (const Inputs& inputs : all_inputs) {
        variables.push_back(inputs.variables);
        times.push_back(decl::glsl_time(inputs.time));
    }
    feedback.set_texels("numbers", GL_R32F, glsl.numbers);
    feedback.set_texels("variables", GL_R32F, variables);
    feedback.set_texels("times", GL_RG32F, times);
    const std::vector<float> flat = feedback.run(all_inputs.size());
    std::vector<std::vector<float>> results(all_inputs.size());
    for (std::size_t index = 0; index < results.size(); ++index) {
        const std::span row = std::span(flat).subspan(4 * vectors * index, programs.size());
        results[index].assign(row.begin(), row.end());
    }
    return results;
}

bool are_within(double tolerance, double a, double b) {
    return a == b || (std::isnan(a) && std::isnan(b)) ||
           (std::isfinite(a) && std::abs(a - b) <= tolerance * std::max(1.0, std::abs(a)));
}

bool must_be_equal(const Program& program) {
    const auto has = [&](Opcode opcode, auto operand) {
        return std::ranges::count(program, Instruction{opcode, static_cast<std::uint32_t>(operand)}) > 0;
    };
    return !has(Opcode::variable, decl::Variable::time) && !has(Opcode::wave, decl::Waveform::sine) &&
           !has(Opcode::wave, decl::Waveform::noise);
}

/// Whether a step that comes from the time is so large that the GPU's 46 bits leave it hardly any fraction.
bool outgrows_its_fraction(const Program& program, std::span<const decl::Table> tables, const Inputs& inputs) {
    std::vector<decl::TimedValue> stack(program.size());
    std::size_t depth = 0;
    for (std::size_t count = 1; count <= program.size(); ++count) {
        decl::evaluate_at(inputs.time, std::span(program).first(count), {inputs.variables, tables}, stack);
        depth = depth + 1 - decl::arity(program[count - 1].opcode);
        if (const auto [value, is_wide] = stack[depth - 1];
            is_wide && std::isfinite(value) && std::abs(value) > 0x1p31) {
            return true;
        }
    }
    return false;
}

/// Nothing where no tolerance can hold: where a step falls below the least normal float, which a GPU may take for 0, or
/// where the result hangs on the last bits of the time.
std::optional<float> run_on_cpu(const Program& program, std::span<const decl::Table> tables, const Inputs& inputs) {
    std::vector<decl::TimedValue> stack(program.size());
    const auto at = [&](double time) {
        return static_cast<float>(decl::evaluate_at(time, program, {inputs.variables, tables}, stack));
    };
    std::feclearexcept(FE_UNDERFLOW);
    const float value = at(inputs.time);
    const bool is_steady =
        std::fetestexcept(FE_UNDERFLOW) == 0 && std::ranges::all_of(std::array{-7, -1, 1, 5}, [&](int steps) {
            return are_within(kTolerance / 2, value, at(inputs.time * (1 + steps * 0x1.3p-45)));
        });
    return is_steady && !outgrows_its_fraction(program, tables, inputs) ? std::optional(value) : std::nullopt;
}

struct Tally {
    std::size_t equal = 0;
    std::size_t close = 0;
    std::size_t left_out = 0;
    double worst = 0;
    std::set<Opcode> opcodes;
};

void compare(std::span<const Program> programs, std::span<const std::string> texts, std::span<const decl::Table> tables,
             std::span<const Inputs> inputs, Tally& tally) {
    const auto on_gpu = run_on_gpu(programs, tables, inputs);
    for (std::size_t index = 0; index < programs.size(); ++index) {
        const Program& program = programs[index];
        std::ranges::for_each(program, [&](Instruction each) { tally.opcodes.insert(each.opcode); });
        const bool is_exact = must_be_equal(program);
        for (std::size_t row = 0; row < inputs.size(); ++row) {
            const std::optional<float> on_cpu = run_on_cpu(program, tables, inputs[row]);
            if (!on_cpu) {
                ++tally.left_out;
                continue;
            }
            ++(is_exact ? tally.equal : tally.close);
            const float found = on_gpu[row][index];
            if (!are_within(is_exact ? 0 : kTolerance, *on_cpu, found)) {
                ADD_FAILURE() << texts[index] << " is " << ::testing::PrintToString(double{*on_cpu})
                              << " on the CPU and " << ::testing::PrintToString(double{found})
                              << " on the GPU, at the time " << ::testing::PrintToString(inputs[row].time) << " with "
                              << ::testing::PrintToString(inputs[row].variables);
                break;
            }
            tally.worst = std::fmax(tally.worst, std::abs(found - *on_cpu) / std::max(1.0F, std::abs(*on_cpu)));
        }
    }
}

decl::Library library_with_tables(DialectId id) {
    decl::Library library(decl::dialect(id));
    library.add(decl::Source("a.mtr", kTables));
    return library;
}

Program parsed(const decl::Library& library, const std::string& text) {
    decl::Diagnostics diagnostics;
    const decl::Expression expression = library.parse_expression(decl::Source("test", text), diagnostics).value();
    return {expression.program().begin(), expression.program().end()};
}

void compare_random_expressions(DialectId id, Dice& dice, Tally& tally) {
    constexpr std::size_t kExpressions = 32;
    const decl::Library library = library_with_tables(id);
    std::vector<std::string> texts(kExpressions);
    std::vector<Program> programs(kExpressions);
    for (std::size_t index = 0; index < kExpressions; ++index) {
        texts[index] = dice.expression(id, 1 + static_cast<int>(dice.below(4)), index % 2 == 1);
        programs[index] = parsed(library, texts[index]);
        // No expression's text makes a wave, but Quake 3's keywords do.
        if (index < 12 && id >= DialectId::xreal) {
            programs[index].push_back({Opcode::wave, static_cast<std::uint32_t>(index / 2)});
            texts[index] += " into the wave " + std::to_string(index / 2);
        }
    }
    std::vector<Inputs> inputs(200);
    std::ranges::generate(inputs, [&] { return dice.inputs(); });
    compare(programs, texts, library.tables(), inputs, tally);
}

TEST(Glsl, EqualsTheEvaluatorOnRandomExpressionsInEachDialect) {
    const OffscreenContext context;
    const char* seed = std::getenv("BSPC_GLSL_SEED");  // NOLINT(concurrency-mt-unsafe)
    Dice dice(seed != nullptr ? static_cast<std::uint32_t>(std::stoul(seed)) : 1);
    Tally tally;
    for (const decl::Dialect& dialect : decl::dialects()) {
        SCOPED_TRACE(dialect.name);
        compare_random_expressions(dialect.id, dice, tally);
    }

    EXPECT_LT(tally.left_out, (tally.equal + tally.close) / 20);
    RecordProperty("equal", std::to_string(tally.equal));
    RecordProperty("close", std::to_string(tally.close));
    RecordProperty("left_out", std::to_string(tally.left_out));
    RecordProperty("worst", ::testing::PrintToString(tally.worst));
}

TEST(Glsl, EqualsTheEvaluatorForEveryOpcodeOnEveryPairOfHardValues) {
    const OffscreenContext context;
    constexpr Instruction kLeft{Opcode::variable, 1};
    constexpr Instruction kRight{Opcode::variable, 2};
    std::vector<decl::Table> tables{{}};
    for (const auto range : {decl::TableRange::wrap, decl::TableRange::clamp, decl::TableRange::clamp_early}) {
        tables.insert(tables.end(), {{{3, -2, 7}, range, false}, {{3, -2, 7}, range, true}, {{6}, range, false}});
    }
    std::vector<Program> programs{
        {Instruction::constant(-kInfinity)}, {kLeft, {Opcode::negate}}, {kLeft, {Opcode::logical_not}}};
    for (std::uint32_t operand = 0; operand < tables.size(); ++operand) {
        programs.push_back({kLeft, {Opcode::table, operand}});
        programs.push_back({kLeft, {Opcode::wave, operand % 6}});
    }
    for (auto opcode = static_cast<int>(Opcode::add); opcode <= static_cast<int>(Opcode::maximum); ++opcode) {
        const Instruction operation{static_cast<Opcode>(opcode)};
        programs.push_back({kLeft, kRight, operation});
        // A compiler is tempted to fold these.
        programs.push_back({kLeft, kLeft, operation});
        programs.push_back({kLeft, kLeft, {Opcode::less}, kRight, operation});
    }
    std::vector<std::string> texts;
    std::ranges::transform(programs, std::back_inserter(texts), [](const Program& program) {
        return "opcode " + std::to_string(static_cast<int>(program.back().opcode)) + " with " +
               std::to_string(program.back().operand);
    });
    std::vector<Inputs> inputs(kHardValues.size() * kHardValues.size());
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        inputs[index].variables[1] = kHardValues[index / kHardValues.size()];
        inputs[index].variables[2] = kHardValues[index % kHardValues.size()];
    }
    Tally tally;
    // A shader has at most 64 outputs.
    const std::size_t half = programs.size() / 2;
    compare(std::span(programs).first(half), std::span(texts).first(half), tables, inputs, tally);
    compare(std::span(programs).subspan(half), std::span(texts).subspan(half), tables, inputs, tally);

    EXPECT_EQ(tally.opcodes.size(), static_cast<std::size_t>(Opcode::maximum) + 1);
    EXPECT_LT(tally.left_out, inputs.size() / 20);
}

TEST(Glsl, KeepsMillisecondsAfterAThousandHours) {
    const OffscreenContext context;
    decl::Library library(decl::dialect(DialectId::native));
    library.add(decl::Source("a.mtr", "table ramp { { 0, 2 } }"));
    const std::array programs{parsed(library, "ramp[ time * parm0 ]"), parsed(library, "time * 1000 % 7"),
                              parsed(library, "-time * 1000 % 7"), parsed(library, "time - 3600000")};
    std::array<Inputs, 1> inputs{{{3'600'000.0035}}};
    inputs[0].variables[1] = 10;

    const std::vector<float> results = run_on_gpu(programs, library.tables(), inputs)[0];
    EXPECT_NEAR(results[0], 0.035 * 4, 1e-5);
    EXPECT_EQ(results[1], 3'600'000'003 % 7);
    EXPECT_EQ(results[2], -3'600'000'003 % 7);
    EXPECT_NEAR(results[3], 0.0035, 1e-7);
}

}  // namespace
}  // namespace bspview::testing
