// The .pak of Quake, Quake 2 and Half-Life: files that are stored as they are, and one directory of them.

#include <fstream>
#include <vector>

#include "archive.hpp"
#include "little_endian.hpp"
#include "size_limits.hpp"

namespace formats {
namespace {

class PakArchive : public Archive {
public:
    explicit PakArchive(const std::filesystem::path& file) : Archive(file), stream_(file, std::ios::binary) {
        constexpr std::size_t kHeaderSize = 12;
        constexpr std::size_t kNameSize = 56;
        constexpr std::size_t kEntrySize = 64;
        file_size_ = static_cast<std::uint64_t>(std::max<std::streamoff>(stream_.seekg(0, std::ios::end).tellg(), 0));
        const std::optional<std::string> header = read_range(0, kHeaderSize);
        if (!header) {
            refuse("it ends within its header");
        }
        const std::uint64_t count = little_endian(&(*header)[8], 4) / kEntrySize;
        check_entry_count(count);
        const std::optional<std::string> directory = read_range(little_endian(&(*header)[4], 4), count * kEntrySize);
        if (!directory) {
            refuse("it ends before its list of files does");
        }
        std::uint64_t unpacked = 0;
        for (std::string_view rest = *directory; !rest.empty(); rest.remove_prefix(kEntrySize)) {
            entries_.push_back({std::string(padded_text(rest.substr(0, kNameSize))), little_endian(&rest[kNameSize], 4),
                                little_endian(&rest[kNameSize + 4], 4)});
            unpacked += entries_.back().size;
        }
        check_unpacked_size(unpacked);
    }

    [[nodiscard]] std::uint64_t size() const override { return entries_.size(); }
    [[nodiscard]] std::string_view name(std::uint64_t index) const override { return entries_[index].name; }

    [[nodiscard]] std::string read(std::uint64_t index) const override {
        const Entry& entry = entries_[index];
        if (const SizeLimit limit = SizeLimit::for_file(entry.name); entry.size > limit.bytes) {
            refuse_entry(index, limit.refusal());
        }
        std::optional<std::string> bytes = read_range(entry.offset, entry.size);
        if (!bytes) {
            refuse_entry(index, "the archive ends before this file does");
        }
        return std::move(*bytes);
    }

private:
    struct Entry {
        std::string name;
        std::uint64_t offset;
        std::uint64_t size;
    };

    [[nodiscard]] std::optional<std::string> read_range(std::uint64_t offset, std::uint64_t count) const {
        if (offset + count > file_size_) {
            return std::nullopt;
        }
        std::string bytes(count, '\0');
        stream_.clear();
        stream_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(count));
        return stream_ ? std::optional(std::move(bytes)) : std::nullopt;
    }

    mutable std::ifstream stream_;
    std::uint64_t file_size_ = 0;
    std::vector<Entry> entries_;
};

}  // namespace

std::unique_ptr<Archive> open_pak(const std::filesystem::path& path) {
    return std::make_unique<PakArchive>(path);
}

}  // namespace formats
