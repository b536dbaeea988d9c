// Parser: the arguments of keywords.

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <limits>

#include "decl/spelling.hpp"
#include "parse/engine_tokens.hpp"
#include "parse/parser.hpp"

namespace decl {
namespace {

constexpr std::string_view kDigits = "0123456789";

bool is_brace(const Token& token) {
    return token.is('{') || token.is('}');
}

bool has_leading_zero(std::string_view digits) {
    return digits.size() > 1 && digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9';
}

std::optional<double> octal_value(std::string_view digits) {
    double value = 0;
    for (const char digit : digits) {
        if (digit < '0' || digit > '7') {
            return std::nullopt;
        }
        value = value * 8 + (digit - '0');
    }
    return value;
}

/// What id Tech 4 stumbles over in an unsigned decimal number, or nothing.
std::string_view unreadable_part(std::string_view digits) {
    const std::size_t odd = digits.find_first_of("EfFxX");
    if (odd == std::string_view::npos || to_lower(digits[odd]) == 'x') {
        return {};
    }
    if (digits[odd] == 'E') {
        return "a capital E";
    }
    return digits.find_first_not_of(kDigits) == odd ? "an f after a whole number" : "";
}

}  // namespace

Token Parser::take() {
    Token token = lexer_.next();
    if (reads_shader() && token.kind == TokenKind::name && token.text.find("//") != std::string_view::npos) {
        token = lexer_.split(token, token.text.find("//"));
    }
    check_comments_around(token);
    return token;
}

bool Parser::accept(char mark) {
    const bool found = !failed_ && lexer_.peek().is(mark);
    if (found) {
        take();
    }
    return found;
}

void Parser::expect(char mark) {
    if (!failed_ && !accept(mark)) {
        fail_expected(fmt::format("'{}'", mark), lexer_.next());
    }
}

bool Parser::line_continues() {
    const Token& token = lexer_.peek();
    return !failed_ && !token.at_end() && !token.starts_line && !is_brace(token);
}

float Parser::value_of(const Token& number) {
    const bool has_sign = number.text[0] == '-' || number.text[0] == '+';
    const std::string_view digits = number.text.substr(has_sign ? 1 : 0);
    double value = number.number;
    const auto offer_fewer_zeros = [&] {
        std::uint32_t zeros = 0;
        while (has_leading_zero(digits.substr(zeros))) {
            ++zeros;
        }
        offer("Remove the leading zero", {number.span.offset + (has_sign ? 1 : 0), zeros}, "", Mend::certain);
    };
    if (has_leading_zero(digits) && !reads_like(Syntax::id_tech3)) {
        if (const auto octal = octal_value(digits)) {
            if (*octal != std::abs(value)) {
                engine_misreads(number.span, fmt::format("reads {} as octal, which is {}", describe(number), *octal),
                                "remove the leading zero");
                offer_fewer_zeros();
            }
            value = std::copysign(*octal, value);
        } else if (reads_like(Syntax::id_tech4)) {
            engine_rejects(number.span, fmt::format("reads {} as two numbers", describe(number)),
                           "remove the leading zero");
            offer_fewer_zeros();
        }
    } else if (reads_like(Syntax::id_tech4)) {
        const std::string_view part = number.text[0] == '+' ? "a plus sign" : unreadable_part(digits);
        if (!part.empty()) {
            engine_rejects(number.span, fmt::format("cannot read {} in {}", part, describe(number)),
                           fmt::format("write {}", value));
            suggest(number.span, fmt::format("{}", value), std::isfinite(value) ? Mend::certain : Mend::likely);
        }
    }
    if (std::abs(value) > std::numeric_limits<float>::max()) {
        report(rules::kOutOfRange, number.span, fmt::format("{} is too large for a 32-bit float", describe(number)));
        return 0;
    }
    return static_cast<float>(value);
}

bool Parser::has_shader_argument(std::string_view what) {
    if (!line_continues()) {
        fail_expected(what, lexer_.next());
    }
    return !failed_;
}

/// The engines take the number at the start of a word, or else 0.
float Parser::shader_number() {
    if (!has_shader_argument("a number")) {
        return 0;
    }
    const Token first = lexer_.next_number();
    lexer_.put_back(first);
    Token field = lexer_.next_field();
    if (field.kind == TokenKind::name) {
        field = lexer_.split(field, field.text.find_first_of("{})", 1));
    }
    if (first.kind == TokenKind::number &&
        (first.span == field.span || lexer_.source().text().substr(first.span.end()).starts_with("//"))) {
        lexer_.put_back(first);
        return value_of(lexer_.next_number());
    }
    float value = 0;
    const auto [stop, error] = std::from_chars(field.text.begin(), field.text.end(), value);
    value = std::isfinite(value) ? value : 0;
    if (error != std::errc{} || stop != field.text.end()) {
        engine_misreads(field.span, fmt::format("reads {} as {}", describe(field), value), "write a number");
    }
    return value;
}

float Parser::number() {
    if (failed_) {
        return 0;
    }
    if (reads_shader()) {
        return shader_number();
    }
    Token token = lexer_.next_number();
    const bool spaced_minus = token.is('-');
    if (spaced_minus) {
        token = lexer_.next();
    }
    if (token.kind != TokenKind::number) {
        fail_expected("a number", token);
        return 0;
    }
    check_comments_around(token);
    return spaced_minus ? -value_of(token) : value_of(token);
}

bool Parser::takes_words_for_numbers(int count) {
    Lexer ahead = lexer_;
    const Token first = ahead.peek();
    if (failed_ || !reads_like(Syntax::id_tech4) ||
        (first.kind != TokenKind::name && first.kind != TokenKind::string)) {
        return false;
    }
    Token last;
    for (int i = 0; i < count; ++i) {
        last = ahead.next();
        if (is_brace(last) || last.at_end()) {
            return false;
        }
    }
    if (!ahead.peek().starts_line && !ahead.peek().is('}')) {
        return false;
    }
    report(rules::kEngineMisreads, join(first.span, last.span),
           fmt::format("expected a number for {}, found {}, which {} takes for 0", describe(keyword_), describe(first),
                       dialect().engine));
    lexer_ = ahead;
    return true;
}

int Parser::integer(int lowest, int highest, std::string_view what) {
    const Span first = Lexer(lexer_).next_number().span;
    const double value = std::trunc(number());
    if (failed_) {
        return lowest;
    }
    if (value < lowest || value > highest) {
        reject(rules::kOutOfRange, first,
               fmt::format("{} must be from {} to {}, not {}", what, lowest, highest, value));
        return lowest;
    }
    return static_cast<int>(value);
}

float Parser::one_token_number() {
    const Token first = lexer_.peek();
    const float value = number();
    if (!failed_ && first.is('-') && reads_like(Syntax::id_tech4)) {
        engine_rejects(first.span, "reads only the minus sign here", "use a number that is not negative");
    }
    return value;
}

Token Parser::word(std::string_view what) {
    if (failed_ || (reads_shader() && !has_shader_argument(what))) {
        return {};
    }
    const Token token = reads_shader() ? next_shader_word(lexer_) : lexer_.next_word();
    if (token.kind != TokenKind::name && token.kind != TokenKind::string) {
        fail_expected(what, token);
        return {};
    }
    check_comments_around(token);
    check_word(token);
    return token;
}

void Parser::check_word(const Token& word) {
    if (!reads_like(Syntax::id_tech4) || word.kind != TokenKind::name || is_one_engine_token(word.text)) {
        return;
    }
    const bool in_skin = entry_ != nullptr && entry_->type == DeclType::skin;
    if (in_skin && dialect().skin_names_hold_hyphens && is_one_loose_token(word.text)) {
        return;
    }
    const std::string_view trimmed = trim_beyond_ascii(word.text);
    if (is_one_engine_token(trimmed)) {
        engine_misreads(word.span, fmt::format("reads {} as '{}'", describe(word), trimmed), "put it in quotes");
        return;
    }
    const std::string does = fmt::format("splits the bare name {} into several words", describe(word));
    if (in_skin) {
        engine_misreads(word.span, does + ", and pairs up the wrong ones", "put it in quotes");
    } else {
        engine_rejects(word.span, does, "put it in quotes, or rename it");
    }
    if (!quotes_are_dropped_) {
        offer_quotes(word, is_meant_as_one_name(word.text) ? Mend::certain : Mend::likely);
    }
}

std::optional<Token> Parser::word_on_line(std::string_view what) {
    if (line_continues()) {
        const Token token = word(what);
        return failed_ ? std::nullopt : std::optional(token);
    }
    if (!failed_) {
        report(rules::kSuspiciousValue, keyword_.span,
               fmt::format("{} needs {} on its line", describe(keyword_), what));
        drop_one_on_line();
    }
    return std::nullopt;
}

void Parser::reject_swallowed_brace(const Token& brace) {
    engine_rejects(brace.span, fmt::format("takes this brace as part of {}", describe(keyword_)),
                   "move the brace to the next line");
    offer_next_line(brace);
}

void Parser::drop_one_on_line() {
    const Token next = lexer_.peek();
    if (failed_ || !reads_like(Syntax::id_tech4) || next.at_end() || next.starts_line) {
        return;
    }
    if (is_brace(next)) {
        reject_swallowed_brace(next);
        return;
    }
    engine_misreads(next.span, fmt::format("takes {} as part of {}", describe(next), describe(keyword_)),
                    "move it to the next line");
    offer_next_line(next);
    lexer_.next();
}

std::string_view Parser::rest_of_line() {
    const std::uint32_t start = lexer_.peek().span.offset;
    std::uint32_t end = start;
    // The engines skip a block that lies wholly on the line. Any other brace was meant to count.
    Token outer_brace;
    std::uint32_t end_before_brace = start;
    int depth = 0;
    while (!failed_ && !lexer_.peek().at_end() && !lexer_.peek().starts_line) {
        const Token token = lexer_.next();
        if (depth == 0 && is_brace(token)) {
            outer_brace = token;
            end_before_brace = end;
        }
        depth += token.is('{') ? 1 : (token.is('}') ? -1 : 0);
        if (depth < 0 || (depth > 0 && reads_like(Syntax::native))) {
            break;
        }
        if (token.kind == TokenKind::unclosed_string && reads_like(Syntax::id_tech4)) {
            engine_rejects(token.span, "cannot read a quote that is not closed on its line", "close or remove it");
        }
        end = token.span.end();
    }
    if (depth != 0) {
        lexer_.put_back(outer_brace);
        end = end_before_brace;
        if (!reads_like(Syntax::native)) {
            reject_swallowed_brace(outer_brace);
        }
    }
    return lexer_.source().text({start, end - start});
}

void Parser::end_tech3_line() {
    if (failed_ || !reads_like(Syntax::id_tech3) || reads_shader()) {
        return;
    }
    const Token next = lexer_.peek();
    if (next.at_end() || next.starts_line) {
        return;
    }
    if (is_brace(next)) {
        reject_swallowed_brace(next);
    } else {
        engine_misreads(next.span, fmt::format("takes the rest of the line as part of {}", describe(keyword_)),
                        "move it to the next line");
        offer_next_line(next);
    }
}

std::optional<std::size_t> Parser::choose(const KeywordIndex& index, std::string_view what) {
    if (failed_ || (reads_shader() && !has_shader_argument(fmt::format("a {}", what)))) {
        return std::nullopt;
    }
    const Token token = take();
    note_keyword(token, index, what);
    if (const auto row = index.find(token.text, dialect())) {
        const Dialects known = index.keywords()[*row].dialects;
        if (reads_like(Syntax::id_tech3) && !known_in(known, dialect())) {
            engine_misreads(token.span, fmt::format("ignores the {} {}", what, describe(token)), "remove it");
            if (reads_shader()) {
                failed_ = true;
                return std::nullopt;
            }
        } else {
            require_dialect(token, known);
        }
        return row;
    }
    if (token.kind == TokenKind::name && !token.starts_line) {
        const auto meant = index.nearest(token.text, dialect());
        fail(rules::kUnknownKeyword, token.span,
             fmt::format("unknown {} {}{}", what, describe(token), did_you_mean(meant)));
        suggest(token.span, meant);
    } else {
        fail_expected(fmt::format("a {}", what), token);
    }
    return std::nullopt;
}

}  // namespace decl
