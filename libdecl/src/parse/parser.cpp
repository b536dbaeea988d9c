// Parser: reporting, statements and recovery.

#include "parse/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "decl/spelling.hpp"
#include "library/limits.hpp"
#include "parse/engine_tokens.hpp"

namespace decl {
namespace {

bool is_boundary(const Token& token) {
    return token.at_end() || token.starts_line || token.is('{') || token.is('}');
}

}  // namespace

Parser::Parser(const Catalog& catalog, const Entry& entry, Diagnostics& diagnostics, References* references)
    : catalog_(&catalog),
      dialect_(&dialect_for(entry.type, entry.file->source, &catalog.dialect())),
      entry_(&entry),
      source_(&entry.file->source),
      diagnostics_(&diagnostics),
      references_(references),
      lexer_(*source_, entry.body, entry.body_line),
      accepted_(!entry.fault) {}

Parser::Parser(const Catalog& catalog, const Source& source, Diagnostics& diagnostics)
    : catalog_(&catalog), dialect_(&catalog.dialect()), source_(&source), diagnostics_(&diagnostics), lexer_(source) {}

void Parser::continue_in(const Source& expansion, Span call, std::string note) {
    lexer_ = Lexer(expansion);
    call_ = call;
    note_ = std::move(note);
}

bool Parser::passes_over(const Rule& rule) const {
    return reads_shader() && rule.severity == Severity::error && &rule != &rules::kUnclosedBrace &&
           &rule != &rules::kEngineRejects && &rule != &rules::kBeyondLimit;
}

/// Id Tech 4 keeps an fx whatever is in it.
bool Parser::forgives() const {
    return entry_ != nullptr && entry_->type == DeclType::fx && reads_like(Syntax::id_tech4);
}

void Parser::report(const Rule& rule, Span span, std::string message) {
    last_report_ = nullptr;
    if (muted_) {
        return;
    }
    message += note_;
    if (rule.severity == Severity::error) {
        ++error_count_;
        understood_ = understood_ && (&rule == &rules::kEngineRejects || &rule == &rules::kWrongDialect);
    }
    if (++fault_count_ > limits::kMostFaultsInBody + 1) {
        return;
    }
    Diagnostic& diagnostic =
        fault_count_ <= limits::kMostFaultsInBody
            ? diagnostics_->add(passes_over(rule) ? rules::kSuspiciousValue : rule, *source_, in_file(span),
                                std::move(message))
            : diagnostics_->add(rules::kBeyondLimit, *source_, in_file(span),
                                fmt::format("this declaration has more than {} faults, and the rest are not shown",
                                            limits::kMostFaultsInBody));
    if (entry_ != nullptr) {
        diagnostic.decl = entry_->name;
    }
    if (fault_count_ <= limits::kMostFaultsInBody) {
        last_report_ = &diagnostic;
        diagnostic.severity = forgives() ? std::min(diagnostic.severity, Severity::warning) : diagnostic.severity;
    }
}

void Parser::reject(const Rule& rule, Span span, std::string message) {
    if (passes_over(rule)) {
        ++error_count_;
        message += " (Daemon and DarkPlaces skip it; ioquake3 and Enemy Territory discard the shader)";
        report(rules::kNonPortableShader, span, std::move(message));
        return;
    }
    accepted_ = false;
    report(rule, span, std::move(message));
}

void Parser::fail(const Rule& rule, Span span, std::string message) {
    last_report_ = nullptr;
    if (!failed_) {
        accepted_ = accepted_ && reads_like(Syntax::id_tech3);
        report(rule, span, std::move(message));
    }
    failed_ = true;
}

void Parser::fail_expected(std::string_view what, const Token& found) {
    const bool has_keyword = !keyword_.at_end() && !keyword_.is('{');
    const std::string context = has_keyword ? " for " + describe(keyword_) : "";
    // What is missing at the end of a line is a fault of that line, not of the next.
    const bool on_later_line = has_keyword && (found.starts_line || found.at_end());
    fail(rules::kSyntax, on_later_line ? keyword_.span : found.span,
         fmt::format("expected {}{}, found {}", what, context, describe(found)));
    if (is_boundary(found)) {
        lexer_.put_back(found);
    }
}

void Parser::engine_rejects(Span span, std::string_view does, std::string_view advice) {
    if (forgives()) {
        engine_misreads(span, does, advice);
        return;
    }
    reject(rules::kEngineRejects, span,
           fmt::format("{} {}, so it discards this {}; {}", dialect().engine, does,
                       to_string(entry_ != nullptr ? entry_->type : DeclType::material), advice));
}

void Parser::engine_misreads(Span span, std::string_view does, std::string_view advice) {
    report(rules::kEngineMisreads, span, fmt::format("{} {}; {}", dialect().engine, does, advice));
}

void Parser::require_dialect(const Token& word, Dialects known) {
    if (!known_in(known, dialect())) {
        reject(rules::kWrongDialect, word.span,
               fmt::format("{} does not know {}, which belongs to {}; remove it, or choose another --dialect",
                           dialect().engine, describe(word), list_dialects(known)));
        failed_ = failed_ || reads_shader();
    }
}

Token Parser::next_statement(const KeywordIndex& keywords, bool as_word) {
    for (; failed_ && !is_boundary(lexer_.peek()); lexer_.next()) {
        if (!reads_shader() && lexer_.peek().kind == TokenKind::name && keywords.find(lexer_.peek().text, dialect())) {
            break;
        }
    }
    failed_ = false;
    statement_keywords_ = &keywords;

    Token token = as_word ? lexer_.next_word() : lexer_.next();
    while (token.kind == TokenKind::name && trim_beyond_ascii(token.text).empty()) {
        report(rules::kEngineMisreads, token.span,
               fmt::format("{} is outside any comment, and counts as white space; remove it", describe(token)));
        // Any other character may be a word of a comment that has lost its slashes.
        const std::string character = to_utf8(token.text);
        offer("Remove it", token.span, " ",
              character == "\u00a0" || character == "\ufeff" ? Mend::certain : Mend::likely);
        token = as_word ? lexer_.next_word() : lexer_.next();
    }
    if (token.kind == TokenKind::name) {
        const std::size_t slashes = token.text.find("//");
        if (slashes != std::string_view::npos && keywords.find(token.text.substr(0, slashes), dialect())) {
            token = lexer_.split(token, slashes);
        }
    }
    check_comments_around(token);
    note_keyword(token, keywords, "");
    keyword_ = token;
    return token;
}

std::optional<std::string_view> Parser::reject_unknown(const Token& token, std::string_view what,
                                                       const KeywordIndex& keywords) {
    failed_ = true;
    if (token.kind != TokenKind::name) {
        reject(rules::kSyntax, token.span, fmt::format("expected a {}, found {}", what, describe(token)));
        return std::nullopt;
    }
    const auto meant = keywords.nearest(token.text, dialect());
    reject(rules::kUnknownKeyword, token.span,
           fmt::format("unknown {} {}{}", what, describe(token), did_you_mean(meant)));
    suggest(token.span, meant);
    // A shader is still used, so the word must not have the effect of the one that was meant.
    return reads_shader() ? std::nullopt : meant;
}

void Parser::finish_step_over(const Token& first) {
    if (failed_) {
        lexer_.put_back(first);
    }
    failed_ = failed_ || lexer_.peek().kind != TokenKind::name;
}

void Parser::check_comments_around(const Token& token) {
    if (token.after_comment && reads_like(Syntax::id_tech4) && !token.at_end()) {
        constexpr std::string_view kAdvice = "put a space after the comment";
        const std::string does = fmt::format("drops the character after '*/', the first of {}", describe(token));
        const bool still_a_value = token.text.size() > 1 &&
                                   (token.kind == TokenKind::number || token.text.find('/') != std::string_view::npos);
        if (still_a_value) {
            engine_misreads(token.span, does, kAdvice);
        } else {
            engine_rejects(token.span, does, kAdvice);
        }
        offer("Put a space after the comment", {token.span.offset, 0}, " ", Mend::certain);
    }
    if (!reads_like(Syntax::native) && !reads_shader() && runs_into_comment(token, lexer_.source())) {
        engine_rejects(token.span, fmt::format("reads the start of the comment as part of {}", describe(token)),
                       "put a space before the comment");
        offer("Put a space before the comment", {token.span.end(), 0}, " ", Mend::certain);
    }
}

}  // namespace decl
