#pragma once

#include <span>

#include "decl/diagnostics.hpp"

namespace bspc::cli {

inline constexpr decl::Rule kNothingToRead{"nothing-to-read", decl::Severity::warning,
                                           "A folder or archive with no declaration file or map in it."};
inline constexpr decl::Rule kUnknownFileType{"unknown-file-type", decl::Severity::error,
                                             "An input that the command cannot read."};
inline constexpr decl::Rule kFileNotLoaded{"file-not-loaded", decl::Severity::warning,
                                           "A declaration file in a place where the engine does not look."};
inline constexpr decl::Rule kPointfile{"pointfile", decl::Severity::note,
                                       "A file with a path that shows a leak or a faulty areaportal."};
inline constexpr decl::Rule kOptionIgnored{"option-ignored", decl::Severity::note,
                                           "One of dmap's options that has no effect here."};
inline constexpr decl::Rule kStaleOutput{"stale-output", decl::Severity::note,
                                         "An output of an earlier compile that a failed one has left in place."};
inline constexpr decl::Rule kBadBmap{"bad-bmap", decl::Severity::error, "A .bmap that is damaged, or too new."};
inline constexpr decl::Rule kBadQuestion{"bad-question", decl::Severity::error,
                                         "A line for bspc query that is not three or six numbers."};
inline constexpr decl::Rule kBmapStructure{"bmap-structure", decl::Severity::error,
                                           "Parts of a .bmap that contradict each other."};
inline constexpr decl::Rule kTriangleSpansAreas{"triangle-spans-areas", decl::Severity::error,
                                                "A triangle of a .bmap that reaches into another area than its own."};
inline constexpr decl::Rule kTriangleNotListed{"triangle-not-listed", decl::Severity::error,
                                               "A triangle of a .bmap that a chunk which it lies in does not draw."};
inline constexpr decl::Rule kMissedSightLine{"missed-sight-line", decl::Severity::error,
                                             "A clear line in a .bmap whose far end would be culled."};
inline constexpr decl::Rule kCacheUnusable{"cache-unusable", decl::Severity::note, "A cache that cannot be written."};
inline constexpr decl::Rule kNoSuchAsset{"no-such-asset", decl::Severity::error,
                                         "A name given to preview or to --why that leads to nothing."};
inline constexpr decl::Rule kMapOverridden{"map-overridden", decl::Severity::warning,
                                           "A later game folder has its own version of a map that was named."};
inline constexpr decl::Rule kKeepsNothing{"keeps-nothing", decl::Severity::warning,
                                          "A line of a keep-list that matches no file or declaration."};
inline constexpr decl::Rule kPackDiffers{
    "pack-differs", decl::Severity::error,
    "A declaration that would lose its name to another once both are in one pack."};

/// The rules of every library: those that `--rule`, SARIF and docs/rules.md know.
std::span<const decl::Rule> all_rules();

}  // namespace bspc::cli
