#include "decl/lexer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

namespace decl {
namespace {

constexpr std::uint8_t kDigit = 1;
constexpr std::uint8_t kName = 2;
constexpr std::uint8_t kWord = 4;
constexpr std::uint8_t kField = 8;
/// The two characters that start a comment. The first's bit, moved up by one, is the second's.
constexpr std::uint8_t kCommentFirst = 16;
constexpr std::uint8_t kCommentSecond = 32;
constexpr std::uint8_t kNotPlain = 64;

constexpr std::array<std::uint8_t, 256> kClasses = [] {
    std::array<std::uint8_t, 256> classes{};
    for (int i = '!'; i < 256; ++i) {
        const auto c = static_cast<char>(i);
        const auto among = [c](std::string_view set) { return set.find(c) != std::string_view::npos; };
        const bool digit = c >= '0' && c <= '9';
        const bool letter = to_lower(c) >= 'a' && to_lower(c) <= 'z';
        const bool name = digit || letter || among("_/\\.:") || i >= 0x80;
        classes[i] =
            static_cast<std::uint8_t>(kField | (digit ? kDigit : 0) | (name ? kName : 0) |
                                      (among("{}()[],\"") ? 0 : kWord) | (c == '/' ? kCommentFirst : 0) |
                                      (among("/*") ? kCommentSecond : 0) | (among("{}\"'@`\x7f") ? kNotPlain : 0));
    }
    return classes;
}();

std::uint8_t class_of(char c) {
    return kClasses[static_cast<unsigned char>(c)];
}

/// Takes the classes of two neighbours. It has no branch, since paths are full of slashes.
unsigned starts_comment(std::uint8_t first, std::uint8_t second) {
    return (first * 2U) & second & kCommentSecond;
}

bool is_digit_at(const char* at, const char* end) {
    return at < end && (class_of(*at) & kDigit) != 0;
}

bool starts_number(const char* at, const char* end) {
    return is_digit_at(at, end) || (at < end && *at == '.' && is_digit_at(at + 1, end));
}

/// The length of the no-break space, zero-width space or stray byte order mark here, or 0. They arrive with pasted
/// text.
std::size_t wide_space_length(const char* at, const char* end) {
    std::string_view rest(at, end);
    const char32_t c = take_character(rest);
    const bool space = c == 0xa0 || (c >= 0x2000 && c <= 0x200b) || c == 0x202f || c == 0x3000 || c == 0xfeff;
    return space ? rest.data() - at : 0;
}

/// Inside a name, `//` before more of the name is a doubled separator, as in `textures//wall`.
bool comment_ends_run(const char* slash, const char* end) {
    if (slash + 1 == end || (slash[1] != '*' && slash[1] != '/')) {
        return false;
    }
    return slash[1] == '*' || slash + 2 == end || slash[2] == '/' || (class_of(slash[2]) & kName) == 0;
}

const char* find_end_of_run(const char* start, const char* end, std::uint8_t character_class) {
    const char* stop = start;
    std::uint8_t previous = 0;
    while (stop < end) {
        const std::uint8_t current = class_of(*stop);
        if (starts_comment(previous, current) != 0 && comment_ends_run(stop - 1, end)) {
            return stop - 1;
        }
        if ((current & character_class) == 0) {
            break;
        }
        previous = current;
        if (static_cast<unsigned char>(*stop) < 0x80) {
            ++stop;
        } else if (wide_space_length(stop, end) > 0) {
            break;
        } else {
            std::string_view rest(stop, end);
            take_character(rest);
            stop = rest.data();
        }
    }
    return stop;
}

/// Reads `0x1F` or `0b101`, and returns null if this is neither.
const char* read_radix_number(const char* digits, const char* end, double& value) {
    if (end - digits < 3 || digits[0] != '0' || (to_lower(digits[1]) != 'x' && to_lower(digits[1]) != 'b')) {
        return nullptr;
    }
    std::uint64_t whole = 0;
    const auto [stop, error] = std::from_chars(digits + 2, end, whole, to_lower(digits[1]) == 'x' ? 16 : 2);
    value = error == std::errc{} ? static_cast<double>(whole) : std::numeric_limits<double>::infinity();
    return error == std::errc::invalid_argument ? nullptr : stop;
}

const char* read_decimal_number(const char* digits, const char* end, double& value) {
    const auto [stop, error] = std::from_chars(digits, end, value);
    if (error == std::errc::result_out_of_range) {
        const std::string_view text(digits, stop);
        const bool has_exponent = text.find_first_of("eE") != std::string_view::npos;
        const bool tiny =
            has_exponent ? text.find('-') != std::string_view::npos : text[text.find_first_not_of('0')] == '.';
        value = tiny ? 0 : std::numeric_limits<double>::infinity();
    }
    return stop;
}

const char* skip_number_suffix(const char* at, const char* end) {
    const char* stop = at;
    while (stop < end && stop - at < 2 &&
           (to_lower(*stop) == 'f' || to_lower(*stop) == 'l' || to_lower(*stop) == 'u')) {
        ++stop;
    }
    return stop;
}

}  // namespace

std::string describe(const Token& token) {
    constexpr std::size_t kLongest = 80;
    const std::string text = std::string(token.text.substr(0, kLongest)) + (token.text.size() > kLongest ? "..." : "");
    switch (token.kind) {
        case TokenKind::end:
            return "the end of the text";
        case TokenKind::unclosed_string:
            return "a quote that is not closed on its line";
        case TokenKind::unclosed_comment:
            return "a comment that is never closed";
        case TokenKind::string:
            return '"' + text + '"';
        default:
            return '\'' + text + '\'';
    }
}

Lexer::Lexer(const Source& source) : Lexer(source, {0, static_cast<std::uint32_t>(source.text().size())}, 1) {}

Lexer::Lexer(const Source& source, Span part, int first_line)
    : source_(&source),
      base_(source.text().data()),
      cursor_(source.text(part).data()),
      end_(cursor_ + source.text(part).size()),
      line_(first_line) {}

Token Lexer::next() {
    if (has_lookahead_) {
        has_lookahead_ = false;
        return lookahead_;
    }
    Token token = begin_token();
    finish_any(token);
    return token;
}

Token Lexer::next_number() {
    drop_lookahead();
    Token token = begin_token();
    const bool has_sign = cursor_ < end_ && (*cursor_ == '-' || *cursor_ == '+');
    if (!finish_number(token, cursor_ + (has_sign ? 1 : 0))) {
        finish_any(token);
    }
    return token;
}

Token Lexer::next_word() {
    drop_lookahead();
    Token token = begin_token();
    finish_run(token, kWord);
    return token;
}

Token Lexer::next_field() {
    drop_lookahead();
    Token token = begin_token();
    finish_run(token, kField);
    return token;
}

const Token& Lexer::peek() {
    if (!has_lookahead_) {
        lookahead_ = next();
        has_lookahead_ = true;
    }
    return lookahead_;
}

bool Lexer::accept(char mark) {
    const bool found = peek().is(mark);
    has_lookahead_ = !found;
    return found;
}

void Lexer::put_back(const Token& token) {
    has_lookahead_ = false;
    cursor_ = base_ + token.span.offset;
    line_ = token.line;
    line_is_fresh_ = token.starts_line;
    comment_end_ = token.after_comment ? cursor_ : nullptr;
}

Token Lexer::split(const Token& token, std::size_t length) {
    put_back(token);
    Token head = token;
    finish_token(head, token.kind, cursor_ + std::min<std::size_t>(length, token.span.length));
    return head;
}

void Lexer::skip_line() {
    // By tokens, so that a block comment that starts on this line is skipped whole.
    while (!peek().at_end() && !peek().starts_line) {
        next();
    }
}

void Lexer::skip_plain_tokens() {
    drop_lookahead();
    const char* stop = cursor_;
    int lines = 0;
    for (std::uint8_t previous = 0; stop < end_; previous = class_of(*stop++)) {
        if (((class_of(*stop) & kNotPlain) | starts_comment(previous, class_of(*stop))) != 0) {
            break;
        }
        lines += *stop == '\n' ? 1 : 0;
    }
    // Whether two slashes start a comment depends on the name that they may be in.
    while (stop < end_ && (class_of(*stop) & kNotPlain) == 0 && stop > cursor_ && (class_of(stop[-1]) & kName) != 0) {
        --stop;
    }
    const std::string_view skipped(cursor_, stop);
    if (const std::size_t last = skipped.find_last_not_of(" \t"); last != std::string_view::npos) {
        line_is_fresh_ = skipped[last] == '\n';
    }
    line_ += lines;
    cursor_ = stop;
}

void Lexer::drop_lookahead() {
    if (has_lookahead_) {
        put_back(lookahead_);
    }
}

/// Skips white space and comments, but stops at a comment that is never closed.
Token Lexer::begin_token() {
    while (cursor_ < end_) {
        const auto c = static_cast<unsigned char>(*cursor_);
        if (c <= ' ') {
            line_ += c == '\n' ? 1 : 0;
            line_is_fresh_ = line_is_fresh_ || c == '\n';
            ++cursor_;
        } else if (c == '/' && cursor_ + 1 < end_ && cursor_[1] == '/') {
            const std::string_view rest(cursor_, end_);
            cursor_ += std::min(rest.find('\n'), rest.size());
        } else if (c >= 0x80 && wide_space_length(cursor_, end_) > 0) {
            cursor_ += wide_space_length(cursor_, end_);
        } else if (c != '/' || !skip_block_comment()) {
            break;
        }
    }
    Token token;
    token.span.offset = static_cast<std::uint32_t>(cursor_ - base_);
    token.line = line_;
    token.starts_line = line_is_fresh_;
    token.after_comment = cursor_ == comment_end_;
    return token;
}

bool Lexer::skip_block_comment() {
    const std::string_view rest(cursor_, end_);
    // The search starts at the opening star, because in these formats `/*/` is a whole comment.
    const std::size_t close = rest.starts_with("/*") ? rest.find("*/", 1) : std::string_view::npos;
    if (close == std::string_view::npos) {
        return false;
    }
    const auto lines = static_cast<int>(std::ranges::count(rest.substr(0, close), '\n'));
    line_ += lines;
    line_is_fresh_ = line_is_fresh_ || lines > 0;
    cursor_ += close + 2;
    comment_end_ = cursor_;
    return true;
}

void Lexer::finish_token(Token& token, TokenKind kind, const char* stop) {
    token.kind = kind;
    token.text = {cursor_, stop};
    token.span.length = static_cast<std::uint32_t>(stop - cursor_);
    cursor_ = stop;
    line_is_fresh_ = false;
}

void Lexer::finish_any(Token& token) {
    if (cursor_ == end_) {
        return;
    }
    const char first = *cursor_;
    if ((class_of(first) & kName) != 0 && first != ':') {
        if (!finish_number(token, cursor_)) {
            finish_run(token, kName);
        }
    } else if (first == '"' || first == '\'') {
        finish_string(token);
    } else {
        const char second = cursor_ + 1 < end_ ? cursor_[1] : ' ';
        const bool pair = (second == '=' && (first == '=' || first == '!' || first == '<' || first == '>')) ||
                          (second == first && (first == '&' || first == '|'));
        finish_token(token, TokenKind::punctuation, cursor_ + (pair ? 2 : 1));
    }
}

void Lexer::finish_string(Token& token) {
    const char* stop = cursor_ + 1;
    while (stop < end_ && *stop != *cursor_ && *stop != '\n') {
        ++stop;
    }
    const bool closed = stop < end_ && *stop != '\n';
    const std::string_view inside(cursor_ + 1, stop);
    finish_token(token, closed ? TokenKind::string : TokenKind::unclosed_string, stop + (closed ? 1 : 0));
    token.text = inside;
}

bool Lexer::finish_number(Token& token, const char* digits) {
    if (!starts_number(digits, end_)) {
        return false;
    }
    const char* stop = read_radix_number(digits, end_, token.number);
    if (stop == nullptr) {
        stop = read_decimal_number(digits, end_, token.number);
    }
    token.number = *cursor_ == '-' ? -token.number : token.number;
    finish_token(token, TokenKind::number, skip_number_suffix(stop, end_));
    return true;
}

void Lexer::finish_run(Token& token, std::uint8_t character_class) {
    if (cursor_ == end_) {
        return;
    }
    if (*cursor_ == '"' || *cursor_ == '\'') {
        finish_string(token);
        return;
    }
    if ((class_of(*cursor_) & character_class) == 0) {
        finish_token(token, TokenKind::punctuation, cursor_ + 1);
        return;
    }
    if (std::string_view(cursor_, end_).starts_with("/*")) {
        finish_token(token, TokenKind::unclosed_comment, end_);
        return;
    }
    finish_token(token, TokenKind::name, find_end_of_run(cursor_, end_, character_class));
}

}  // namespace decl
