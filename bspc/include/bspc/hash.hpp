#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace bspc {

/// XXH3 of 128 bits, the high half first.
using Hash = std::array<std::uint64_t, 2>;

Hash hash_of(std::string_view bytes);

/// As `xxhsum -H2` prints it.
std::string to_hex(const Hash& hash);

}  // namespace bspc
