#pragma once

#include <span>

#include "decl/diagnostics.hpp"

namespace bspc::cli {

inline constexpr decl::Rule kNothingToRead{"nothing-to-read", decl::Severity::warning,
                                           "A folder or archive with no declaration file in it."};
inline constexpr decl::Rule kUnknownFileType{"unknown-file-type", decl::Severity::error,
                                             "An input that the command cannot read."};
inline constexpr decl::Rule kFileNotLoaded{"file-not-loaded", decl::Severity::warning,
                                           "A declaration file in a place where the engine does not look."};

/// The rules of every library: those that `--rule`, SARIF and docs/rules.md know.
std::span<const decl::Rule> all_rules();

}  // namespace bspc::cli
