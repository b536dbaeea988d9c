#include "archive.hpp"

#include <fmt/core.h>

#include "decl/text.hpp"
#include "formats/files.hpp"

namespace formats {

std::optional<std::uint64_t> Archive::find(std::string_view wanted) const {
    for (std::uint64_t index = 0; index < size(); ++index) {
        if (decl::equals_ignoring_case(name(index), wanted)) {
            return index;
        }
    }
    return std::nullopt;
}

void Archive::refuse(const std::string& reason) const {
    throw FileError(path_, "cannot read this archive: " + reason);
}

void Archive::refuse_entry(std::uint64_t index, const std::string& reason) const {
    throw FileError(path_.string() + '/' + std::string(name(index)), "cannot unpack this file: " + reason);
}

void Archive::check_entry_count(std::uint64_t entries) const {
    if (entries > kMostArchiveEntries) {
        refuse(fmt::format("it has {} entries; the limit is {}", entries, kMostArchiveEntries));
    }
}

void Archive::check_unpacked_size(std::uint64_t bytes) const {
    // An archive may unpack to this, and to so many times its size besides. A game's come to less than ten times
    // theirs, but one flat image may shrink a thousandfold.
    constexpr std::uint64_t kFreeExpansion = std::uint64_t{1} << 30;
    constexpr std::uint64_t kMostExpansion = 100;
    std::error_code no_size;
    const std::uint64_t packed = std::filesystem::file_size(path_, no_size);
    if (bytes > kFreeExpansion + (no_size ? 0 : kMostExpansion * packed)) {
        refuse(fmt::format("it would unpack to more than the limit of {} GiB and {} times its size",
                           kFreeExpansion >> 30U, kMostExpansion));
    }
}

bool is_pak(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) && read_head(path, 4) == "PACK";
}

std::unique_ptr<Archive> open_archive(const std::filesystem::path& path) {
    return is_pak(path) ? open_pak(path) : open_zip(path);
}

}  // namespace formats
