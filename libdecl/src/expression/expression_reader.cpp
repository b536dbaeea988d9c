#include "expression/expression_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory_resource>

#include "decl/spelling.hpp"
#include "expression/portability.hpp"
#include "expression/shunting_yard.hpp"
#include "expression/variables.hpp"
#include "library/limits.hpp"

namespace decl {
namespace {

constexpr std::size_t kEngineOperationLimit = 4096;

const KeywordTable<Opcode>& binary_operators() {
    static const KeywordTable<Opcode> table{
        {"+", kEvery, Opcode::add},         {"-", kEvery, Opcode::subtract},   {"*", kEvery, Opcode::multiply},
        {"/", kEvery, Opcode::divide},      {"%", kEvery, Opcode::remainder},  {"<", kEvery, Opcode::less},
        {"<=", kEvery, Opcode::less_equal}, {">", kEvery, Opcode::greater},    {">=", kEvery, Opcode::greater_equal},
        {"==", kEvery, Opcode::equal},      {"!=", kEvery, Opcode::not_equal}, {"&&", kEvery, Opcode::logical_and},
        {"||", kEvery, Opcode::logical_or},
    };
    return table;
}

const KeywordTable<Opcode>& functions() {
    static const KeywordTable<Opcode> table{{"min", kDarkMod, Opcode::minimum}, {"max", kDarkMod, Opcode::maximum}};
    return table;
}

/// Reads tokens into infix items, alternating between the places of an operand and of an operator.
class ExpressionReader {
public:
    ExpressionReader(Parser& parser, std::pmr::memory_resource& memory)
        : parser_(parser), lexer_(parser.lexer()), items_(&memory), brackets_(&memory) {
        items_.reserve(16);
    }

    Expression read() {
        const Span first = lexer_.peek().span;
        do {
            while (!parser_.failed() && !read_operand()) {
            }
        } while (!parser_.failed() && read_operator());
        if (!parser_.failed() && !brackets_.empty()) {
            parser_.fail(rules::kSyntax, brackets_.back().span,
                         fmt::format("this bracket is not closed: expected '{}', found {}", brackets_.back().closer,
                                     describe(lexer_.peek())));
        }
        if (parser_.failed() || !resolved_) {
            return Expression();
        }
        Expression expression = finish(join(first, last_.span));
        parser_.note_expression(join(first, last_.span), expression);
        return expression;
    }

private:
    struct Bracket {
        Span span;
        char closer;
        std::optional<Opcode> function;
        bool has_comma = false;
    };

    Token take() {
        const Token token = parser_.take();
        if (token.starts_line && !last_.at_end() && !spans_lines_ && parser_.reads_like(Syntax::id_tech3)) {
            parser_.engine_misreads(token.span, "ends the expression at the end of the line before", "join the lines");
            spans_lines_ = true;
        }
        last_ = token;
        return token;
    }

    void push(Instruction instruction) { items_.push_back({Infix::Kind::instruction, instruction}); }

    void open(char closer, std::optional<Opcode> function = std::nullopt) {
        brackets_.push_back({take().span, closer, function});
        items_.push_back({Infix::Kind::open, {}});
    }

    /// Returns whether it read a value, rather than something that comes before one.
    bool read_operand() {
        const Token token = lexer_.peek();
        if (token.kind == TokenKind::number) {
            push(Instruction::constant(parser_.value_of(take())));
            return true;
        }
        if (token.kind == TokenKind::name || token.kind == TokenKind::string) {
            return read_name(token);
        }
        if (token.is('(')) {
            open(')');
            return false;
        }
        if (token.is('-') || token.is('!') || token.is('+')) {
            return read_sign();
        }
        parser_.fail_expected("a value", lexer_.next());
        return false;
    }

    bool read_sign() {
        const bool doubled = last_.is('-') && last_.span.end() == lexer_.peek().span.offset;
        const Token sign = take();
        const bool tech4 = parser_.reads_like(Syntax::id_tech4);
        if (sign.is('-') && lexer_.peek().kind == TokenKind::number) {
            if (doubled && tech4) {
                parser_.engine_rejects(sign.span, "reads '--' as one word", "put a space between them");
                parser_.offer("Put a space between them", {sign.span.offset, 0}, " ", Parser::Mend::certain);
            }
            push(Instruction::constant(-parser_.value_of(take())));
            return true;
        }
        if (tech4) {
            parser_.engine_rejects(sign.span, fmt::format("has no unary {} here", describe(sign)),
                                   sign.is('+') ? "remove it" : (sign.is('-') ? "write (0 - x)" : "write (x == 0)"));
        } else if (sign.is('!') && parser_.reads_like(Syntax::id_tech3)) {
            parser_.engine_misreads(sign.span, "drops '!'", "write (x == 0)");
        }
        if (!sign.is('+')) {
            push({sign.is('-') ? Opcode::negate : Opcode::logical_not});
        }
        return false;
    }

    /// A word such as `time/2/2` is read again for each of its parts.
    bool is_too_long(const Token& token) {
        if (token.text.size() > limits::kLongestName) {
            parser_.fail(
                rules::kBeyondLimit, take().span,
                fmt::format("this word has {} bytes; the limit is {}", token.text.size(), limits::kLongestName));
        }
        return parser_.failed();
    }

    bool read_name(const Token& token) {
        if (is_too_long(token)) {
            return false;
        }
        Lexer ahead = lexer_;
        ahead.next();
        const bool indexed = ahead.peek().is('[');
        if (!indexed) {
            parser_.note_keyword(token, built_in_variables().index(), "variable");
            parser_.note_keyword(token, functions().index(), "function");
        }
        parser_.note_name(token, DeclType::table);
        const Entry* table = indexed ? parser_.catalog().find(DeclType::table, token.text) : nullptr;
        if (table != nullptr) {
            read_table(take(), *table);
            return false;
        }
        if (!indexed && read_variable(token)) {
            return true;
        }
        if (const auto* function = ahead.peek().is('(') ? functions().find(token.text, parser_.dialect()) : nullptr) {
            parser_.require_dialect(take(), function->dialects);
            open(')', function->value);
            return false;
        }
        if (token.text == ".") {
            take();
            push(Instruction::constant(0));
            return true;
        }
        if (read_hyphenated_table()) {
            return false;
        }
        if (read_dividend(token)) {
            return true;
        }
        return read_unknown(token, indexed);
    }

    [[nodiscard]] std::optional<std::pair<std::size_t, Dialects>> find_variable(std::string_view name) const {
        for (const auto& [known, index] : parser_.catalog().variables()) {
            if (equals_ignoring_case(known, name)) {
                return std::pair(index, kEvery);
            }
        }
        if (const auto* row = built_in_variables().find(name, parser_.dialect())) {
            return std::pair(row->value, row->dialects);
        }
        return std::nullopt;
    }

    bool read_variable(const Token& token) {
        const auto variable = find_variable(token.text);
        if (variable) {
            parser_.require_dialect(take(), variable->second);
            push({Opcode::variable, static_cast<std::uint32_t>(variable->first)});
        }
        return variable.has_value();
    }

    void read_table(const Token& name, const Entry& table) {
        if (table.lost) {
            parser_.engine_rejects(name.span, fmt::format("does not load the table {}", describe(name)),
                                   fmt::format("see {}:{}", table.file->source.name(), table.name_line));
        }
        push({Opcode::table, table.table_index});
        open(']');
    }

    bool read_hyphenated_table() {
        Lexer ahead = lexer_;
        const Token word = ahead.next_word();
        const Entry* table = ahead.peek().is('[') ? parser_.catalog().find(DeclType::table, word.text) : nullptr;
        if (table != nullptr) {
            last_ = parser_.word("a table");
            parser_.note_name(last_, DeclType::table);
            read_table(last_, *table);
        }
        return table != nullptr;
    }

    /// Reads the `time` of `time/2`.
    bool read_dividend(const Token& token) {
        const std::size_t slash = token.kind == TokenKind::name ? token.text.find('/') : std::string_view::npos;
        const auto variable =
            slash == std::string_view::npos ? std::nullopt : find_variable(token.text.substr(0, slash));
        if (!variable) {
            return false;
        }
        last_ = lexer_.split(token, slash);
        parser_.require_dialect(last_, variable->second);
        push({Opcode::variable, static_cast<std::uint32_t>(variable->first)});
        report_joined_slash(token);
        return true;
    }

    void report_joined_slash(const Token& name) {
        if (name.span.offset < reported_until_) {
            return;
        }
        reported_until_ = name.span.end();
        const std::string does = fmt::format("reads {} as one name", describe(name));
        if (parser_.reads_like(Syntax::id_tech4)) {
            parser_.engine_rejects(name.span, does, "put spaces around the slash");
        } else if (parser_.reads_like(Syntax::id_tech3)) {
            parser_.engine_misreads(name.span, does + ", and skips it", "put spaces around the slash");
        } else {
            return;
        }
        // Two slashes start a comment.
        const std::size_t slash = name.text.find('/');
        if (slash + 1 < name.text.size() && name.text[slash + 1] != '/') {
            parser_.offer("Put spaces around the slash", {name.span.offset + static_cast<std::uint32_t>(slash), 1},
                          " / ", Parser::Mend::certain);
        }
    }

    bool read_unknown(const Token& token, bool indexed) {
        const Catalog& catalog = parser_.catalog();
        if (!indexed && catalog.find(DeclType::table, token.text) != nullptr) {
            parser_.fail(rules::kSyntax, take().span,
                         fmt::format("the table {} needs a position: {}[time]", describe(token), token.text));
            return false;
        }
        const auto meant = indexed ? catalog.nearest(DeclType::table, token.text) : nearest_variable(token.text);
        if (!indexed && !meant && token.starts_line && token.span.offset > 0) {
            parser_.fail_expected("a value", lexer_.next());
            return false;
        }
        const std::string advice =
            meant || !indexed ? did_you_mean(meant) : "; declare it, or add its game with --game";
        const std::string message =
            fmt::format("unknown {} {}{}", indexed ? "table" : "variable", describe(token), advice);
        const Rule& rule = indexed ? rules::kUnknownTable : rules::kUnknownVariable;
        if (parser_.reads_like(Syntax::id_tech3)) {
            parser_.report(rule, token.span, message);
        } else {
            parser_.reject(rule, token.span, message);
        }
        parser_.suggest(token.span, meant);
        resolved_ = false;
        take();
        if (indexed) {
            open(']');
        }
        return !indexed;
    }

    [[nodiscard]] std::optional<std::string_view> nearest_variable(std::string_view name) const {
        NearestName nearest(name);
        for (const auto& variable : parser_.catalog().variables()) {
            nearest.consider(variable.first);
        }
        nearest.consider(built_in_variables().index().nearest(name, parser_.dialect()).value_or(""));
        return nearest.best();
    }

    /// Reads any closing brackets, and then an operator. Returns whether there was one.
    bool read_operator() {
        while (!brackets_.empty() && lexer_.peek().is(brackets_.back().closer)) {
            if (brackets_.back().function && !brackets_.back().has_comma) {
                parser_.reject(rules::kSyntax, brackets_.back().span, "min and max take two values or more");
            }
            take();
            brackets_.pop_back();
            items_.push_back({Infix::Kind::close, {}});
        }
        const Token token = lexer_.peek();
        if (token.is(',') && !brackets_.empty() && brackets_.back().function) {
            take();
            brackets_.back().has_comma = true;
            push({*brackets_.back().function});
            return true;
        }
        if (token.kind == TokenKind::name && token.text.size() > 1 && token.text[0] == '/') {
            if (is_too_long(token)) {
                return false;
            }
            report_joined_slash(token);
            last_ = lexer_.split(token, 1);
            push({Opcode::divide});
            return true;
        }
        const auto* row =
            token.kind == TokenKind::string ? nullptr : binary_operators().find(token.text, parser_.dialect());
        if (row == nullptr) {
            return false;
        }
        if (row->value == Opcode::subtract && last_.is(']') && parser_.reads_like(Syntax::id_tech3)) {
            parser_.engine_misreads(token.span, "takes a '-' after ']' for a sign, and drops the subtraction",
                                    "put the look-up in parentheses");
        }
        take();
        push({row->value});
        return true;
    }

    Expression finish(Span span) {
        if (items_.size() == 1) {
            return Expression(std::span(&items_[0].instruction, 1));
        }
        Postfix postfix = to_postfix(items_, parser_.dialect(), parser_.catalog().tables());
        const auto look_ups =
            std::ranges::count(items_, Opcode::table, [](const Infix& item) { return item.instruction.opcode; });
        if (look_ups > 0 &&
            (std::ranges::count(postfix.expression.program(), Opcode::table, &Instruction::opcode) < look_ups ||
             may_group_differently(items_))) {
            parser_.note_table_values();
        }
        if (postfix.divides_by_zero) {
            parser_.report(rules::kNonPortableExpression, span,
                           "this divides by zero, for which each engine has its own result");
        } else if (auto difference = describe_grouping_difference(items_, parser_.catalog())) {
            parser_.report(rules::kNonPortableExpression, span, std::move(*difference));
        }
        // The engine's limit is on operators, and n operators need up to n + 1 operands.
        const std::size_t operations = postfix.expression.program().size() / 2;
        const std::size_t total = parser_.count_operations(operations);
        if (total > kEngineOperationLimit && total - operations <= kEngineOperationLimit &&
            parser_.reads_like(Syntax::id_tech4)) {
            parser_.engine_rejects(span, fmt::format("has room for {} operations", kEngineOperationLimit),
                                   "simplify the expressions");
        }
        return std::move(postfix.expression);
    }

    Parser& parser_;
    Lexer& lexer_;
    std::pmr::vector<Infix> items_;
    std::pmr::vector<Bracket> brackets_;
    Token last_;
    std::uint32_t reported_until_ = 0;
    bool resolved_ = true;
    bool spans_lines_ = false;
};

std::string describe_instruction(Instruction instruction, const Catalog& catalog) {
    switch (instruction.opcode) {
        case Opcode::constant:
            return fmt::format("{}", std::bit_cast<float>(instruction.operand));
        case Opcode::variable:
            for (const auto& [name, index] : catalog.variables()) {
                if (index == instruction.operand) {
                    return name;
                }
            }
            return std::string(built_in_variables().name_of(instruction.operand));
        case Opcode::table:
            return fmt::format("{}[]", catalog.table_name(instruction.operand));
        case Opcode::wave:
            return fmt::format("wave{}", instruction.operand);
        case Opcode::negate:
            return "neg";
        case Opcode::logical_not:
            return "!";
        case Opcode::divide_or_zero:
        case Opcode::divide_or_keep:
            return "/";
        case Opcode::minimum:
        case Opcode::maximum:
            return std::string(functions().name_of(instruction.opcode));
        default:
            return std::string(binary_operators().name_of(instruction.opcode));
    }
}

}  // namespace

Expression read_expression(Parser& parser) {
    if (parser.failed()) {
        return Expression();
    }
    // Everyday expressions fit this buffer; longer ones go on to the heap.
    std::array<std::byte, 1024> buffer;
    std::pmr::monotonic_buffer_resource memory(buffer.data(), buffer.size());
    return ExpressionReader(parser, memory).read();
}

std::string describe_program(const Expression& expression, const Catalog& catalog) {
    std::string text;
    for (const Instruction instruction : expression.program()) {
        text.append(text.empty() ? "" : " ").append(describe_instruction(instruction, catalog));
    }
    return text;
}

}  // namespace decl
