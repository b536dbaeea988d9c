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

/// Reads statements up to and including the brace that closes a block. A block within it is passed over.
void read_block(Parser& parser, const KeywordTable<Arguments>& keywords, std::string_view what);

/// Reads a body of statements, and of blocks of other statements.
void read_body(Parser& parser, const KeywordTable<Arguments>& keywords, std::string_view what,
               const KeywordTable<Arguments>& block_keywords, std::string_view block_what);

}  // namespace decl
