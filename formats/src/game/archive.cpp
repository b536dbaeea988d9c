#include "archive.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <array>
#include <utility>

#include "formats/files.hpp"
#include "size_limits.hpp"

namespace formats {
namespace {

constexpr std::uint64_t kMostEntries = 1'000'000;

/// An archive may unpack to this, and to so many times its size besides. A game's come to less than ten times theirs,
/// but one flat image may shrink a thousandfold.
constexpr std::uint64_t kFreeExpansion = std::uint64_t{1} << 30;
constexpr std::uint64_t kMostExpansion = 100;

/// Entries may share their compressed bytes, so only the sum tells.
bool expands_beyond(zip_t* zip, std::uint64_t entries, std::uint64_t room) {
    for (std::uint64_t index = 0; index < entries; ++index) {
        zip_stat_t stated;
        const std::uint64_t size = zip_stat_index(zip, index, ZIP_FL_ENC_RAW, &stated) == 0 ? stated.size : 0;
        if (size > room) {
            return true;
        }
        room -= size;
    }
    return false;
}

}  // namespace

Archive::Archive(std::filesystem::path path) : path_(std::move(path)), zip_(nullptr, zip_discard) {
    int code = 0;
    zip_.reset(zip_open(path_.string().c_str(), ZIP_RDONLY, &code));
    if (!zip_) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        const std::string reason = zip_error_strerror(&error);
        zip_error_fini(&error);
        throw FileError(path_, "cannot read this archive: " + reason);
    }
    if (size() > kMostEntries) {
        throw FileError(
            path_, fmt::format("cannot read this archive: it has {} entries; the limit is {}", size(), kMostEntries));
    }
    std::error_code no_size;
    const std::uint64_t packed = std::filesystem::file_size(path_, no_size);
    if (expands_beyond(zip_.get(), size(), kFreeExpansion + (no_size ? 0 : kMostExpansion * packed))) {
        throw FileError(path_, fmt::format("cannot read this archive: it would unpack to more than the limit of {} GiB "
                                           "and {} times its size",
                                           kFreeExpansion >> 30U, kMostExpansion));
    }
}

std::uint64_t Archive::size() const {
    return static_cast<std::uint64_t>(zip_get_num_entries(zip_.get(), 0));
}

std::string_view Archive::name(std::uint64_t index) const {
    const char* name = zip_get_name(zip_.get(), index, ZIP_FL_ENC_RAW);
    return name != nullptr ? name : "";
}

bool Archive::contains(const char* name) const {
    return zip_name_locate(zip_.get(), name, ZIP_FL_NOCASE) >= 0;
}

std::string Archive::read(std::uint64_t index) const {
    const auto failure = [&](const std::string& reason) {
        return FileError(path_.string() + '/' + std::string(name(index)), "cannot unpack this file: " + reason);
    };
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(zip_.get(), index, 0), zip_fclose);
    zip_stat_t stated;
    if (!file || zip_stat_index(zip_.get(), index, 0, &stated) != 0) {
        throw failure(zip_strerror(zip_.get()));
    }
    if (const SizeLimit limit = SizeLimit::for_file(name(index)); stated.size > limit.bytes) {
        throw failure(limit.refusal());
    }
    // The stated size is only a limit, since it may be false. The checksum is tested when the end is reached.
    std::string bytes;
    std::array<char, 1 << 16> chunk;
    while (const zip_int64_t count = zip_fread(file.get(), chunk.data(), chunk.size())) {
        if (count < 0) {
            throw failure(zip_file_strerror(file.get()));
        }
        bytes.append(chunk.data(), static_cast<std::size_t>(count));
        if (bytes.size() > stated.size) {
            throw failure("it is larger than the archive says");
        }
    }
    return bytes;
}

}  // namespace formats
