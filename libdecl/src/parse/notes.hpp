#pragma once

#include <string>
#include <vector>

#include "decl/mention.hpp"
#include "parse/keywords.hpp"

namespace decl {

/// What a parser looked for at one word, whether or not the word was that.
struct Note {
    Mention mention;
    const KeywordIndex* keywords = nullptr;
    std::string place;  ///< What such a keyword is called, as "blend mode". Empty at the start of a statement.
};

using Notes = std::vector<Note>;

}  // namespace decl
