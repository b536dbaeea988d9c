#pragma once

#include <string>

#include "decl/expression.hpp"
#include "parse/parser.hpp"

namespace decl {

/// Reads up to the first token that cannot continue the expression, and leaves that one unread.
Expression read_expression(Parser& parser);

/// The postfix program in words.
std::string describe_program(const Expression& expression, const Catalog& catalog);

}  // namespace decl
