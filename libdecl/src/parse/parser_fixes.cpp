// Parser: the fixes of what it reports.

#include <utility>

#include "decl/edits.hpp"
#include "parse/parser.hpp"

namespace decl {

void Parser::offer(Fix fix) {
    // What a guide expands to is in no file.
    if (last_report_ != nullptr && !call_) {
        last_report_->fixes.push_back(std::move(fix));
    }
}

void Parser::offer(std::string title, Span span, std::string text, Mend mend) {
    offer({std::move(title), {edit_at(*source_, in_file(span), std::move(text))}, mend == Mend::certain});
}

void Parser::suggest(Span span, std::optional<std::string_view> word, Mend mend) {
    if (word) {
        offer(respelling(*source_, in_file(span), *word, mend == Mend::certain));
    }
}

void Parser::offer_quotes(const Token& word, Mend mend) {
    offer(quoting(*source_, in_file(word.span), mend == Mend::certain));
}

void Parser::offer_next_line(const Token& token) {
    const std::uint32_t offset = in_file(token.span).offset;
    const Span line = source_->line_at(offset);
    const std::string_view before = source_->text({line.offset, offset - line.offset});
    const auto kept = static_cast<std::uint32_t>(before.find_last_not_of(" \t") + 1);
    // Any other word may be an argument too many.
    const auto row = statement_keywords_ != nullptr && token.kind == TokenKind::name
                         ? statement_keywords_->find(token.text, dialect())
                         : std::nullopt;
    const bool starts_statement =
        token.is('{') || token.is('}') || (row && known_in(statement_keywords_->keywords()[*row].dialects, dialect()));
    constexpr std::size_t kDeepestIndent = 64;
    const std::string_view start = before.substr(0, kDeepestIndent);
    offer("Move it to the next line", {line.offset + kept, offset - line.offset - kept},
          "\n" + std::string(start.substr(0, start.find_first_not_of(" \t"))),
          starts_statement ? Mend::certain : Mend::likely);
}

}  // namespace decl
