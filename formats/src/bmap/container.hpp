#pragma once

// The outer layer of a .bmap: a header, a directory, and sections of equal-sized records.

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bmap.hpp"

namespace bmap {

/// Thrown inside the reader, and never out of it.
struct Damaged : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Section {
    /// Four characters.
    std::string tag;
    /// A reader that does not know the tag must refuse the file.
    bool required = true;
    std::uint32_t record_size = 0;
    std::uint32_t count = 0;
    std::string bytes;
};

std::string pack(std::span<const Section> sections, Compression compression);

/// Checks every byte against the checksums. Sets `version` as soon as it is known.
std::vector<Section> unpack(std::string_view file, std::uint32_t& version);

template <class Unsigned>
void store_little_endian(char* out, Unsigned value) {
    for (std::size_t i = 0; i < sizeof value; ++i) {
        out[i] = static_cast<char>(value >> (8 * i));
    }
}

template <class Unsigned>
Unsigned load_little_endian(const char* in) {
    std::uint64_t value = 0;
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(&value, in, sizeof(Unsigned));
    } else {
        for (std::size_t i = 0; i < sizeof(Unsigned); ++i) {
            value |= std::uint64_t{static_cast<unsigned char>(in[i])} << (8 * i);
        }
    }
    return static_cast<Unsigned>(value);
}

}  // namespace bmap
