#pragma once

// What bounds the time and memory that a stranger's declarations can take. docs/limits.md lists them for users.

#include <cstddef>

namespace decl::limits {

// For a game.
inline constexpr std::size_t kMostBytes = std::size_t{512} << 20;
inline constexpr std::size_t kMostLines = 32'000'000;
inline constexpr std::size_t kMostDeclarations = 1'000'000;
inline constexpr std::size_t kMostFaults = 2'000'000;
/// These are kept with the files, whether or not anything is checked.
inline constexpr std::size_t kMostFaultsBetweenDeclarations = 100'000;

// For a declaration.
inline constexpr std::size_t kLongestBody = std::size_t{1} << 20;
inline constexpr std::size_t kLongestName = 1024;
inline constexpr std::size_t kMostFaultsInBody = 1000;

// For a guide, which is parsed anew at each call.
inline constexpr std::size_t kLongestGuide = std::size_t{16} << 10;
inline constexpr std::size_t kMostGuideParameters = 64;

}  // namespace decl::limits
