//     @PointClass base(Item) size(-8 -8 -8, 8 8 8) = item_key : "A key"
//     [
//         target(target_destination) : "Target"
//         style(choices) : "Style" : 0 = [ 0 : "Gold"  1 : "Silver" ]
//     ]
//
// Each editor adds to this grammar, so what does not bear on a class's keys is stepped over, brackets and all.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "decl/text.hpp"
#include "readers.hpp"

namespace formats {
namespace {

struct FgdToken {
    enum class Kind : std::uint8_t { end, word, string, mark };

    Kind kind = Kind::end;
    std::string_view text;  ///< Without quotes.
    decl::Span span;

    [[nodiscard]] bool is(char mark) const { return kind == Kind::mark && text[0] == mark; }
    [[nodiscard]] bool is_word() const { return kind == Kind::word; }
    /// Whether it starts the next class, or is the end.
    [[nodiscard]] bool is_boundary() const { return kind == Kind::end || (is_word() && text.starts_with('@')); }
};

/// Unlike those of declarations, its strings span lines and have escapes.
class FgdLexer {
public:
    explicit FgdLexer(std::string_view text) : text_(text), next_(scan()) {}

    [[nodiscard]] const FgdToken& peek() const { return next_; }
    FgdToken take() { return std::exchange(next_, scan()); }

    bool accept(char mark) {
        const bool found = next_.is(mark);
        if (found) {
            take();
        }
        return found;
    }

private:
    static constexpr std::string_view kMarks = "()[]{}=:,+";
    static constexpr std::string_view kAfterWord = "()[]{}=:,+\" \t\n\f\v\x1a";

    void skip_blanks() {
        while (at_ < text_.size()) {
            if (text_.substr(at_).starts_with("//")) {
                at_ = std::min(text_.find('\n', at_), text_.size());
            } else if (static_cast<unsigned char>(text_[at_]) <= ' ') {
                ++at_;
            } else {
                return;
            }
        }
    }

    /// A path may end in a backslash, which is then no escape.
    [[nodiscard]] std::size_t closing_quote() const {
        std::size_t quote = text_.find('"', at_ + 1);
        while (quote != std::string_view::npos && text_[quote - 1] == '\\' && quote + 1 < text_.size() &&
               text_[quote + 1] != '\n' && text_[quote - 2] != '\\') {
            quote = text_.find('"', quote + 1);
        }
        return std::min(quote, text_.size());
    }

    FgdToken scan() {
        skip_blanks();
        const std::size_t start = at_;
        FgdToken token;
        if (at_ < text_.size() && text_[at_] == '"') {
            const std::size_t quote = closing_quote();
            token = {FgdToken::Kind::string, text_.substr(start + 1, quote - start - 1)};
            at_ = std::min(quote + 1, text_.size());
        } else if (at_ < text_.size()) {
            const bool is_mark = kMarks.find(text_[at_]) != std::string_view::npos;
            for (++at_; !is_mark && at_ < text_.size() && kAfterWord.find(text_[at_]) == std::string_view::npos &&
                        !text_.substr(at_).starts_with("//");) {
                ++at_;
            }
            token = {is_mark ? FgdToken::Kind::mark : FgdToken::Kind::word, text_.substr(start, at_ - start)};
        }
        token.span = {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(at_ - start)};
        return token;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    FgdToken next_;
};

class FgdReader {
public:
    FgdReader(const decl::Source& file, const ClassSink& sink) : lexer_(file.text()), sink_(sink) {}

    std::vector<std::string> read() {
        std::vector<std::string> includes;
        while (goes_on_ && lexer_.peek().kind != FgdToken::Kind::end) {
            const FgdToken start = lexer_.take();
            const std::string word = decl::to_lower(start.text);
            if (!start.is_boundary()) {
                report(start, "expected a class, such as @PointClass");
            } else if (word == "@include" && lexer_.peek().kind == FgdToken::Kind::string) {
                includes.emplace_back(lexer_.take().text);
                continue;
            } else if (word.ends_with("class") && read_class(start, word == "@baseclass")) {
                continue;
            }
            while (!lexer_.peek().is_boundary()) {
                lexer_.take();
            }
        }
        return includes;
    }

private:
    void report(const FgdToken& token, std::string message) { goes_on_ = sink_.report(token.span, std::move(message)); }

    /// Reads up to and including the `=`, and returns whether there is one.
    bool read_heading(EditorClass& found) {
        int depth = 0;
        bool lists_bases = false;
        while (!lexer_.peek().is_boundary()) {
            const FgdToken token = lexer_.take();
            if (depth == 0 && token.is('=')) {
                return true;
            }
            if (depth == 0 && token.is_word()) {
                lists_bases = decl::equals_ignoring_case(token.text, "base");
            } else if (lists_bases && token.is_word()) {
                found.bases.emplace_back(token.text);
            }
            depth += token.is('(') ? 1 : (token.is(')') ? -1 : 0);
        }
        return false;
    }

    /// After its `[`. Returns whether there is a choice, and the value of each is a number.
    bool read_choices() {
        bool has_number = false;
        bool has_other = false;
        for (bool starts_choice = true; !lexer_.peek().is_boundary() && !lexer_.accept(']');) {
            const FgdToken token = lexer_.take();
            if (starts_choice && lexer_.peek().is(':')) {
                const bool is_number = token.text.find_first_not_of("0123456789-. ") == std::string_view::npos;
                (is_number ? has_number : has_other) = true;
            }
            starts_choice = !token.is(':') && !token.is('+');
        }
        return has_number && !has_other;
    }

    /// After its `[`. Returns whether it is closed.
    bool read_keys(std::vector<EditorKey>& keys) {
        while (!lexer_.peek().is_boundary() && keys.size() <= kMostEditorKeys) {
            const FgdToken token = lexer_.take();
            if (token.is(']')) {
                return true;
            }
            if (token.is('[')) {
                const bool lists_numbers = read_choices();
                if (!keys.empty()) {
                    keys.back().lists_numbers = lists_numbers;
                }
            } else if (token.is_word() && lexer_.accept('(') && lexer_.peek().is_word()) {
                keys.push_back({std::string(token.text), decl::to_lower(lexer_.take().text)});
            }
        }
        return keys.size() > kMostEditorKeys;
    }

    /// Returns whether the class is whole.
    bool read_class(const FgdToken& start, bool is_base) {
        EditorClass found{.is_base = is_base};
        if (!read_heading(found) || !lexer_.peek().is_word() || lexer_.peek().is_boundary()) {
            report(start, "expected '=' and the name of this class");
            return false;
        }
        const FgdToken name = lexer_.take();
        found.name = name.text;
        while (lexer_.peek().is(':') || lexer_.peek().is('+') || lexer_.peek().kind == FgdToken::Kind::string) {
            const FgdToken part = lexer_.take();
            found.description += part.kind == FgdToken::Kind::string ? part.text : "";
        }
        const bool is_open = lexer_.accept('[');
        const bool is_whole = is_open && read_keys(found.keys);
        if (!is_whole) {
            report(name, fmt::format("the keys of '{}' lack their '{}', or a quote is not closed", name.text,
                                     is_open ? ']' : '['));
        }
        goes_on_ = goes_on_ && sink_.add(std::move(found), name.span);
        return is_whole;
    }

    FgdLexer lexer_;
    const ClassSink& sink_;
    bool goes_on_ = true;
};

}  // namespace

std::vector<std::string> read_fgd(const decl::Source& file, const ClassSink& sink) {
    return FgdReader(file, sink).read();
}

}  // namespace formats
