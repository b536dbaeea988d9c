#include "kinds/statements.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "library/references.hpp"

namespace decl {

void report_set_twice(Parser& parser, const Rule& rule, const Token& word, const Setters::value_type& first) {
    parser.reject(rule, word.span,
                  fmt::format("{} on line {} has already set the {}; keep one of them", describe(first.second),
                              first.second.line, first.first));
}

void require(Parser& parser, const Rule& rule, bool is_given, std::string_view what, std::string_view example) {
    if (!is_given) {
        parser.reject(rule, parser.entry().name_span,
                      fmt::format("this {} has no {}; add a line such as '{} {}'", to_string(parser.entry().type), what,
                                  what, example));
    }
}

float positive_number(Parser& parser) {
    const Span span = Lexer(parser.lexer()).next_number().span;
    const float value = parser.number();
    if (!parser.failed() && value <= 0) {
        parser.reject(rules::kOutOfRange, span,
                      fmt::format("{} must be more than 0, not {}", describe(parser.keyword()), value));
    }
    return value;
}

float number_within(Parser& parser, float lowest, float highest) {
    const Span span = Lexer(parser.lexer()).next_number().span;
    const float value = parser.number();
    if (!parser.failed() && (value < lowest || value > highest)) {
        parser.reject(
            rules::kOutOfRange, span,
            fmt::format("{} must be from {} to {}, not {}", describe(parser.keyword()), lowest, highest, value));
    }
    return std::clamp(value, lowest, highest);
}

bool accept_word(Parser& parser, std::string_view word) {
    const bool found = !parser.failed() && parser.lexer().peek().is(word);
    if (found) {
        parser.take();
    }
    return found;
}

Token name_on_line(Parser& parser, std::string_view what) {
    if (!parser.failed() && !parser.line_continues()) {
        parser.fail_expected(what, parser.lexer().next());
    }
    return parser.word(what);
}

std::string reference_to(Parser& parser, DeclType type, std::string_view what) {
    const Token name = name_on_line(parser, what);
    if (References* references = parser.references()) {
        references->declaration(parser, type, name);
    }
    return canonical_name(name.text);
}

std::string file_path(Parser& parser, std::string_view what, void (References::*look_for)(Parser&, const Token&)) {
    const Token token = name_on_line(parser, fmt::format("{} file", what));
    if (token.text.empty()) {
        parser.fail(rules::kSyntax, token.span, fmt::format("the path of {} cannot be empty", what));
    } else if (References* references = parser.references()) {
        (references->*look_for)(parser, token);
    }
    std::string path(token.text);
    std::ranges::replace(path, '\\', '/');
    return path;
}

}  // namespace decl
