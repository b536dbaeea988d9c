#pragma once

// The grammar of the engines' particles, effects and models. A keyword's arguments are spelt as a signature:
//
//   n  a number           w  any word            , ( )  that mark
//   ?  the rest is optional, and must be on this line
//
// and for a name, whose referent is looked for:
//
//   c  an entityDef       M  a material          m  a model or particle     p  a particle
//   s  a sound            k  a skin              x  an fx

#include <string_view>
#include <variant>

#include "parse/parser.hpp"

namespace decl {

/// A signature, or a function for what no signature can say.
using Arguments = std::variant<std::string_view, void (*)(Parser&)>;

void read_arguments(Parser& parser, const Arguments& arguments);

/// Reads the statement that starts with this word. `what` is as "particle keyword".
void read_statement(Parser& parser, const Token& word, const KeywordTable<Arguments>& keywords, std::string_view what);

/// Reports a keyword that the dialect lacks, or whose letter case its engine minds.
void check_keyword(Parser& parser, const Token& word, std::string_view spelling, Dialects dialects);

/// As above, for a table of anything. `read` takes the keyword's value, and reads its arguments.
template <typename T, typename Read>
void read_statement(Parser& parser, const Token& word, const KeywordTable<T>& keywords, std::string_view what,
                    const Read& read) {
    if (const auto* row = keywords.find(word.text, parser.dialect())) {
        check_keyword(parser, word, row->name, row->dialects);
        read(row->value);
    } else if (const auto meant = parser.reject_unknown(word, what, keywords.index())) {
        parser.step_over([&] { read(keywords.find(*meant, parser.dialect())->value); });
    }
}

/// Reads statements up to and including the brace that closes a block. A block within it is passed over.
void read_block(Parser& parser, const KeywordTable<Arguments>& keywords, std::string_view what);

/// Reads a body of statements, and of blocks of other statements.
void read_body(Parser& parser, const KeywordTable<Arguments>& keywords, std::string_view what,
               const KeywordTable<Arguments>& block_keywords, std::string_view block_what);

}  // namespace decl
