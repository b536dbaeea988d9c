#include <fmt/core.h>

#include "kinds/kinds.hpp"

namespace decl {
namespace {

void read_values(Parser& parser, const Token& brace, std::vector<float>& values) {
    Lexer& lexer = parser.lexer();
    if (parser.accept('}')) {
        parser.reject(rules::kSyntax, brace.span, "a table needs at least one value");
        return;
    }
    while (!lexer.peek().at_end()) {
        values.push_back(parser.number());
        if (parser.failed()) {
            while (!lexer.peek().at_end() && !lexer.peek().is(',') && !lexer.peek().is('}')) {
                lexer.next();
            }
            parser.resume();
        }
        const Token separator = lexer.peek();
        const bool has_comma = parser.accept(',');
        const bool is_last = parser.accept('}');
        if (has_comma && is_last && parser.reads_like(Syntax::id_tech4)) {
            parser.engine_rejects(separator.span, "expects a value after every comma", "remove this one");
            parser.offer("Remove the comma", separator.span, "", Parser::Mend::certain);
        } else if (!has_comma && !is_last && !separator.at_end() && parser.reads_like(Syntax::id_tech4)) {
            parser.reject(rules::kSyntax, separator.span,
                          fmt::format("expected ',' or '}}', found {}", describe(separator)));
        }
        if (is_last) {
            return;
        }
    }
}

}  // namespace

Table parse_table(Parser& parser) {
    static const KeywordTable<bool> keywords{{"snap", kEvery, true}, {"clamp", kEvery, true}};
    Table table;
    Token first_value;
    const Token brace = parser.lexer().next();
    for (Token word = parser.next_statement(keywords.index()); !word.at_end();
         word = parser.next_statement(keywords.index())) {
        if (word.is("snap")) {
            table.snap = true;
        } else if (word.is("clamp")) {
            table.range = parser.dialect().clamped_table;
        } else if (word.is('{')) {
            first_value = Lexer(parser.lexer()).next_number();
            read_values(parser, word, table.values);
        } else if (word.kind == TokenKind::number || word.is('-')) {
            parser.reject(rules::kSyntax, word.span, "a table's values go in braces of their own: { { 0, 1 } }");
            break;
        } else if (!word.is('}')) {
            parser.reject_unknown(word, "table keyword", keywords.index());
        }
    }
    if (table.values.empty() && parser.accepted()) {
        parser.reject(rules::kSyntax, brace.span, "a table needs at least one value");
    }
    if (!parser.accepted()) {
        return {.values = {1}};
    }
    if (table.values.size() == 1 && table.values[0] != 1 && parser.dialect().one_value_table_is_one) {
        parser.engine_misreads(parser.entry().name_span, "gives 1 for a table with one value, whatever that is",
                               "write the value twice");
        if (first_value.kind == TokenKind::number) {
            parser.offer("Write the value twice", {first_value.span.end(), 0}, fmt::format(", {}", first_value.text),
                         Parser::Mend::certain);
        }
        table.values[0] = 1;
    }
    return table;
}

}  // namespace decl
