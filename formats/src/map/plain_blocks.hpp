#pragma once

// Brushes' sides and patches' points are nearly all of a map. Where they are as editors write them, they are read ahead
// of the parser, in parallel and several times as fast as by the lexer, which would read them alike. The parser reads
// any other itself, such as one with a comment or a fault in it.
// Without this, a compile of a 4 MB map to a .proc takes 6% more instructions (on one thread, counted by Cachegrind).

#include <limits>
#include <vector>

#include "formats/map.hpp"

namespace formats {

/// What an engine can hold. Real maps come close: editors leave texture matrices of 1e30 on hidden sides.
constexpr double kLargestNumber = std::numeric_limits<float>::max();

/// The sides of a brushDef3 after a `{`, or the points of a patch after a `(`.
struct PlainBlock {
    /// From after the opening mark to before the closing one.
    decl::Span span;
    int line_ends = 0;
    /// Their materials are not set.
    std::vector<MapSide> sides;
    /// In `columns` of equal height, and not yet moved into the entity's space.
    std::vector<MapPatch::ControlPoint> points;
    int columns = 0;
};

/// In order of offset. Each follows from the text after its mark alone, so some may be in comments.
std::vector<PlainBlock> read_plain_blocks(std::string_view text, const ForEachIndex& for_each_index);

}  // namespace formats
