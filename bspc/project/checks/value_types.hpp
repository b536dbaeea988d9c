#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "decl/references.hpp"

namespace bspc {

enum class ValueType : std::uint8_t { any, flag, whole_number, number, vector };

/// The fault of a value that a game would not read as it was meant. An empty value has none.
std::optional<decl::BrokenReference> check_value(std::string_view key, std::string_view value, ValueType type);

}  // namespace bspc
