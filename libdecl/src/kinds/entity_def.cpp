#include <fmt/core.h>

#include <unordered_map>
#include <unordered_set>

#include "kinds/kinds.hpp"
#include "library/references.hpp"
#include "parse/engine_tokens.hpp"

namespace decl {
namespace {

struct WrittenPair {
    EntityDef::Pair pair;
    Span value_span;
    int line;
};

/// A string, with those that `\` joins to it.
std::string join_strings(Lexer& lexer, const Token& first) {
    std::string text(first.text);
    while (first.kind == TokenKind::string && lexer.peek().kind == TokenKind::name && lexer.peek().text == "\\") {
        Lexer ahead = lexer;
        ahead.next();
        const Token more = ahead.next();
        if (more.kind != TokenKind::string) {
            break;
        }
        text += more.text;
        lexer = ahead;
    }
    return text;
}

/// Whether the line ends after a key, and the next one has a pair of its own.
bool lacks_value(const Lexer& lexer) {
    Lexer ahead = lexer;
    const Token value = ahead.next();
    return value.is('}') || value.at_end() ||
           (value.starts_line && ahead.peek().kind == TokenKind::string && !ahead.peek().starts_line);
}

Token read_value(Parser& parser) {
    if (parser.reads_like(Syntax::id_tech3)) {
        Lexer ahead = parser.lexer();
        const Token value = close_on_later_line(ahead.next(), ahead, parser.entry().body.end());
        if (value.kind == TokenKind::string) {
            parser.lexer() = ahead;
            return value;
        }
    }
    return parser.word("a value");
}

std::optional<WrittenPair> read_pair(Parser& parser, const Token& key) {
    if (key.kind != TokenKind::string) {
        parser.fail(rules::kSyntax, key.span, "expected a key in quotes, found " + describe(key));
        return std::nullopt;
    }
    std::string name = join_strings(parser.lexer(), key);
    if (lacks_value(parser.lexer())) {
        parser.report(rules::kSyntax, key.span, fmt::format("the key {} has no value", describe(key)));
        return std::nullopt;
    }
    const Token value = read_value(parser);
    if (parser.failed()) {
        return std::nullopt;
    }
    return WrittenPair{{std::move(name), join_strings(parser.lexer(), value)}, value.span, key.line};
}

std::vector<WrittenPair> read_pairs(Parser& parser) {
    static const KeywordIndex no_keywords({});
    std::vector<WrittenPair> pairs;
    std::unordered_map<std::string, std::size_t> places;
    parser.lexer().next();
    for (Token key = parser.next_statement(no_keywords); !key.at_end(); key = parser.next_statement(no_keywords)) {
        auto written = key.is('}') ? std::nullopt : read_pair(parser, key);
        if (!written) {
            continue;
        }
        const auto [place, is_new] = places.try_emplace(to_lower(written->pair.key), pairs.size());
        if (is_new) {
            pairs.push_back(std::move(*written));
        } else {
            parser.report(
                rules::kDuplicateKey, key.span,
                fmt::format("{} is also set on line {}; this value wins", describe(key), pairs[place->second].line));
            pairs[place->second] = std::move(*written);
        }
    }
    return pairs;
}

void follow_key(Parser& parser, const WrittenPair& written) {
    References* references = parser.references();
    if (references == nullptr || parser.entry().type != DeclType::entity_def) {
        return;
    }
    if (const auto reference = reference_in(written.pair.key, written.pair.value)) {
        references->follow(parser, *reference, written.value_span);
    }
}

}  // namespace

OwnKeys parse_entity_def(Parser& parser) {
    OwnKeys own{.definition = {.name = parser.entry().name}};
    for (WrittenPair& written : read_pairs(parser)) {
        if (starts_with_ignoring_case(written.pair.key, "inherit")) {
            own.definition.parents.push_back(canonical_name(written.pair.value));
            parser.note_name(written.value_span, written.pair.value, Role::declaration, DeclType::entity_def);
            own.parent_spans.push_back(written.value_span);
        } else if (!equals_ignoring_case(written.pair.key, "classname")) {
            follow_key(parser, written);
            own.definition.pairs.push_back(std::move(written.pair));
        }
    }
    own.definition.pairs.push_back({"classname", own.definition.name});
    return own;
}

void inherit(EntityDef& definition, const Entry& entry, const Catalog& catalog) {
    std::unordered_set<std::string> keys;
    for (const EntityDef::Pair& pair : definition.pairs) {
        keys.insert(to_lower(pair.key));
    }
    // Depth first, so that all that the first parent has, or inherits, beats the second.
    std::vector<std::string> waiting(definition.parents.rbegin(), definition.parents.rend());
    std::unordered_set<const Entry*> visited{&entry};
    while (!waiting.empty()) {
        const Entry* ancestor = catalog.find_canonical(DeclType::entity_def, waiting.back());
        waiting.pop_back();
        if (ancestor == nullptr || ancestor->lost || !visited.insert(ancestor).second) {
            continue;
        }
        Diagnostics not_ours;
        Parser parser(catalog, *ancestor, not_ours);
        EntityDef theirs = parse_entity_def(parser).definition;
        if (!parser.accepted()) {
            theirs = default_entity_def(ancestor->name);
        }
        for (EntityDef::Pair& pair : theirs.pairs) {
            if (keys.insert(to_lower(pair.key)).second) {
                definition.pairs.push_back(std::move(pair));
            }
        }
        waiting.insert(waiting.end(), theirs.parents.rbegin(), theirs.parents.rend());
    }
}

EntityDef default_entity_def(std::string_view name) {
    return {.name = std::string(name), .pairs = {{"DEFAULTED", "1"}, {"classname", std::string(name)}}};
}

std::optional<std::string_view> EntityDef::find(std::string_view key) const {
    for (const Pair& pair : pairs) {
        if (equals_ignoring_case(pair.key, key)) {
            return pair.value;
        }
    }
    return std::nullopt;
}

}  // namespace decl
