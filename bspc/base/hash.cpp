#include "bspc/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace bspc {

Hash hash_of(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.high64, hash.low64};
}

std::string to_hex(const Hash& hash) {
    return fmt::format("{:016x}{:016x}", hash[0], hash[1]);
}

}  // namespace bspc
