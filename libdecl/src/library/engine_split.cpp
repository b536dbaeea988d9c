// One slip between declarations makes id Tech 4 lose others that are faultless. To say which, this file works out what
// the engine finds. It runs only on files in which something is irregular.

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "decl/edits.hpp"
#include "decl/lexer.hpp"
#include "decl/rules.hpp"
#include "library/splitter.hpp"
#include "parse/engine_tokens.hpp"

namespace decl {
namespace {

struct Found {
    DeclType type;
    Token name;
    std::uint32_t end;
};

struct EngineView {
    std::unordered_map<std::uint32_t, Found> by_brace;
    std::optional<Token> stop;
};

class EngineSplitter {
public:
    EngineSplitter(const File& file, Span part, const Dialect& dialect)
        : file_(file), dialect_(dialect), lexer_(file.source, part, file.source.locate(part.offset).line) {}

    EngineView split() {
        for (Token name = next(); !name.at_end(); name = next()) {
            DeclType type = file_.default_type;
            const auto* row = find_type_word(name.text, type, dialect_);
            if (row != nullptr && known_in(row->dialects, dialect_)) {
                type = row->value;
                name = next();
            }
            has_escapes_ = type == DeclType::xdata;
            if (name.is('{')) {
                skip_block();
            } else if (const Token brace = next(); brace.is('{')) {
                view_.by_brace.emplace(brace.span.offset, Found{type, name, skip_block()});
            }
        }
        return view_;
    }

private:
    /// The end token also stands for a quote that is not closed, after which the engine can read on.
    Token next() {
        while (!view_.stop) {
            const Token token = has_escapes_ ? reread_with_escapes(lexer_.next(), lexer_) : lexer_.next();
            const bool unseen = (token.after_comment && token.span.length == 1) ||
                                (token.kind == TokenKind::name && trim_beyond_ascii(token.text).empty());
            if (unseen) {
                continue;
            }
            if (stops_engine(token)) {
                view_.stop = token;
            } else {
                return token.kind == TokenKind::unclosed_string ? Token{} : token;
            }
        }
        return {};
    }

    /// Returns where the block ends, or 0.
    std::uint32_t skip_block() {
        int depth = 1;
        for (Token token = next(); !token.at_end(); token = next()) {
            depth += token.is('{') ? 1 : (token.is('}') ? -1 : 0);
            if (depth == 0) {
                return token.span.end();
            }
        }
        return 0;
    }

    const File& file_;
    const Dialect& dialect_;
    Lexer lexer_;
    EngineView view_;
    bool has_escapes_ = false;
};

struct NameFault {
    std::string does;  ///< The middle of a sentence.
    Fix fix;
};

std::optional<NameFault> fault_in_name(const Entry& entry, const Found* found) {
    const Source& source = entry.file->source;
    const Token name = Lexer(source, entry.name_span, entry.name_line).next_word();
    if (source.text().substr(0, name.span.offset).ends_with("*/")) {
        return NameFault{"drops the character after '*/'; put a space after the comment",
                         {"Put a space after the comment", {edit_at(source, {name.span.offset, 0}, " ")}, true}};
    }
    if (runs_into_comment(name, source)) {
        return NameFault{"reads the start of the comment as part of the name; put a space before the comment",
                         {"Put a space before the comment", {edit_at(source, {name.span.end(), 0}, " ")}, true}};
    }
    if (name.kind == TokenKind::name && !is_one_engine_token(name.text)) {
        const bool declares_part = found != nullptr && found->name.span != name.span;
        return NameFault{fmt::format("splits the bare name{}; put it in quotes, or rename it",
                                     declares_part ? ", and declares " + describe(found->name) + " instead" : ""),
                         quoting(source, name.span, is_meant_as_one_name(name.text))};
    }
    return std::nullopt;
}

}  // namespace

void mark_what_engine_loses(File& file, Span part, const Dialect& dialect) {
    const EngineView view = EngineSplitter(file, part, dialect).split();
    const auto report = [&](Span span, std::string message, const Entry* entry, std::vector<Fix> fixes = {}) {
        Diagnostic& diagnostic = file.faults.add(rules::kEngineRejects, file.source, span, std::move(message));
        diagnostic.fixes = std::move(fixes);
        if (entry != nullptr) {
            diagnostic.decl = entry->name;
        }
        return file.faults.list().size() - 1;
    };
    std::optional<std::size_t> stop_fault;
    if (view.stop) {
        stop_fault =
            report(view.stop->span,
                   fmt::format("{} cannot read {} outside quotes, and loses the rest of the file; remove or quote it",
                               dialect.engine, describe(*view.stop)),
                   nullptr);
    }

    const auto find = [&](const Entry& entry) {
        const auto found = view.by_brace.find(entry.body.offset);
        return found == view.by_brace.end() ? nullptr : &found->second;
    };
    const auto is_missed = [&](const Entry& entry) {
        const Found* found = find(entry);
        return found == nullptr || found->type != entry.type || found->name.span != entry.name_span;
    };
    for (auto entry = file.entries.begin(); entry != file.entries.end(); ++entry) {
        const std::optional<NameFault> own_fault = fault_in_name(*entry, find(*entry));
        const std::string subject =
            fmt::format("{} does not load the {} '{}'", dialect.engine, to_string(entry->type), entry->name);
        const bool reaches_stop = view.stop && entry->body.end() > view.stop->span.offset;
        if (own_fault) {
            entry->lost = true;
            entry->fault =
                report(entry->name_span, fmt::format("{}: it {}", subject, own_fault->does), &*entry, {own_fault->fix});
        } else if (is_missed(*entry) && !entry->lost) {
            // One message serves a run of them.
            const auto end = std::find_if_not(entry, file.entries.end(), is_missed);
            const std::string others = end - entry > 1 ? fmt::format(", or the {} after it", end - entry - 1) : "";
            const std::size_t fault =
                reaches_stop ? *stop_fault
                             : report(entry->name_span,
                                      fmt::format("{}{}, because of the fault before it", subject, others), &*entry);
            std::for_each(entry, end, [&](Entry& lost) {
                lost.lost = true;
                lost.fault = fault;
            });
        } else if (!entry->fault && find(*entry)->end != entry->body.end()) {
            entry->fault = reaches_stop ? *stop_fault
                                        : report({entry->body.offset, 1},
                                                 fmt::format("{} does not find the end of this block, because of a "
                                                             "quote or a comment inside it",
                                                             dialect.engine),
                                                 &*entry);
        }
    }
}

}  // namespace decl
