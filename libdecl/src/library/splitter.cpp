#include "library/splitter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "decl/edits.hpp"
#include "decl/lexer.hpp"
#include "decl/rules.hpp"
#include "decl/spelling.hpp"
#include "library/limits.hpp"
#include "material/material_reader.hpp"
#include "parse/engine_tokens.hpp"
#include "parse/parser.hpp"

namespace decl {
namespace {

bool is_name(const Token& token) {
    return token.kind == TokenKind::name || token.kind == TokenKind::string;
}

struct Block {
    std::uint32_t end = 0;
    std::optional<Span> unclosed_brace;
    std::optional<Token> unclosed_text;  ///< The first quote or comment that is not closed.
};

class Splitter {
public:
    Splitter(File& file, Span part, const Dialect& dialect, const Usage& earlier)
        : file_(file),
          source_(file.source),
          dialect_(dialect),
          earlier_(earlier),
          part_(part),
          lexer_(file.source, part, file.source.locate(part.offset).line),
          holds_shaders_(is_shader_file(file.source)) {}

    void split() {
        report_saved_form();
        for (Token token = next_in_header(); !token.at_end(); token = next_in_header()) {
            if (const std::string excess = describe_excess(); !excess.empty()) {
                report(rules::kBeyondLimit, token.span,
                       fmt::format("the game has more than {}, so nothing is read from here on", excess));
                return;
            }
            if (token.is('{')) {
                declare(token);
            } else if (token.is('(') && follows_guide_header()) {
                declare_with_guide(token);
            } else if (token.kind != TokenKind::name || !trim_beyond_ascii(token.text).empty()) {
                irregular_ = irregular_ || token.after_comment || runs_into_comment(token, source_) ||
                             (token.kind == TokenKind::name && !is_one_engine_token(token.text));
                add_to_header(token);
            }
        }
        report_stray_text();
        if (irregular_ && dialect_.syntax == Syntax::id_tech4) {
            mark_what_engine_loses(file_, part_, dialect_);
        }
    }

private:
    Token next_in_header() { return holds_shaders_ ? next_shader_word(lexer_) : lexer_.next_word(); }

    Diagnostic& report(const Rule& rule, Span span, std::string message) {
        irregular_ = true;
        return file_.faults.add(rule, source_, span, std::move(message));
    }

    /// Empty while the game is within its limits.
    [[nodiscard]] std::string describe_excess() const {
        if (earlier_.declarations + file_.entries.size() >= limits::kMostDeclarations) {
            return fmt::format("{} declarations", limits::kMostDeclarations);
        }
        if (earlier_.faults + file_.faults.list().size() > limits::kMostFaultsBetweenDeclarations) {
            return fmt::format("{} faults between its declarations", limits::kMostFaultsBetweenDeclarations);
        }
        return {};
    }

    /// Only the last few words can belong to the next declaration, so a long run is reported as it goes.
    void add_to_header(const Token& token) {
        constexpr std::size_t kLongestRun = 4096;
        constexpr std::size_t kLongestHeader = 3;
        if (header_.size() == kLongestRun) {
            std::vector<Token> last(header_.end() - kLongestHeader, header_.end());
            header_.resize(header_.size() - kLongestHeader);
            report_stray_text();
            header_ = std::move(last);
        }
        header_.push_back(token);
    }

    void report_saved_form() {
        const SavedForm& form = source_.saved_form();
        const std::string_view engine = dialect_.syntax == Syntax::native ? "an id Tech 4 engine" : dialect_.engine;
        const auto warn = [&](std::uint32_t offset, std::string message) {
            file_.faults.add(rules::kEncoding, source_, {offset, 0}, std::move(message));
        };
        if (form.unmarked) {
            report(rules::kSyntax, {}, std::string(kUnmarkedText));
        }
        if (form.wide) {
            warn(0, fmt::format("this file is UTF-16 or UTF-32, of which {} reads nothing; save it as UTF-8", engine));
        }
        if (form.bare_cr) {
            warn(*form.bare_cr, fmt::format("this line ends in a CR alone, which is no line end to {}; "
                                            "save the file with LF or CRLF",
                                            engine));
        }
        if (form.nul) {
            warn(*form.nul, fmt::format("there is a NUL byte here, where {} stops reading; remove it", engine));
        }
    }

    [[nodiscard]] const KeywordTable<DeclType>::Row* type_word(const Token& token) const {
        const auto* row = is_name(token) ? find_type_word(token.text, file_.default_type, dialect_) : nullptr;
        // A shader may be called `sound` or `particle`.
        const bool is_shader_name =
            holds_shaders_ && row != nullptr && row->value != DeclType::table && row->value != DeclType::guide;
        return is_shader_name ? nullptr : row;
    }

    /// Reports what is left in the header, once for each line.
    void report_stray_text() {
        for (std::size_t first = 0, last = 0; first < header_.size(); first = ++last) {
            while (last + 1 < header_.size() && !header_[last + 1].starts_line) {
                ++last;
            }
            const Token& token = header_[first];
            const Span span = join(token.span, header_[last].span);
            if (token.is('}')) {
                report(rules::kSyntax, token.span, "this '}' closes nothing");
            } else if (token.kind == TokenKind::unclosed_comment) {
                report(rules::kSyntax, span, "this comment is never closed");
            } else {
                report(rules::kSyntax, span,
                       fmt::format("{} is outside any declaration; make it a comment, or give it a body in braces",
                                   describe(token)));
            }
        }
        header_.clear();
    }

    /// Takes the type word from the end of the header, if there is one. Returns nothing for an unknown type.
    std::optional<DeclType> take_type(const Token& name) {
        if (header_.empty()) {
            return file_.default_type;
        }
        const Token word = header_.back();
        if (const auto* row = type_word(word)) {
            header_.pop_back();
            if (!known_in(row->dialects, dialect_)) {
                report(rules::kWrongDialect, word.span,
                       is_own_type(row->value)
                           ? fmt::format("{} does not know {}; move this one to a .{} file in def/", dialect_.engine,
                                         describe(word),
                                         to_string(is_landscape(row->value) ? DeclType::terrain : row->value))
                           : fmt::format("{} does not know {}, which belongs to {}", dialect_.engine, describe(word),
                                         list_dialects(row->dialects)));
            }
            return row->value;
        }
        if (!is_name(word) || name.starts_line) {
            return file_.default_type;
        }
        header_.pop_back();
        const auto meant = type_words().index().nearest(word.text, dialect_);
        const bool misspelt = meant && !word.is(*meant);
        Diagnostic& fault =
            report(rules::kUnknownType, word.span,
                   fmt::format("{} is not a type of declaration in this file{}", describe(word),
                               misspelt ? did_you_mean(meant) : "; if the name has a space in it, put it in quotes"));
        if (misspelt) {
            fault.fixes.push_back(respelling(source_, word.span, *meant));
        }
        return std::nullopt;
    }

    void declare(const Token& brace) {
        const Token name = header_.empty() ? Token{} : header_.back();
        const bool after_type = header_.size() > 1 && type_word(header_[header_.size() - 2]) != nullptr;
        // The engines do not reserve words such as `object`, so a game may have them as names.
        const auto* as_type = type_word(name);
        const bool is_free =
            as_type == nullptr || (is_own_type(as_type->value) && as_type->value != file_.default_type);
        const bool named = is_name(name) && (after_type || is_free);
        const std::size_t indent = indent_of(is_name(name) ? name.span : brace.span);
        std::optional<DeclType> type;
        if (is_name(name)) {
            header_.pop_back();
        }
        if (named) {
            type = take_type(name);
        }
        report_stray_text();
        if (!named) {
            report(rules::kSyntax, brace.span, "this block has no name; is there a '}' too many before it?");
        }
        block_type_ = type;
        const Block block = skip_block(brace, indent, type == DeclType::material);
        if (type) {
            add_entry(*type, name, brace, block);
        }
    }

    Entry& add_entry(DeclType type, const Token& name, const Token& first, const Block& block) {
        Entry& entry = file_.entries.emplace_back(Entry{
            .name = canonical_name(name.text.substr(0, limits::kLongestName)),
            .file = &file_,
            .type = type,
            .unclosed = block.unclosed_brace.has_value(),
            .name_span = name.span,
            .name_line = name.line,
            .body = {first.span.offset, block.end - first.span.offset},
            .body_line = first.line,
        });
        const auto blame = [&](const Rule& rule, Span span, std::string message) {
            entry.fault = file_.faults.list().size();
            report(rule, span, std::move(message)).decl = entry.name;
        };
        // The parsers of the other types report this themselves.
        if (block.unclosed_text && type >= DeclType::guide) {
            blame(rules::kSyntax, block.unclosed_text->span, "found " + describe(*block.unclosed_text));
        }
        if (block.unclosed_brace) {
            blame(rules::kUnclosedBrace, *block.unclosed_brace,
                  fmt::format("this brace of the {} {} is never closed", to_string(type), describe(name)));
        }
        if (name.text.size() > limits::kLongestName) {
            blame(rules::kBeyondLimit, name.span,
                  fmt::format("this name has {} bytes; the limit is {}", name.text.size(), limits::kLongestName));
        }
        const bool is_parsed =
            type <= DeclType::guide || type == DeclType::fx || type == DeclType::particle || type == DeclType::model;
        if (const std::size_t most = type == DeclType::guide ? limits::kLongestGuide : limits::kLongestBody;
            is_parsed && entry.body.length > most) {
            blame(rules::kBeyondLimit, name.span,
                  fmt::format("the {} {} has {} bytes; the limit is {}", to_string(type), describe(name),
                              entry.body.length, most));
            entry.body.length = first.span.length;
            entry.unclosed = true;
        }
        return entry;
    }

    /// `guide name (` in a file of guides; `guide material name (` elsewhere.
    [[nodiscard]] std::size_t guide_header_size() const { return file_.default_type == DeclType::guide ? 2 : 3; }

    [[nodiscard]] bool follows_guide_header() const {
        if (header_.size() < guide_header_size()) {
            return false;
        }
        const auto words = std::span(header_).last(guide_header_size());
        const auto* row = type_word(words[0]);
        return row != nullptr && row->value == DeclType::guide && std::ranges::all_of(words, is_name);
    }

    void declare_with_guide(const Token& parenthesis) {
        const Token guide = header_.back();
        const Token name = header_[header_.size() - guide_header_size() + 1];
        header_.resize(header_.size() - guide_header_size() + 1);
        take_type(name);
        report_stray_text();

        Block block{.end = parenthesis.span.end()};
        for (Token token = lexer_.next_word(); !token.at_end(); token = lexer_.next_word()) {
            if (token.is('{') || (token.starts_line && token.kind == TokenKind::name && token.is("guide"))) {
                lexer_.put_back(token);
                break;
            }
            block.end = token.span.end();
            if (token.is(')')) {
                break;
            }
        }
        if (file_.default_type != DeclType::guide) {
            add_entry(DeclType::material, name, guide, block).from_guide = true;
        } else if (lexer_.peek().is('{')) {
            add_entry(DeclType::guide, name, parenthesis, skip_block(lexer_.next(), indent_of(name.span), true));
        } else {
            report(rules::kSyntax, name.span, fmt::format("the guide {} has no body", describe(name)));
        }
    }

    [[nodiscard]] std::size_t indent_of(Span span) const {
        constexpr std::size_t kDeepest = 256;
        return source_.text(source_.line_at(span.offset)).substr(0, kDeepest).find_first_not_of(" \t");
    }

    void note_oddity(const Token& token, Block& block) {
        const bool unclosed = token.kind == TokenKind::unclosed_string || token.kind == TokenKind::unclosed_comment;
        if (unclosed && !block.unclosed_text) {
            block.unclosed_text = token;
        }
        irregular_ = irregular_ || unclosed || token.after_comment || stops_engine(token);
    }

    Token next_in_block() {
        const Token token = lexer_.next();
        if (block_type_ == DeclType::entity_def && dialect_.syntax == Syntax::id_tech3) {
            return close_on_later_line(token, lexer_, source_.text().size());
        }
        return block_type_ == DeclType::xdata ? reread_with_escapes(token, lexer_) : token;
    }

    Token next_mark() {
        lexer_.skip_plain_tokens();
        return next_in_block();
    }

    Block skip_block(const Token& brace, std::size_t indent, bool has_stages) {
        if (!file_.unbalanced) {
            Block block;
            int depth = 1;
            for (Token token = next_mark(); !token.at_end(); token = next_mark()) {
                note_oddity(token, block);
                depth += token.is('{') ? 1 : (token.is('}') ? -1 : 0);
                if (depth == 0) {
                    block.end = token.span.end();
                    return block;
                }
            }
            file_.unbalanced = true;
            lexer_.put_back(brace);
            lexer_.next();
        }
        return skip_block_by_layout(brace, indent, has_stages);
    }

    [[nodiscard]] bool starts_declaration(const Token& token) const {
        Lexer ahead = lexer_;
        ahead.put_back(token);
        Token name = ahead.next_word();
        if (const auto* row = type_word(name)) {
            if (row->value == DeclType::guide) {
                return true;
            }
            name = ahead.next_word();
        } else if (is_material_keyword(name.text, dialect_)) {
            return false;
        }
        return is_name(name) && ahead.peek().is('{');
    }

    /// For a file with a brace missing: a block also ends where the next declaration seems to start, and indentation
    /// tells which brace was left open.
    Block skip_block_by_layout(const Token& brace, std::size_t indent, bool has_stages) {
        Block block{.end = brace.span.end()};
        std::vector<Span> open{brace.span};
        std::optional<Span> suspect;
        Token previous = brace;
        for (Token token = next_in_block(); !token.at_end(); previous = token, token = next_in_block()) {
            if (token.starts_line && indent_of(token.span) <= indent && starts_declaration(token)) {
                lexer_.put_back(token);
                break;
            }
            note_oddity(token, block);
            block.end = token.span.end();
            const bool stage_in_stage = has_stages && token.is('{') && !previous.is("stencil");
            const bool closes_outer =
                token.is('}') && token.starts_line && indent_of(token.span) < indent_of(open.back());
            if (!suspect && open.size() > 1 && (stage_in_stage || closes_outer)) {
                suspect = open.back();
            }
            if (token.is('{')) {
                open.push_back(token.span);
            } else if (token.is('}')) {
                open.pop_back();
            }
            if (open.empty()) {
                return block;
            }
        }
        block.unclosed_brace = suspect.value_or(open.back());
        return block;
    }

    File& file_;
    const Source& source_;
    const Dialect& dialect_;
    const Usage& earlier_;
    Span part_;
    Lexer lexer_;
    bool holds_shaders_;
    std::vector<Token> header_;           ///< The words since the last block.
    bool irregular_ = false;              ///< The engine may split this file otherwise.
    std::optional<DeclType> block_type_;  ///< It decides where a string ends.
};

}  // namespace

void split_part(File& file, Span part, const Dialect& dialect, const Usage& earlier) {
    file.unbalanced = false;
    Splitter(file, part, dialect, earlier).split();
}

void split_file(File& file, const Dialect& dialect, Usage& usage) {
    usage.bytes += file.source.text().size();
    usage.lines += file.source.locate(file.source.text().size()).line;
    if (usage.bytes > limits::kMostBytes || usage.lines > limits::kMostLines) {
        file.faults.add(
            rules::kBeyondLimit, file.source.name(),
            fmt::format("with this file the game has more than {} MiB or {} lines of declarations, so it is "
                        "not read",
                        limits::kMostBytes >> 20U, limits::kMostLines));
        const Source freed = std::exchange(file.source, Source(file.source.name(), ""));
        return;
    }
    split_part(file, {0, static_cast<std::uint32_t>(file.source.text().size())}, dialect, usage);
    usage.declarations += file.entries.size();
    usage.faults += file.faults.list().size();
}

}  // namespace decl
