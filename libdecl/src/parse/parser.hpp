#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "decl/diagnostics.hpp"
#include "decl/lexer.hpp"
#include "decl/rules.hpp"
#include "library/catalog.hpp"
#include "parse/keywords.hpp"
#include "parse/notes.hpp"

namespace decl {

class References;

/// The span from the start of one to the end of another.
constexpr Span join(Span first, Span last) {
    return {first.offset, last.end() - first.offset};
}

/// Reads the body of one declaration: what its author meant, and beside that the engine's verdict on it.
///
/// When an argument is malformed, the statement fails: the functions that read arguments then report nothing and return
/// defaults until next_statement() recovers. So a keyword's reader is straight-line code.
class Parser {
public:
    /// With `references`, the files and declarations that the body names are looked for.
    Parser(const Catalog& catalog, const Entry& entry, Diagnostics& diagnostics, References* references = nullptr);

    /// For a text that is not a declaration.
    Parser(const Catalog& catalog, const Source& source, Diagnostics& diagnostics);

    /// Goes on in the text that a guide expanded to. Faults in it are reported at the call, with this note.
    void continue_in(const Source& expansion, Span call, std::string note);

    [[nodiscard]] const Catalog& catalog() const { return *catalog_; }
    [[nodiscard]] const Dialect& dialect() const { return *dialect_; }
    [[nodiscard]] bool reads_like(Syntax syntax) const { return dialect().syntax == syntax; }

    /// Whether this is a Quake 3 shader. Its arguments stay on their keyword's line, and it is discarded only for a
    /// fault in its braces, since some engine of that family passes over any other.
    [[nodiscard]] bool reads_shader() const {
        return dialect().id == DialectId::quake3 && entry_ != nullptr && entry_->type == DeclType::material;
    }

    [[nodiscard]] const Entry& entry() const { return *entry_; }
    [[nodiscard]] References* references() const { return muted_ ? nullptr : references_; }
    [[nodiscard]] Lexer& lexer() { return lexer_; }
    [[nodiscard]] const Token& keyword() const { return keyword_; }
    [[nodiscard]] Span in_file(Span span) const { return call_.value_or(span); }

    /// Whether the engine keeps the declaration.
    [[nodiscard]] bool accepted() const { return accepted_; }
    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] std::size_t error_count() const { return error_count_; }

    /// Whether the meaning is plain, whatever the engine makes of it.
    [[nodiscard]] bool understood() const { return understood_; }

    // Reporting

    void report(const Rule& rule, Span span, std::string message);

    /// Reports a fault for which the engine discards the declaration.
    void reject(const Rule& rule, Span span, std::string message);

    /// Reports a malformed argument, and fails the statement.
    void fail(const Rule& rule, Span span, std::string message);

    /// Fails with "expected <what>, found <token>", and gives the token back if it may start the next statement.
    void fail_expected(std::string_view what, const Token& found);

    /// "<engine> <does>, so it discards this <type>; <advice>".
    void engine_rejects(Span span, std::string_view does, std::string_view advice);

    /// "<engine> <does>; <advice>".
    void engine_misreads(Span span, std::string_view does, std::string_view advice);

    /// Reports a fault with which id Tech 4 keeps the declaration: there as a misreading, and elsewhere by the rule.
    void report_survivable(const Rule& rule, Span span, std::string message) {
        report(reads_like(Syntax::id_tech4) ? rules::kEngineMisreads : rule, span, std::move(message));
    }

    /// Reports a word that belongs to other dialects, if it does. In a shader, its line is then skipped.
    void require_dialect(const Token& word, Dialects known);

    // Notes for an editor, of what is looked for at each word. They are kept only after take_notes().

    void take_notes(Notes& notes) { notes_ = &notes; }

    /// `place` is the heading under which editing/meanings.hpp has these keywords.
    void note_keyword(const Token& word, const KeywordIndex& keywords, std::string_view place);
    void note_name(Span span, std::string_view name, Role role, DeclType type = DeclType::material);
    void note_name(const Token& name, Role role) { note_name(name.span, name.text, role); }
    void note_name(const Token& name, DeclType type) { note_name(name.span, name.text, Role::declaration, type); }
    void note_reference(const Reference& reference, Span span);
    void note_expression(Span span, const Expression& expression);

    /// For where a fault may turn on the values in a table, and not only on whether there is one.
    void note_table_values() { has_read_table_values_ = true; }
    [[nodiscard]] bool has_read_table_values() const { return has_read_table_values_; }

    // Fixes, each for the fault that has just been reported

    enum class Mend : std::uint8_t { likely, certain };

    void offer(Fix fix);
    void offer(std::string title, Span span, std::string text, Mend mend);

    /// Offers the word, if there is one, in place of a word or a string.
    void suggest(Span span, std::optional<std::string_view> word, Mend mend = Mend::likely);
    void offer_quotes(const Token& word, Mend mend);
    void offer_next_line(const Token& token);

    /// For where the engine drops the quotes of a word, so that they mend nothing.
    void set_quotes_are_dropped(bool are_dropped) { quotes_are_dropped_ = are_dropped; }

    // Statements

    /// Recovers from a failed statement and returns the first token of the next, which for `as_word` may be a path.
    Token next_statement(const KeywordIndex& keywords, bool as_word = false);

    /// Has next_statement() skip the arguments of this one.
    void skip_statement() { failed_ = true; }

    /// For a reader that has recovered from a failure by itself.
    void resume() { failed_ = false; }

    /// Reports a token that is no keyword, and returns the keyword that was probably meant.
    std::optional<std::string_view> reject_unknown(const Token& token, std::string_view what,
                                                   const KeywordIndex& keywords);

    /// Steps over the arguments of a misspelt keyword, by calling the reader of the one that was meant in silence.
    template <typename Read>
    void step_over(const Read& read) {
        const Token first = lexer_.peek();
        muted_ = true;
        failed_ = false;
        read();
        muted_ = false;
        finish_step_over(first);
    }

    // Arguments

    /// The next token, with a report if the engine would lose part of it to a comment.
    Token take();
    bool accept(char mark);
    void expect(char mark);

    /// Whether more than a brace is left on this line.
    bool line_continues();

    /// A signed number.
    float number();
    int integer(int lowest, int highest, std::string_view what);

    /// Id Tech 4 takes any words for the numbers that it expects. If the words here are no numbers, and taking this
    /// many leaves it at the start of a statement, this reports them and steps over them as it does.
    bool takes_words_for_numbers(int count);

    /// A number where the engine reads only one token, and so no sign.
    float one_token_number();

    /// The value of a number token, after checking its spelling.
    float value_of(const Token& number);

    /// A path or a name, bare or quoted. If it fails, the text is empty.
    Token word(std::string_view what);

    /// A word that must be on this line. If there is none, the engine carries on.
    std::optional<Token> word_on_line(std::string_view what);

    /// Reports a word that the engine would take apart.
    void check_word(const Token& word);

    /// For where the engine takes one more token from this line, whatever it is, and finds no use for it.
    void drop_one_on_line();

    /// For where the engine skips what is left of this line. Returns that text.
    std::string_view rest_of_line();

    /// For where only id Tech 3 reads to the end of the line.
    void end_tech3_line();

    /// One of a table's words, or null.
    template <typename T>
    const typename KeywordTable<T>::Row* choice(const KeywordTable<T>& table, std::string_view what) {
        const auto row = choose(table.index(), what);
        return row ? &table.rows()[*row] : nullptr;
    }

    /// As choice(), but in a shader an unknown word stands for `fallback`, and the statement goes on.
    template <typename T>
    T choice_or(const KeywordTable<T>& table, std::string_view what, T fallback) {
        const bool goes_on = reads_shader() && line_continues() && lexer_.peek().kind == TokenKind::name;
        const auto* row = choice(table, what);
        failed_ = failed_ && !goes_on;
        return row != nullptr ? row->value : fallback;
    }

    /// Counts the operations of the declaration's expressions. Returns the total so far.
    std::size_t count_operations(std::size_t more) { return operations_ += more; }

private:
    std::optional<std::size_t> choose(const KeywordIndex& index, std::string_view what);
    float shader_number();
    bool has_shader_argument(std::string_view what);
    [[nodiscard]] bool passes_over(const Rule& rule) const;
    [[nodiscard]] bool forgives() const;
    void check_comments_around(const Token& token);
    void finish_step_over(const Token& first);
    void reject_swallowed_brace(const Token& brace);

    const Catalog* catalog_;
    const Dialect* dialect_;
    const Entry* entry_ = nullptr;
    const Source* source_;
    Diagnostics* diagnostics_;
    References* references_ = nullptr;
    Notes* notes_ = nullptr;
    Lexer lexer_;
    Token keyword_;
    const KeywordIndex* statement_keywords_ = nullptr;
    Diagnostic* last_report_ = nullptr;  ///< Null if it was left out.
    std::optional<Span> call_;
    std::string note_;
    std::size_t operations_ = 0;
    std::size_t error_count_ = 0;
    std::size_t fault_count_ = 0;
    bool accepted_ = true;
    bool understood_ = true;
    bool failed_ = false;
    bool muted_ = false;
    bool has_read_table_values_ = false;
    bool quotes_are_dropped_ = false;
};

}  // namespace decl
