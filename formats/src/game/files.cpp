#include "formats/files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include "decl/source.hpp"

namespace formats {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::error_code write_bytes(const fs::path& path, const char* mode, std::string_view bytes) {
    File file(std::fopen(path.string().c_str(), mode));
    const bool written =
        file && (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size());
    return written && std::fclose(file.release()) == 0 ? std::error_code() : last_error();
}

std::error_code replace(const fs::path& path, std::string_view bytes) {
    std::error_code ignored;
    std::error_code error;
    if (path.has_parent_path() && !fs::is_directory(path.parent_path(), ignored)) {
        fs::create_directories(path.parent_path(), error);
    }
    if (error) {
        return error;
    }
    const fs::path temporary = path.parent_path() / fmt::format(".bspc-{:08x}.tmp", std::random_device()());
    error = write_bytes(temporary, "wbx", bytes);
    if (const fs::file_status old = fs::status(path, ignored); !error && fs::is_regular_file(old)) {
        fs::permissions(temporary, old.permissions(), ignored);
    }
    if (!error) {
        fs::rename(temporary, path, error);
    }
    if (error) {
        fs::remove(temporary, ignored);
    }
    return error;
}

}  // namespace

FileError::FileError(fs::path path, const std::string& reason) : std::runtime_error(reason), path_(std::move(path)) {}

std::string read_file(const fs::path& path) {
    const File file(std::fopen(path.string().c_str(), "rb"));
    if (!file) {
        throw FileError(path, "cannot read this file: " + last_error().message());
    }
    // A pipe has no size, and a file may grow, so read until a read falls short.
    constexpr std::size_t kFirstGuess = 1 << 16;
    std::error_code no_size;
    const std::uintmax_t size = fs::file_size(path, no_size);
    std::size_t expected = no_size ? kFirstGuess : size;
    std::string bytes;
    for (std::size_t used = 0; expected <= decl::Source::kMaxBytes; expected = 2 * used) {
        bytes.resize(expected + 1);
        used += std::fread(&bytes[used], 1, bytes.size() - used, file.get());
        if (std::ferror(file.get()) != 0) {
            throw FileError(path, "cannot read this file: " + last_error().message());
        }
        if (used < bytes.size()) {
            bytes.resize(used);
            return bytes;
        }
    }
    throw FileError(path, "cannot read this file: it is larger than 2 GiB");
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
    std::error_code absent;
    const fs::path resolved = fs::canonical(path, absent);
    // Renaming would replace a device or a pipe, such as /dev/null, rather than write to it.
    const std::error_code error = fs::is_other(fs::status(path, absent))
                                      ? write_bytes(path, "wb", bytes)
                                      : replace(resolved.empty() ? path : resolved, bytes);
    if (error) {
        throw FileError(path, "cannot write this file: " + error.message());
    }
}

}  // namespace formats
