#include <fmt/core.h>

#include <unordered_set>

#include "kinds/kinds.hpp"
#include "library/references.hpp"

namespace decl {

Skin parse_skin(Parser& parser) {
    static const KeywordTable<bool> keywords{{"model", kEvery, true}};
    Skin skin{.name = parser.entry().name};
    std::unordered_set<std::string> seen;
    parser.lexer().next();
    const KeywordIndex& index = keywords.index();
    for (Token from = parser.next_statement(index, true); !from.at_end(); from = parser.next_statement(index, true)) {
        if (from.is('}')) {
            continue;
        }
        if (from.kind != TokenKind::name && from.kind != TokenKind::string) {
            parser.fail(rules::kSyntax, from.span, "expected a material, found " + describe(from));
            continue;
        }
        parser.check_word(from);
        parser.note_name(from, DeclType::material);
        // The engines take any two words as a pair, so a lone one does not cost them the skin.
        const bool is_last = parser.lexer().peek().is('}');
        Lexer ahead = parser.lexer();
        const bool next_line_is_a_pair = ahead.next_word().starts_line && !ahead.peek().starts_line &&
                                         !ahead.peek().is('}') && !ahead.peek().at_end();
        if (is_last || next_line_is_a_pair) {
            parser.report_survivable(rules::kSyntax, from.span,
                                     fmt::format("{} needs a second name after it", describe(from)));
            continue;
        }
        const Token to = parser.word("a second name");
        if (from.is("model")) {
            parser.note_name(to, Role::model);
            skin.models.emplace_back(to.text);
            continue;
        }
        if (seen.contains("*") || !seen.insert(canonical_name(from.text)).second) {
            parser.report(rules::kUnreachableRemap, from.span,
                          fmt::format("an earlier line already matches {}, and the first match wins", describe(from)));
        }
        if (References* references = parser.references()) {
            // A model's surface may have any name.
            references->declaration(parser, DeclType::material, from, true);
            references->declaration(parser, DeclType::material, to);
        }
        skin.remaps.push_back({canonical_name(from.text), canonical_name(to.text)});
    }
    return skin;
}

std::string Skin::apply(std::string_view material) const {
    std::string canonical = canonical_name(material);
    for (const Remap& remap : remaps) {
        if (remap.from == "*" || remap.from == canonical) {
            return remap.to;
        }
    }
    return canonical;
}

}  // namespace decl
