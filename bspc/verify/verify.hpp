#pragma once

// Checks a compiled map against its own geometry, with none of the code that made its chunks and their table.

#include "decl/diagnostics.hpp"
#include "loader/world.hpp"

namespace bspc {

inline constexpr decl::Rule kBmapStructure{"bmap-structure", decl::Severity::error,
                                           "Parts of a .bmap that contradict each other."};
inline constexpr decl::Rule kTriangleSpansAreas{"triangle-spans-areas", decl::Severity::error,
                                                "A triangle of a .bmap that reaches into another area than its own."};
inline constexpr decl::Rule kTriangleNotListed{"triangle-not-listed", decl::Severity::error,
                                               "A triangle of a .bmap that a chunk which it lies in does not draw."};
inline constexpr decl::Rule kMissedSightLine{"missed-sight-line", decl::Severity::error,
                                             "A clear line in a .bmap whose far end would be culled."};

struct Verification {
    /// The first few faults of each rule, and a count of the rest.
    decl::Diagnostics faults;
    /// How many of the random lines ran through open space.
    std::size_t sight_lines = 0;
};

/// `file` is for the diagnostics. The same seed tries the same sight lines.
Verification verify(const loader::World& world, const std::string& file, int sight_lines, std::uint32_t seed);

}  // namespace bspc
