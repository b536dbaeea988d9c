#include "formats/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <utility>

#include "platform/files.hpp"
#include "size_limits.hpp"

namespace formats {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

std::string last_error() {
    return std::generic_category().message(errno != 0 ? errno : EIO);
}

}  // namespace

FileError::FileError(fs::path path, const std::string& reason) : std::runtime_error(reason), path_(std::move(path)) {}

std::string read_file(const fs::path& path) {
    const std::unique_ptr<std::FILE, CloseFile> file(platform::open_file(path, platform::Access::read));
    if (!file) {
        throw FileError(path, "cannot read this file: " + last_error());
    }
    const SizeLimit limit = SizeLimit::for_file(path.filename().string());
    // A pipe has no size, and a file may grow, so read until a read falls short.
    constexpr std::uint64_t kFirstGuess = 1 << 16;
    std::error_code no_size;
    const std::uintmax_t size = fs::file_size(path, no_size);
    std::uint64_t expected = no_size ? kFirstGuess : size;
    std::string bytes;
    for (std::uint64_t used = 0; std::max(used, expected) <= limit.bytes; expected = std::min(2 * used, limit.bytes)) {
        bytes.resize(expected + 1);
        used += std::fread(&bytes[used], 1, bytes.size() - used, file.get());
        if (std::ferror(file.get()) != 0) {
            throw FileError(path, "cannot read this file: " + last_error());
        }
        if (used < bytes.size()) {
            bytes.resize(used);
            return bytes;
        }
    }
    throw FileError(path, "cannot read this file: " + limit.refusal());
}

std::string read_head(const fs::path& path, std::size_t count) {
    const std::unique_ptr<std::FILE, CloseFile> file(platform::open_file(path, platform::Access::read));
    std::string bytes(count, '\0');
    bytes.resize(file ? std::fread(bytes.data(), 1, count, file.get()) : 0);
    return bytes;
}

}  // namespace formats
