#pragma once

#include <string_view>

namespace bspc {

/// Matches as a POSIX shell does, with `*`, `?` and `[...]`, but in any letter case. A wildcard matches a slash too,
/// and a backslash is no escape.
bool matches_shell_pattern(std::string_view name, std::string_view pattern);

}  // namespace bspc
