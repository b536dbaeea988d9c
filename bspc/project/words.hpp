#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bspc {

/// The quoted strings and bare words of a text whose grammar is not known, such as a script or a GUI, less its
/// comments.
std::vector<std::string_view> words_of(std::string_view text);

/// The path without its extension.
std::string stem_of(std::string_view path);

}  // namespace bspc
