#pragma once

// What the words of a text stand for, as an editor needs to know it.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decl/expression.hpp"
#include "decl/references.hpp"
#include "decl/source.hpp"
#include "decl/types.hpp"

namespace decl {

enum class Role : std::uint8_t {
    keyword,
    declaration,
    image,
    sample,
    model,
    animation,
    gui,
    expression,
    // Only in maps
    entity,
    team,
    /// A key or a class that the game describes for its editors.
    described,
};

/// A word, or a whole expression, and what the parser took it for.
struct Mention {
    Role role = Role::keyword;
    Span span;
    std::string name;                    ///< A keyword in its usual spelling, or else as it is written, without quotes.
    DeclType type = DeclType::material;  ///< Of a declaration.
    std::string meaning;                 ///< Of a keyword, one sentence; or the game's own description.
    std::optional<Expression> expression;
    bool is_definition = false;  ///< It is an entity's own name.
};

/// What a reference may stand for, in the order in which the engines try: a model is a declaration, or else a file.
std::vector<Mention> mentions_of(const Reference& reference, Span span);

/// What may be written at a place.
struct Expected {
    /// The part of the word that is already there, before the place.
    Span typed;
    /// Each of the dialect's keywords for the place, and a nameless mention for each kind of name.
    std::vector<Mention> choices;
};

}  // namespace decl
