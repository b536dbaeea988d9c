#include "decl/glsl.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <stdexcept>

#include "wide.hpp"

namespace decl {
namespace {

/// The library's functions, in the order of Opcode.
constexpr std::array<std::string_view, static_cast<std::size_t>(Opcode::maximum) + 1> kGlslNames{
    "number",    "variable", "table",      "wave",    "negate",         "not",
    "add",       "subtract", "multiply",   "divide",  "divide_or_zero", "divide_or_keep",
    "remainder", "less",     "less_equal", "greater", "greater_equal",  "equal",
    "not_equal", "and",      "or",         "minimum", "maximum"};

/// A float holds every index up to here.
constexpr std::size_t kMostNumbers = std::size_t{1} << 24;

bool is_glsl_identifier(std::string_view name) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
    return !name.empty() && is_letter(name.front()) &&
           std::ranges::all_of(name, [&](char c) { return is_letter(c) || (c >= '0' && c <= '9'); });
}

/// Gives each instruction a local variable, since drivers limit how deeply calls may nest.
class GlslWriter {
public:
    void write(const GlslFunction& function) {
        glsl_.source.append("vec2 ").append(function.name).append("() {\n");
        for (std::size_t index = 0; index < function.program.size(); ++index) {
            write(function.program[index], "v" + std::to_string(index));
        }
        glsl_.source.append("    return ").append(pop().as(true)).append(";\n}\n");
    }

    /// The tables come last, so that their lengths move no index that is in the source.
    Glsl finish(std::span<const Table> tables) && {
        for (const auto& [index, slots] : table_slots_) {
            const Table& table = tables[index];
            std::vector<float>& numbers = glsl_.numbers;
            for (const std::size_t slot : slots) {
                numbers[slot] = static_cast<float>(numbers.size());
            }
            numbers.insert(numbers.end(), {static_cast<float>(table.values.size()), static_cast<float>(table.range),
                                           table.snap ? 1.0F : 0.0F});
            numbers.insert(numbers.end(), table.values.begin(), table.values.end());
            if (numbers.size() > kMostNumbers) {
                throw std::invalid_argument("the tables are too long for GLSL");
            }
        }
        return std::move(glsl_);
    }

private:
    struct Local {
        std::string name;
        bool is_wide = false;

        [[nodiscard]] std::string as(bool wide) const {
            if (wide == is_wide) {
                return name;
            }
            return wide ? "vec2(" + name + ", 0.0)" : name + ".x";
        }
    };

    Local pop() {
        Local top = std::move(stack_.back());
        stack_.pop_back();
        return top;
    }

    std::string new_number(float value) {
        glsl_.numbers.push_back(value);
        return std::to_string(glsl_.numbers.size() - 1);
    }

    std::string arguments_of(Instruction instruction, const Local& left, const Local& right, bool is_wide) {
        switch (instruction.opcode) {
            case Opcode::constant:
                return new_number(std::bit_cast<float>(instruction.operand));
            case Opcode::variable:
                return std::to_string(instruction.operand);
            case Opcode::table:
                table_slots_[instruction.operand].push_back(glsl_.numbers.size());
                return new_number(0) + ", " + right.name;
            case Opcode::wave:
                return std::to_string(instruction.operand) + ", " + right.name;
            case Opcode::remainder:
                return left.name + ", " + right.as(false);
            default:
                return arity(instruction.opcode) == 1 ? right.as(is_wide) : left.as(is_wide) + ", " + right.as(is_wide);
        }
    }

    void write(Instruction instruction, const std::string& name) {
        const Local right = arity(instruction.opcode) >= 1 ? pop() : Local{};
        const Local left = arity(instruction.opcode) == 2 ? pop() : Local{};
        const bool is_wide =
            is_time(instruction) || ((left.is_wide || right.is_wide) && stays_wide(instruction.opcode));
        glsl_.source.append(is_wide ? "    vec2 " : "    float ").append(name).append(" = decl_");
        if (is_time(instruction)) {
            glsl_.source.append("time();\n");
        } else {
            glsl_.source.append(kGlslNames[static_cast<std::size_t>(instruction.opcode)]).append("(");
            glsl_.source.append(arguments_of(instruction, left, right, is_wide)).append(");\n");
        }
        stack_.push_back({name, is_wide});
    }

    Glsl glsl_;
    std::vector<Local> stack_;
    /// By table: the numbers that are to say where it is.
    std::map<std::uint32_t, std::vector<std::size_t>> table_slots_;
};

}  // namespace

std::array<float, 2> glsl_time(double seconds) {
    const auto rounded = static_cast<float>(seconds);
    return {rounded, static_cast<float>(seconds - rounded)};
}

Glsl to_glsl(std::span<const GlslFunction> functions, std::span<const Table> tables) {
    GlslWriter writer;
    for (const GlslFunction& function : functions) {
        if (!is_glsl_identifier(function.name)) {
            throw std::invalid_argument("'" + function.name + "' is not a GLSL identifier");
        }
        if (!validate(function.program, std::numeric_limits<std::int32_t>::max(), tables.size())) {
            throw std::invalid_argument("the program of '" + function.name +
                                        "' is malformed, or reads a missing table");
        }
        writer.write(function);
    }
    return std::move(writer).finish(tables);
}

}  // namespace decl
