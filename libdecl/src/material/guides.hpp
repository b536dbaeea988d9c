#pragma once

#include <optional>
#include <string>

#include "parse/parser.hpp"

namespace decl {

struct Expansion {
    Source text;  ///< A material's body, with its braces.
    Span call;
    std::string note;  ///< For the end of a message: where the guide is.
};

/// Reads `guide( arguments )`, and puts the arguments in place of the guide's parameters wherever those appear in its
/// body, even inside a word.
std::optional<Expansion> expand_guide(Parser& parser);

}  // namespace decl
