#include <fmt/core.h>

#include <array>
#include <cmath>
#include <limits>
#include <ostream>

#include "cli/command.hpp"
#include "decl/lexer.hpp"
#include "formats/game_files.hpp"

namespace bspc::cli {
namespace {

void set_variable(const std::string& assignment, decl::Library& library, std::vector<float>& variables) {
    const decl::Source source("--set", assignment);
    decl::Lexer lexer(source);
    const decl::Token name = lexer.next();
    const bool has_equals = lexer.accept('=');
    const decl::Token value = lexer.next_number();
    if (name.kind != decl::TokenKind::name || !has_equals || value.kind != decl::TokenKind::number ||
        !lexer.next().at_end() || std::abs(value.number) > std::numeric_limits<float>::max()) {
        throw UsageError(fmt::format("--set takes NAME=NUMBER, such as time=2.5, not '{}'", assignment));
    }
    const std::size_t index = library.define_variable(name.text);
    variables.resize(library.variable_count());
    variables[index] = static_cast<float>(value.number);
}

/// A table that the engine discards gives 1, which should not come as a surprise.
void report_tables(const decl::Source& source, const decl::Library& library, decl::Diagnostics& diagnostics) {
    decl::Lexer lexer(source);
    for (decl::Token token = lexer.next(); !token.at_end(); token = lexer.next()) {
        if (lexer.peek().is('[')) {
            diagnostics.append(library.table(token.text).diagnostics);
        }
    }
}

void eval(Invocation& invocation) {
    if (invocation.line.operands.size() != 1) {
        throw UsageError("give one expression, in quotes");
    }
    const Settings& settings = invocation.workspace.settings_for(".");
    auto [game, diagnostics] = invocation.workspace.game(settings);
    decl::Library library = formats::load_declarations(game, *settings.dialect, diagnostics);

    const auto defaults = decl::default_variables();
    std::vector<float> variables(defaults.begin(), defaults.end());
    for (const std::string& assignment : settings.variables) {
        set_variable(assignment, library, variables);
    }
    const decl::Source source("<expression>", invocation.line.operands.front());
    if (const auto expression = library.parse_expression(source, diagnostics)) {
        std::vector<float> stack(expression->stack_size());
        const float value = decl::evaluate(expression->program(), {variables, library.tables()}, stack);
        // Neither 0 nor NaN is printed with a sign.
        invocation.streams.out << fmt::format("{}\n", value == 0 || std::isnan(value) ? std::abs(value) : value);
        report_tables(source, library, diagnostics);
    }
    invocation.workspace.report().add(std::move(diagnostics), settings);
}

}  // namespace

const Command kEvalCommand{
    .name = "eval",
    .operands = "EXPR",
    .summary = "Print the value of a material expression.",
    .details = "It may use the tables of the current folder's game.\n",
    .examples =
        "bspc eval 'time * wind' --set time=1.5 --set wind=4\n"
        "bspc eval --dialect doom3 '10 - 3 - 2'\n",
    .options = "set",
    .run = eval,
    .prints_result = true,
    .operands_may_start_with_dash = true,
};

}  // namespace bspc::cli
