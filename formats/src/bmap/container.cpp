#include "bmap/container.hpp"

#include <zlib.h>

#include <algorithm>
#include <new>

namespace bmap {
namespace {

/// As in PNG, the last four bytes catch a transfer that has changed line ends.
constexpr std::string_view kMagic = "BMAP\r\n\x1a\n";

constexpr std::size_t kAlignment = 16;
constexpr std::uint32_t kRequired = 1;
constexpr std::uint32_t kCompressed = 2;
constexpr std::uint32_t kStreamed = 4;

constexpr std::uint32_t kMostSections = 1024;

/// The sections' records may come to this, and to so many times the file's size besides.
constexpr std::uint64_t kFreeExpansion = std::uint64_t{256} << 20;
constexpr std::uint64_t kMostFileExpansion = 100;

namespace header {
constexpr std::size_t kVersion = 8;
constexpr std::size_t kSectionCount = 12;
constexpr std::size_t kLength = 16;
constexpr std::size_t kDirectoryCrc = 24;
constexpr std::size_t kCrc = 28;
constexpr std::size_t kSize = 32;
}  // namespace header

namespace entry {
constexpr std::size_t kFlags = 4;
constexpr std::size_t kOffset = 8;
constexpr std::size_t kStoredSize = 16;
constexpr std::size_t kRecordSize = 24;
constexpr std::size_t kCount = 28;
constexpr std::size_t kCrc = 32;
constexpr std::size_t kSize = 36;
}  // namespace entry

const Bytef* as_bytes(std::string_view text) {
    return reinterpret_cast<const Bytef*>(text.data());
}

template <class Offset>
Offset aligned(Offset offset) {
    return (offset + kAlignment - 1) / kAlignment * kAlignment;
}

std::uint32_t u32_at(std::string_view bytes, std::size_t offset) {
    return load_little_endian<std::uint32_t>(bytes.data() + offset);
}

std::uint64_t u64_at(std::string_view bytes, std::size_t offset) {
    return load_little_endian<std::uint64_t>(bytes.data() + offset);
}

/// Returns the directory.
std::string check_header(const Input& input, std::uint32_t& version) {
    const std::string start = input.read(0, std::min<std::uint64_t>(input.size, header::kSize));
    const std::string_view file = start;
    if (!file.starts_with(kMagic)) {
        throw Damaged("it is not a .bmap file");
    }
    if (file.size() < header::kSize) {
        throw Damaged("it is cut short inside its header");
    }
    if (crc_of(file.substr(0, header::kCrc)) != u32_at(file, header::kCrc)) {
        throw Damaged("its header fails its checksum");
    }
    version = u32_at(file, header::kVersion);
    if (version == 0 || version > kFormatVersion) {
        throw Damaged("it has format version " + std::to_string(version) + ", and this program reads up to version " +
                      std::to_string(kFormatVersion));
    }
    if (const std::uint64_t length = u64_at(file, header::kLength); length != input.size) {
        throw Damaged("it has " + std::to_string(input.size) + " bytes, but was written with " +
                      std::to_string(length));
    }
    const std::uint32_t sections = u32_at(file, header::kSectionCount);
    if (sections > kMostSections) {
        throw Damaged("it has " + std::to_string(sections) + " sections; the limit is " +
                      std::to_string(kMostSections));
    }
    const std::uint64_t size = sections * entry::kSize;
    std::string directory = input.read(header::kSize, std::min(size, input.size - header::kSize));
    if (directory.size() != size || crc_of(directory) != u32_at(file, header::kDirectoryCrc)) {
        throw Damaged("its directory fails its checksum");
    }
    return directory;
}

void check_expansion(const Input& file, std::string_view directory) {
    Room room(file.size);
    for (std::size_t at = 0; at < directory.size(); at += entry::kSize) {
        room.take(u32_at(directory, at + entry::kRecordSize), u32_at(directory, at + entry::kCount));
    }
}

/// `end` is where the previous section ends, and moves on to where this one does.
Section read_section(const Input& file, std::string_view record, Streamed streamed, std::uint64_t& end) {
    const std::uint32_t flags = u32_at(record, entry::kFlags);
    Section section{std::string(record.substr(0, 4)), (flags & kRequired) != 0, u32_at(record, entry::kRecordSize),
                    u32_at(record, entry::kCount)};
    if (!std::ranges::all_of(section.tag, [](char c) { return c > ' ' && c <= '~'; })) {
        throw Damaged("a section's tag is not four printable characters");
    }
    if ((flags & ~kRequired) != 0 && (flags & ~kRequired) != kCompressed && (flags & ~kRequired) != kStreamed) {
        throw Damaged("section " + section.tag + " has flags that this program does not know");
    }
    const std::uint64_t offset = u64_at(record, entry::kOffset);
    const std::uint64_t stored_size = u64_at(record, entry::kStoredSize);
    if (offset != aligned(end) || offset > file.size || stored_size > file.size - offset) {
        throw Damaged("section " + section.tag + " is out of place");
    }
    if (file.read(end, offset - end).find_first_not_of('\0') != std::string::npos) {
        throw Damaged("the padding before section " + section.tag + " is not zero");
    }
    end = offset + stored_size;
    section.streamed = (flags & kStreamed) != 0;
    section.offset = offset;
    section.stored_size = stored_size;
    if (section.streamed && streamed == Streamed::skip) {
        return section;
    }
    std::string stored = file.read(offset, stored_size);
    if (crc_of(stored) != u32_at(record, entry::kCrc)) {
        throw Damaged("section " + section.tag + " fails its checksum");
    }
    const std::uint64_t size = std::uint64_t{section.record_size} * section.count;
    section.bytes = (flags & kCompressed) != 0 ? inflated(stored, size, "section " + section.tag) : std::move(stored);
    if (size != (section.streamed ? 0 : section.bytes.size())) {
        throw Damaged("section " + section.tag + " does not hold its stated number of records");
    }
    return section;
}

}  // namespace

Room::Room(std::uint64_t file_size) : left_(kFreeExpansion + kMostFileExpansion * file_size) {}

void Room::take(std::uint32_t record_size, std::uint32_t count) {
    const std::uint64_t size = std::uint64_t{record_size} * count;
    if (size > left_) {
        throw Damaged("it would unpack to more than the limit of " + std::to_string(kFreeExpansion >> 20U) +
                      " MiB and " + std::to_string(kMostFileExpansion) + " times its size");
    }
    left_ -= size;
}

std::size_t size_in_memory(std::uint64_t size) {
    if (size > std::string().max_size()) {
        throw std::bad_alloc();
    }
    return static_cast<std::size_t>(size);
}

std::uint32_t crc_of(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, as_bytes(bytes), bytes.size()));
}

std::string deflated(std::string_view bytes) {
    // On Windows, zlib counts in 32 bits. What is larger stays as it is, on every system.
    if (bytes.size() > UINT32_MAX) {
        return "";
    }
    const auto whole = static_cast<uLong>(bytes.size());
    uLongf size = whole;
    std::string packed(size, '\0');
    const int status =
        compress2(reinterpret_cast<Bytef*>(packed.data()), &size, as_bytes(bytes), whole, Z_DEFAULT_COMPRESSION);
    packed.resize(status == Z_OK && size < bytes.size() ? size : 0);
    return packed;
}

std::string inflated(std::string_view stored, std::uint64_t size, const std::string& what) {
    if (size / kMostExpansion > stored.size()) {
        throw Damaged(what + " claims more than its compressed bytes can hold");
    }
    std::string bytes(size_in_memory(size), '\0');
    auto produced = static_cast<uLongf>(size);
    auto consumed = static_cast<uLong>(stored.size());
    if (uncompress2(reinterpret_cast<Bytef*>(bytes.data()), &produced, as_bytes(stored), &consumed) != Z_OK ||
        produced != size || consumed != stored.size()) {
        throw Damaged(what + " does not decompress to its stated size");
    }
    return bytes;
}

Input input_of(std::string_view file) {
    return {file.size(), [file](std::uint64_t offset, std::uint64_t count) {
                return std::string(file.substr(size_in_memory(offset), size_in_memory(count)));
            }};
}

std::string pack(std::span<const Section> sections, Compression compression) {
    const std::size_t directory_size = sections.size() * entry::kSize;
    std::string file(header::kSize + directory_size, '\0');
    std::size_t most = file.size();
    for (const Section& section : sections) {
        most = aligned(most) + section.bytes.size();
    }
    file.reserve(most);
    for (std::size_t i = 0; i < sections.size(); ++i) {
        const Section& section = sections[i];
        const std::string packed =
            compression == Compression::zlib && !section.streamed ? deflated(section.bytes) : std::string();
        const std::string& stored = packed.empty() ? section.bytes : packed;
        file.resize(aligned(file.size()));
        char* const record = file.data() + header::kSize + i * entry::kSize;
        section.tag.copy(record, 4);
        store_little_endian(record + entry::kFlags, (section.required ? kRequired : 0) |
                                                        (packed.empty() ? 0 : kCompressed) |
                                                        (section.streamed ? kStreamed : 0));
        store_little_endian<std::uint64_t>(record + entry::kOffset, file.size());
        store_little_endian<std::uint64_t>(record + entry::kStoredSize, stored.size());
        store_little_endian(record + entry::kRecordSize, section.record_size);
        store_little_endian(record + entry::kCount, section.count);
        store_little_endian(record + entry::kCrc, crc_of(stored));
        file += stored;
    }
    const std::string_view written = file;
    kMagic.copy(file.data(), kMagic.size());
    store_little_endian(file.data() + header::kVersion, kFormatVersion);
    store_little_endian(file.data() + header::kSectionCount, static_cast<std::uint32_t>(sections.size()));
    store_little_endian<std::uint64_t>(file.data() + header::kLength, file.size());
    store_little_endian(file.data() + header::kDirectoryCrc, crc_of(written.substr(header::kSize, directory_size)));
    store_little_endian(file.data() + header::kCrc, crc_of(written.substr(0, header::kCrc)));
    return file;
}

std::vector<Section> unpack(const Input& file, std::uint32_t& version, Streamed streamed) {
    const std::string directory = check_header(file, version);
    check_expansion(file, directory);
    std::vector<Section> sections;
    std::uint64_t end = header::kSize + directory.size();
    for (std::size_t at = 0; at < directory.size(); at += entry::kSize) {
        sections.push_back(read_section(file, std::string_view(directory).substr(at, entry::kSize), streamed, end));
    }
    if (end != file.size) {
        throw Damaged("it has bytes after its last section");
    }
    return sections;
}

}  // namespace bmap
