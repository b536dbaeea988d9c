#include "kinds/signatures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "library/references.hpp"

namespace decl {
namespace {

struct NameCode {
    char code;
    Referent referent;
    std::string_view what;
};

constexpr std::array kNameCodes{
    NameCode{'w', Referent::nothing, "a name"},      NameCode{'c', Referent::entity_class, "an entityDef"},
    NameCode{'M', Referent::material, "a material"}, NameCode{'m', Referent::model, "a model"},
    NameCode{'p', Referent::particle, "a particle"}, NameCode{'s', Referent::sound, "a sound"},
    NameCode{'k', Referent::skin, "a skin"},         NameCode{'x', Referent::effect, "an fx"},
};

void read_name(Parser& parser, const NameCode& kind) {
    const Token name = parser.word(kind.what);
    // An animation may play the sound that a key of its entity names, and may take a skin off.
    const bool is_indirect =
        parser.entry().type == DeclType::model &&
        (name.text.starts_with("snd_") || (kind.referent == Referent::skin && name.text == "none"));
    if (const auto reference = reference_in(name.text, kind.referent);
        reference && !is_indirect && parser.references() != nullptr) {
        parser.references()->follow(parser, *reference, name.span);
    }
}

void read_signature(Parser& parser, std::string_view signature) {
    bool is_optional = false;
    for (const char code : signature) {
        const auto* name = std::ranges::find(kNameCodes, code, &NameCode::code);
        if (code == '?') {
            is_optional = true;
        } else if (is_optional && !parser.line_continues()) {
            return;
        } else if (name != kNameCodes.end()) {
            read_name(parser, *name);
        } else if (code == 'n') {
            parser.number();
        } else {
            parser.expect(code);
        }
    }
}

}  // namespace

void read_arguments(Parser& parser, const Arguments& arguments) {
    if (const auto* signature = std::get_if<std::string_view>(&arguments)) {
        read_signature(parser, *signature);
    } else {
        std::get<void (*)(Parser&)>(arguments)(parser);
    }
}

void check_keyword(Parser& parser, const Token& word, std::string_view spelling, Dialects dialects) {
    parser.require_dialect(word, dialects);
    if (parser.entry().type == DeclType::model && word.text != spelling && parser.reads_like(Syntax::id_tech4)) {
        parser.engine_rejects(word.span, fmt::format("minds the letter case of {}", describe(word)),
                              fmt::format("write '{}'", spelling));
        parser.suggest(word.span, spelling, Parser::Mend::certain);
    }
}

void read_statement(Parser& parser, const Token& word, const KeywordTable<Arguments>& keywords, std::string_view what) {
    read_statement(parser, word, keywords, what,
                   [&](const Arguments& arguments) { read_arguments(parser, arguments); });
}

void read_block(Parser& parser, const KeywordTable<Arguments>& keywords, std::string_view what) {
    for (int depth = 1; depth > 0;) {
        const Token word = parser.next_statement(keywords.index());
        if (word.at_end()) {
            return;
        }
        if (depth == 1 && !word.is('}')) {
            read_statement(parser, word, keywords, what);
        }
        depth += word.is('{') ? 1 : (word.is('}') ? -1 : 0);
    }
}

void read_body(Parser& parser, const KeywordTable<Arguments>& keywords, std::string_view what,
               const KeywordTable<Arguments>& block_keywords, std::string_view block_what) {
    parser.lexer().next();
    const KeywordIndex& index = keywords.index();
    for (Token word = parser.next_statement(index); !word.at_end(); word = parser.next_statement(index)) {
        if (word.is('{')) {
            read_block(parser, block_keywords, block_what);
        } else if (!word.is('}')) {
            read_statement(parser, word, keywords, what);
        }
    }
}

}  // namespace decl
