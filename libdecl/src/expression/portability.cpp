#include "expression/portability.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace decl {
namespace {

/// Enough to make a chain of a few comparisons true and false in turn.
constexpr int kTrials = 200;

/// Relative. Regrouping a sum or a product changes only the rounding, which stays well below this.
constexpr float kRounding = 1e-4F;

/// Whether `a first b second c` has one value under both groupings, given that Doom 3 puts the two on one level.
bool regroups_freely(Opcode first, Opcode second) {
    switch (first) {
        case Opcode::add:
        case Opcode::logical_or:
        case Opcode::minimum:
        case Opcode::maximum:
            return true;
        case Opcode::multiply:
            return second != Opcode::remainder;
        default:
            return first == Opcode::logical_and && second == first;
    }
}

/// A quick test that passes most expressions, so that few need to be tried on values.
bool may_regroup(std::span<const Infix> infix) {
    // The operators whose right side is still being read. A bracket is kept as Opcode::constant.
    std::vector<Opcode> open;
    for (const Infix& item : infix) {
        const Opcode opcode = item.instruction.opcode;
        if (item.kind == Infix::Kind::open) {
            open.push_back(Opcode::constant);
        } else if (item.kind == Infix::Kind::close) {
            open.erase(std::find(open.rbegin(), open.rend(), Opcode::constant).base() - 1, open.end());
        } else if (arity(opcode) == 2) {
            const int level = precedence(opcode, Grouping::doom3);
            for (; !open.empty() && open.back() != Opcode::constant; open.pop_back()) {
                const int earlier = precedence(open.back(), Grouping::doom3);
                if (earlier < level) {
                    break;
                }
                if (earlier == level && !regroups_freely(open.back(), opcode)) {
                    return true;
                }
            }
            open.push_back(opcode);
        }
    }
    return false;
}

bool differ(float a, float b) {
    if (!std::isfinite(a) || !std::isfinite(b)) {
        return false;
    }
    return std::abs(a - b) > kRounding * std::max({std::abs(a), std::abs(b), kRounding});
}

bool differ_somewhere(const Expression& a, const Expression& b, std::span<const Infix> infix, const Catalog& catalog) {
    // Comparisons turn on the constants in the expression, so variables take those values too.
    std::vector<float> samples{0, 1, 0.37F, -1.61F, 2.83F, 7.19F, 113.7F};
    std::vector<std::uint32_t> used;
    for (const Infix& item : infix) {
        if (item.kind == Infix::Kind::instruction && item.instruction.opcode == Opcode::constant) {
            samples.push_back(std::bit_cast<float>(item.instruction.operand));
        } else if (item.instruction.opcode == Opcode::variable) {
            used.push_back(item.instruction.operand);
        }
    }
    std::vector<float> variables(catalog.variable_count());
    std::vector<float> stack(std::max(a.stack_size(), b.stack_size()));
    const Environment environment{variables, catalog.tables()};
    std::minstd_rand random;
    for (int trial = 0; trial < (used.empty() ? 1 : kTrials); ++trial) {
        for (const std::uint32_t variable : used) {
            variables[variable] = samples[random() % samples.size()];
        }
        if (differ(evaluate(a.program(), environment, stack), evaluate(b.program(), environment, stack))) {
            return true;
        }
    }
    return false;
}

}  // namespace

bool may_group_differently(std::span<const Infix> infix) {
    constexpr std::size_t kShortestChain = 5;
    return infix.size() >= kShortestChain && may_regroup(infix);
}

std::optional<std::string> describe_grouping_difference(std::span<const Infix> infix, const Catalog& catalog) {
    if (!may_group_differently(infix)) {
        return std::nullopt;
    }
    const Expression from_right = to_postfix(infix, dialect(DialectId::doom3), catalog.tables()).expression;
    const Expression from_left = to_postfix(infix, dialect(DialectId::native), catalog.tables()).expression;
    if (!differ_somewhere(from_right, from_left, infix, catalog)) {
        return std::nullopt;
    }
    if (from_right.constant() && from_left.constant()) {
        return fmt::format("this is {} in doom3 and bfg, which group from the right, and {} elsewhere; add parentheses",
                           *from_right.constant(), *from_left.constant());
    }
    return "this has one value in doom3 and bfg, which group from the right, and another elsewhere; add parentheses";
}

}  // namespace decl
