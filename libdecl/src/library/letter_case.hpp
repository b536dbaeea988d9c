#pragma once

#include <optional>
#include <string_view>

#include "decl/references.hpp"

namespace decl {

/// The fault of a file that was found in another letter case, if it was. `wanted` is the path that was tried for the
/// name `written`, and `spelling` is the path in the game folders.
std::optional<BrokenReference> check_letter_case(std::string_view written, std::string_view wanted,
                                                 std::string_view spelling);

}  // namespace decl
