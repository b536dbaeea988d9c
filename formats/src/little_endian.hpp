#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace formats {

/// The number that the first `count` bytes, at most 8, make.
inline std::uint64_t little_endian(const char* bytes, std::size_t count) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < count; ++i) {
        value |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    }
    return value;
}

/// Whether `count` bytes from `offset` lie within the bytes.
inline bool holds_range(std::string_view bytes, std::uint64_t offset, std::uint64_t count) {
    return offset <= bytes.size() && count <= bytes.size() - offset;
}

/// The text in a field of a fixed size, which ends at its first NUL.
inline std::string_view padded_text(std::string_view field) {
    return field.substr(0, field.find('\0'));
}

}  // namespace formats
