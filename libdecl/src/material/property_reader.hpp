#pragma once

#include <array>
#include <string_view>

#include "decl/stage.hpp"
#include "parse/parser.hpp"

namespace decl {

/// Reads the arguments that a signature spells out, one character for each:
///
///     n  number           e  expression       w  word                    l  word, on this line
///     s  size in pixels   m  image program    c  cube image program      v  colour: n, or ( n n n )
///     t  table's name     p  particle's name  M  material's name         F  the name of a wave's form
///     ( ) ,  themselves   *  rest of the line ?  stop, at the line's end
Property read_property(Parser& parser, std::string_view keyword, std::string_view signature);

/// `function base amplitude phase frequency`, as an expression of the time.
Expression read_wave(Parser& parser);

/// One number for all three channels, or three in parentheses.
std::array<float, 3> read_color(Parser& parser);

/// A variable times a constant.
Expression scaled(Instruction variable, float factor);

/// What a keyword does: either a function reads it, or it becomes a Property with this signature.
template <typename Draft>
struct Action {
    constexpr Action(void (*function)(Draft&)) : read(function) {}
    constexpr Action(const char* arguments) : signature(arguments) {}

    void (*read)(Draft&) = nullptr;
    std::string_view signature;
};

}  // namespace decl
