#include "bspview/whole_library.hpp"

#include <cstdint>

namespace bspview {

// The offsets are those of Elf64_Ehdr, Elf64_Phdr and Elf64_Shdr in the System V ABI.
bool is_unfinished_library(std::string_view bytes) {
    constexpr std::uint64_t kHeaderSize = 64;
    constexpr std::uint64_t kSegmentSize = 56;
    constexpr std::uint64_t kSectionSize = 64;
    const auto has = [&](std::uint64_t first, std::uint64_t count) {
        return first <= bytes.size() && count <= bytes.size() - first;
    };
    const auto number = [&](std::uint64_t first, std::uint64_t count) {
        std::uint64_t value = 0;
        for (std::uint64_t i = count; i-- > 0;) {
            value = value << 8U | static_cast<unsigned char>(bytes[first + i]);
        }
        return value;
    };
    if (!bytes.starts_with("\177ELF\2\1")) {
        return false;
    }
    if (!has(0, kHeaderSize)) {
        return true;
    }
    const std::uint64_t segments = number(32, 8);
    const std::uint64_t sections = number(40, 8);
    const std::uint64_t segment_count = number(56, 2);
    const std::uint64_t section_count = number(60, 2);
    if (!has(segments, segment_count * kSegmentSize) || !has(sections, section_count * kSectionSize)) {
        return true;
    }
    for (std::uint64_t i = 0; i < segment_count; ++i) {
        const std::uint64_t segment = segments + i * kSegmentSize;
        if (!has(number(segment + 8, 8), number(segment + 32, 8))) {
            return true;
        }
    }
    // Linkers put the table of sections last, and only the first section has the type 0.
    return section_count > 1 && number(sections + (section_count - 1) * kSectionSize + 4, 4) == 0;
}

}  // namespace bspview
