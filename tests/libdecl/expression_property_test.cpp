// Random trees are printed with only the parentheses that a dialect needs. Parsing and running that text must give what
// walking the tree gives. The operator levels and arithmetic here share nothing with the library's.

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>

#include "libdecl/sample.hpp"

namespace decl {
namespace {

struct Operator {
    const char* text;
    int c_level;
    int doom3_level;
    float (*apply)(float, float);  ///< Null for division, which depends on the dialect.
};

constexpr int kTermLevel = 7;
constexpr int kTreesPerCase = 10;

constexpr std::array<Operator, 13> kOperators{{
    {"*", 6, 6, [](float a, float b) { return a * b; }},
    {"/", 6, 6, nullptr},
    {"%", 6, 6, [](float a, float b) { return std::trunc(b) == 0 ? 0 : std::fmod(std::trunc(a), std::trunc(b)); }},
    {"+", 5, 5, [](float a, float b) { return a + b; }},
    {"-", 5, 5, [](float a, float b) { return a - b; }},
    {"<", 4, 4, [](float a, float b) -> float { return a < b; }},
    {"<=", 4, 4, [](float a, float b) -> float { return a <= b; }},
    {">", 4, 4, [](float a, float b) -> float { return a > b; }},
    {">=", 4, 4, [](float a, float b) -> float { return a >= b; }},
    {"==", 3, 4, [](float a, float b) -> float { return a == b; }},
    {"!=", 3, 4, [](float a, float b) -> float { return a != b; }},
    {"&&", 2, 1, [](float a, float b) -> float { return a != 0 && b != 0; }},
    {"||", 1, 1, [](float a, float b) -> float { return a != 0 || b != 0; }},
}};

int pick(int count) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count));
}

/// A subtree, as its text and its value.
struct Term {
    std::string text;
    float value;
    int level = kTermLevel;
};

class RandomTree {
public:
    RandomTree(DialectId id, const std::vector<float>& variables) : id_(id), variables_(variables) {}

    Term grow(int depth) {
        constexpr int kKinds = 10;
        const int kind = pick(kKinds);
        if (depth == 0 || kind == 0) {
            return leaf();
        }
        const Term first = grow(depth - 1);
        if (kind == 1) {
            const float position = std::fmin(std::fmax(first.value, 0.0F), 1.0F);
            return {"steps[" + first.text + "]", position < 0.5F ? 3.0F : (position < 1 ? -2.0F : 7.0F)};
        }
        if (kind == 2 && id_ == DialectId::native) {
            const std::string operand = bracket(first, kTermLevel);
            return pick(2) == 0 ? Term{"-" + operand, -first.value} : Term{"!" + operand, first.value == 0 ? 1.0F : 0};
        }
        return combine(first, kOperators.at(pick(kOperators.size())), grow(depth - 1));
    }

private:
    Term leaf() {
        if (pick(2) == 0) {
            const int parm = pick(12);
            return {"parm" + std::to_string(parm), variables_.at(static_cast<int>(Variable::parm0) + parm)};
        }
        const float value = static_cast<float>(pick(41) - 12) / 4;
        return {std::to_string(value), value};
    }

    Term combine(const Term& left, const Operator& op, const Term& right) {
        const bool from_right = id_ == DialectId::doom3;
        const int level = from_right ? op.doom3_level : op.c_level;
        const float value = op.apply != nullptr ? op.apply(left.value, right.value) : divide(left.value, right.value);
        // The engines fold 0 * x to 0, which differs from arithmetic only where x is not finite.
        if (!std::isfinite(value)) {
            return left;
        }
        constexpr std::array kGaps{" ", "\n\t", " /* ) */ ", " // +\n"};
        return {bracket(left, level + (from_right ? 1 : 0)) + kGaps.at(pick(kGaps.size())) + op.text + " " +
                    bracket(right, level + (from_right ? 0 : 1)),
                value, level};
    }

    [[nodiscard]] float divide(float a, float b) const { return b == 0 && id_ == DialectId::darkmod ? 0 : a / b; }

    static std::string bracket(const Term& term, int lowest_bare) {
        return term.level < lowest_bare ? "(" + term.text + ")" : term.text;
    }

    DialectId id_;
    const std::vector<float>& variables_;
};

void agrees_with_tree(DialectId id) {
    const Library library = library_of(id, "table steps { snap clamp { 3, -2, 7 } }");
    std::vector<float> variables(library.variable_count());
    for (float& variable : variables) {
        variable = static_cast<float>(pick(33) - 16) / 2;
    }
    const Term tree = RandomTree(id, variables).grow(1 + pick(4));
    RC_LOG() << tree.text << '\n';

    Diagnostics diagnostics;
    const auto expression = library.parse_expression(Source("test", tree.text), diagnostics);
    RC_ASSERT(expression.has_value() && !diagnostics.has_errors());
    RC_ASSERT(validate(expression->program(), variables.size(), 1).value() == expression->stack_size());
    RC_ASSERT(value_of(*expression, library, variables) == tree.value);
    RC_ASSERT(tree.text.find("parm") != std::string::npos || expression->constant().has_value());
}

TEST(ExpressionProperty, ParserAndEvaluatorAgreeWithATree) {
    for (const DialectId id : {DialectId::native, DialectId::doom3, DialectId::darkmod}) {
        EXPECT_TRUE(rc::check(std::string(dialect(id).name), [id] {
            for (int tree = 0; tree < kTreesPerCase; ++tree) {
                agrees_with_tree(id);
            }
        }));
    }
}

}  // namespace
}  // namespace decl
