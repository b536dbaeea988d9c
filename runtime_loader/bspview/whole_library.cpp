#include "bspview/whole_library.hpp"

#include <cstdint>

namespace bspview {

namespace {

struct LibraryBytes {
    std::string_view bytes;

    [[nodiscard]] bool has(std::uint64_t first, std::uint64_t count) const {
        return first <= bytes.size() && count <= bytes.size() - first;
    }

    [[nodiscard]] std::uint64_t number(std::uint64_t first, std::uint64_t count) const {
        std::uint64_t value = 0;
        for (std::uint64_t i = count; i-- > 0;) {
            value = value << 8U | static_cast<unsigned char>(bytes[first + i]);
        }
        return value;
    }
};

// The offsets are those of Elf64_Ehdr, Elf64_Phdr and Elf64_Shdr in the System V ABI.
bool is_unfinished_elf(const LibraryBytes& file) {
    constexpr std::uint64_t kHeaderSize = 64;
    constexpr std::uint64_t kSegmentSize = 56;
    constexpr std::uint64_t kSectionSize = 64;
    if (!file.has(0, kHeaderSize)) {
        return true;
    }
    const std::uint64_t segments = file.number(32, 8);
    const std::uint64_t sections = file.number(40, 8);
    const std::uint64_t segment_count = file.number(56, 2);
    const std::uint64_t section_count = file.number(60, 2);
    if (!file.has(segments, segment_count * kSegmentSize) || !file.has(sections, section_count * kSectionSize)) {
        return true;
    }
    for (std::uint64_t i = 0; i < segment_count; ++i) {
        const std::uint64_t segment = segments + i * kSegmentSize;
        if (!file.has(file.number(segment + 8, 8), file.number(segment + 32, 8))) {
            return true;
        }
    }
    // Linkers put the table of sections last, and only the first section has the type 0.
    return section_count > 1 && file.number(sections + (section_count - 1) * kSectionSize + 4, 4) == 0;
}

// The offsets are those of the COFF file header and of the section table in Microsoft's "PE Format".
bool is_unfinished_dll(const LibraryBytes& file) {
    constexpr std::uint64_t kStubSize = 64;
    constexpr std::uint64_t kHeaderSize = 24;
    constexpr std::uint64_t kSectionSize = 40;
    constexpr std::uint64_t kSymbolSize = 18;
    if (!file.has(0, kStubSize) || !file.has(file.number(60, 4), kHeaderSize)) {
        return true;
    }
    const std::uint64_t header = file.number(60, 4);
    const std::uint64_t sections = header + kHeaderSize + file.number(header + 20, 2);
    for (std::uint64_t i = 0; i < file.number(header + 6, 2); ++i) {
        const std::uint64_t section = sections + i * kSectionSize;
        if (!file.has(section, kSectionSize)) {
            return true;
        }
        const std::uint64_t size = file.number(section + 16, 4);
        const std::uint64_t start = file.number(section + 20, 4);
        // Linkers put the relocations after the code and the data, and their first block has a size.
        const bool is_relocations = file.bytes.substr(section, 7) == std::string_view(".reloc\0", 7) && size >= 8;
        if (!file.has(start, size) || (is_relocations && file.number(start + 4, 4) == 0)) {
            return true;
        }
    }
    // Symbols, if there are any, come last. Their names start with a size that counts its own four bytes.
    const std::uint64_t symbols = file.number(header + 12, 4);
    const std::uint64_t names = symbols + file.number(header + 16, 4) * kSymbolSize;
    return symbols != 0 &&
           (!file.has(names, 4) || file.number(names, 4) < 4 || !file.has(names, file.number(names, 4)));
}

}  // namespace

bool is_unfinished_library(std::string_view bytes) {
    return bytes.starts_with("MZ") ? is_unfinished_dll({bytes})
                                   : bytes.starts_with("\177ELF\2\1") && is_unfinished_elf({bytes});
}

// The offsets are those of Elf64_Ehdr, Elf64_Shdr and Elf64_Sym.
bool weaken_unique_symbols(std::string& bytes) {
    constexpr std::uint64_t kSectionSize = 64;
    constexpr std::uint64_t kSymbolSize = 24;
    constexpr std::uint64_t kDynamicSymbols = 11;
    constexpr std::uint64_t kUnique = 0xA0;
    constexpr std::uint64_t kWeak = 0x20;
    const LibraryBytes file{bytes};
    if (!bytes.starts_with("\177ELF\2\1") || is_unfinished_elf(file)) {
        return false;
    }
    // Copied, since a damaged file's symbols may overlap its header.
    const std::uint64_t sections = file.number(40, 8);
    const std::uint64_t section_count = file.number(60, 2);
    bool has_any = false;
    for (std::uint64_t i = 0; i < section_count; ++i) {
        const std::uint64_t section = sections + i * kSectionSize;
        const std::uint64_t start = file.number(section + 24, 8);
        const std::uint64_t size = file.number(section + 32, 8);
        if (file.number(section + 4, 4) != kDynamicSymbols || !file.has(start, size)) {
            continue;
        }
        for (std::uint64_t symbol = start; symbol + kSymbolSize <= start + size; symbol += kSymbolSize) {
            if (const std::uint64_t info = file.number(symbol + 4, 1); (info & 0xF0U) == kUnique) {
                bytes[symbol + 4] = static_cast<char>(kWeak | (info & 0x0FU));
                has_any = true;
            }
        }
    }
    return has_any;
}

}  // namespace bspview
