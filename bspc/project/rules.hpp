#pragma once

#include <span>

#include "decl/diagnostics.hpp"

namespace bspc {

inline constexpr decl::Rule kNothingToRead{"nothing-to-read", decl::Severity::warning,
                                           "A folder or archive with no declaration file or map in it."};
inline constexpr decl::Rule kUnknownFileType{"unknown-file-type", decl::Severity::error,
                                             "An input that the command cannot read."};
inline constexpr decl::Rule kFileNotLoaded{"file-not-loaded", decl::Severity::warning,
                                           "A declaration file in a place where the engine does not look."};
inline constexpr decl::Rule kPointfile{"pointfile", decl::Severity::note,
                                       "A file with a path that shows a leak or another fault."};
inline constexpr decl::Rule kOptionIgnored{"option-ignored", decl::Severity::note,
                                           "One of dmap's options that has no effect here."};
inline constexpr decl::Rule kStaleOutput{"stale-output", decl::Severity::note,
                                         "An output of an earlier compile that a failed one has left in place."};
inline constexpr decl::Rule kBadBmap{"bad-bmap", decl::Severity::error, "A .bmap that is damaged, or too new."};
inline constexpr decl::Rule kBadQuestion{"bad-question", decl::Severity::error,
                                         "A line for bspc query that is not three or six numbers."};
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
inline constexpr decl::Rule kLinkNotFollowed{"link-not-followed", decl::Severity::warning,
                                             "A link that leads out of the game folders."};
inline constexpr decl::Rule kSettingIgnored{"setting-ignored", decl::Severity::note,
                                            "A line of bspc.cfg that only the command line may give."};
inline constexpr decl::Rule kNoBaseGame{"no-base-game", decl::Severity::error,
                                        "A mission or a mod whose base game was not found."};
inline constexpr decl::Rule kUnknownEntity{"unknown-entity", decl::Severity::warning,
                                           "A target or another key that names no entity of the map."};
inline constexpr decl::Rule kLoneTeam{"lone-team", decl::Severity::warning, "A team that has only one entity."};
inline constexpr decl::Rule kEngineFileRemoved{"engine-file-removed", decl::Severity::note,
                                               "A file that the engine would have used in place of the new level."};
inline constexpr decl::Rule kEngineLoadsOther{"engine-loads-other", decl::Severity::warning,
                                              "A file that the engine will use in place of the new level."};
inline constexpr decl::Rule kStaleNavigation{"stale-navigation", decl::Severity::warning,
                                             "An .aas file that was made from other geometry than the map's."};
inline constexpr decl::Rule kStaleCollision{"stale-collision", decl::Severity::warning,
                                            "A .cm file in a pack that was made from other geometry than the map's."};
inline constexpr decl::Rule kNoAasTypes{"no-aas-types", decl::Severity::warning,
                                        "--emit aas in a game that declares no sizes of AI."};
inline constexpr decl::Rule kAlwaysRebuilt{"always-rebuilt", decl::Severity::note,
                                           "A source whose name a depfile cannot hold."};

/// The rules of every library: those that `--rule`, SARIF and docs/rules.md know.
std::span<const decl::Rule> all_rules();

}  // namespace bspc
