#pragma once

#include <string_view>

namespace platform {

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

/// How the file names of programs and of shared libraries end.
inline constexpr std::string_view kProgramEnding = kIsWindows ? ".exe" : "";
inline constexpr std::string_view kSharedLibraryEnding = kIsWindows ? ".dll" : ".so";

}  // namespace platform
