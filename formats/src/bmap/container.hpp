#pragma once

// The outer layer of a .bmap: a header, a directory, and sections of equal-sized records.

#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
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

/// Deflate cannot do better, so a larger claim is false and is refused before memory is taken.
inline constexpr std::uint64_t kMostExpansion = 1032;

struct Section {
    /// Four characters.
    std::string tag;
    /// A reader that does not know the tag must refuse the file.
    bool required = true;
    std::uint32_t record_size = 0;
    std::uint32_t count = 0;
    std::string bytes;
    /// It has no records, and is never compressed whole, so that its parts can be read one at a time.
    bool streamed = false;
    /// Where unpack() found it.
    std::uint64_t offset = 0;
    std::uint64_t stored_size = 0;
};

/// A file, wherever it is. `read` takes an offset and a count that are within it, and may throw Damaged.
struct Input {
    std::uint64_t size = 0;
    std::function<std::string(std::uint64_t, std::uint64_t)> read;
};

/// The memory that a file's records may take.
class Room {
public:
    explicit Room(std::uint64_t file_size);

    /// Throws Damaged if they do not fit in what is left.
    void take(std::uint32_t record_size, std::uint32_t count);

private:
    std::uint64_t left_;
};

/// Throws std::bad_alloc for a size that no string can have, as on a 32-bit system.
std::size_t size_in_memory(std::uint64_t size);

/// The bytes must outlast it.
Input input_of(std::string_view file);

enum class Streamed : std::uint8_t { read, skip };

/// The texels, which take the place of the map's own, are the last.
std::vector<Section> sections_of(const Map& map, std::string texels);

std::string pack(std::span<const Section> sections, Compression compression);

/// Checks every byte that it reads against the checksums. Sets `version` as soon as it is known.
std::vector<Section> unpack(const Input& file, std::uint32_t& version, Streamed streamed = Streamed::read);

/// As bmap::read(). Also says where in the file the texels start.
ReadResult read(const Input& file, Streamed streamed, std::uint64_t& texels_offset);

std::uint32_t crc_of(std::string_view bytes);
/// Empty where compressing gains nothing.
std::string deflated(std::string_view bytes);
/// Throws Damaged, with `what` as the subject of its message, unless they come to exactly that size.
std::string inflated(std::string_view stored, std::uint64_t size, const std::string& what);

template <class Unsigned>
void store_little_endian(char* out, Unsigned value) {
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(out, &value, sizeof value);
    } else {
        for (std::size_t i = 0; i < sizeof value; ++i) {
            out[i] = static_cast<char>(value >> (8 * i));
        }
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
