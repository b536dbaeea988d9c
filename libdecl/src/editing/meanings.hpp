#pragma once

// One sentence on what each keyword does. The parser's tables say which keywords there are; a test follows those, and
// fails if one has no sentence here.

#include <span>
#include <string_view>

namespace decl {

struct Meaning {
    std::string_view keywords;  ///< With spaces between them.
    std::string_view sentence;
};

struct Place {
    /// A type of declaration, `stage`, or what the parser calls a kind of argument, such as `blend mode`.
    std::string_view name;
    std::span<const Meaning> meanings;
};

std::span<const Place> places_of_arguments();
std::span<const Place> places_of_game_types();
std::span<const Place> places_of_kinds();
std::span<const Place> places_of_materials();
std::span<const Place> places_of_stages();

/// The keyword is in its usual spelling. Returns an empty text if it has no sentence.
std::string_view meaning_of(std::string_view place, std::string_view keyword);

}  // namespace decl
