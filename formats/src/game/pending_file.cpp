#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <utility>

#include "formats/files.hpp"
#include "platform/files.hpp"
#include "temporary_name.hpp"

namespace formats {
namespace {

namespace fs = std::filesystem;

// A temporary file is `.NAME.bspc-01234567.tmp`.
constexpr std::string_view kMark = ".bspc-";
constexpr std::string_view kTemporaryEnding = ".tmp";
constexpr std::size_t kRandomDigits = 8;
/// Leaves room for the rest within the 255 bytes that file systems allow.
constexpr std::size_t kLongestQuotedName = 200;

FileError write_failure(const fs::path& path, std::error_code error) {
    return {path, "cannot write this file: " + error.message()};
}

std::error_code write_bytes(const fs::path& path, platform::Access access, std::string_view bytes) {
    std::FILE* file = platform::open_file(path, access);
    if (file == nullptr) {
        return {errno, std::generic_category()};
    }
    const int error = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file) == 1 ? 0 : errno;
    // A full disk may not show until now.
    return {std::fclose(file) == 0 ? error : errno, std::generic_category()};
}

}  // namespace

fs::path temporary_name_for(const fs::path& path) {
    // Opening the device takes longer than writing a small file.
    thread_local std::random_device random;
    return path.parent_path() / fmt::format(".{}{}{:0{}x}{}", path.filename().string().substr(0, kLongestQuotedName),
                                            kMark, random(), kRandomDigits, kTemporaryEnding);
}

bool is_stream(const fs::path& path) {
    return platform::is_stream(path);
}

PendingFile::PendingFile(fs::path path, std::string_view bytes) : path_(std::move(path)) {
    std::error_code error;
    const fs::file_status old = fs::symlink_status(path_, error);
    // A folder fails here, before any other output has been replaced.
    if (is_stream(path_) || fs::is_directory(old)) {
        if (const std::error_code failure = write_bytes(path_, platform::Access::append, bytes)) {
            throw write_failure(path_, failure);
        }
        return;
    }
    fs::create_directories(path_.has_parent_path() ? path_.parent_path() : ".", error);
    temporary_ = temporary_name_for(path_);
    error = error ? error : write_bytes(temporary_, platform::Access::create_new, bytes);
    std::error_code ignored;
    if (error) {
        fs::remove(temporary_, ignored);
        throw write_failure(path_, error);
    }
    if (fs::is_regular_file(old)) {
        fs::permissions(temporary_, old.permissions() & fs::perms::all, ignored);
    }
}

PendingFile::~PendingFile() {
    if (std::error_code ignored; !temporary_.empty()) {
        fs::remove(temporary_, ignored);
    }
}

void PendingFile::commit() {
    std::error_code error;
    if (!temporary_.empty()) {
        error = platform::replace_file(temporary_, path_, temporary_name_for(path_));
    }
    if (error) {
        throw write_failure(path_, error);
    }
    temporary_.clear();
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
    PendingFile(path, bytes).commit();
}

std::optional<fs::path> output_of_temporary(const fs::path& path) {
    const std::string name = path.filename().string();
    const std::size_t mark = name.rfind(kMark);
    if (!name.starts_with('.') || !name.ends_with(kTemporaryEnding) || mark == std::string::npos || mark == 0 ||
        name.size() - mark != kMark.size() + kRandomDigits + kTemporaryEnding.size()) {
        return std::nullopt;
    }
    return path.parent_path() / name.substr(1, mark - 1);
}

void remove_temporaries_of(const fs::path& output) {
    const std::string name = output.filename().string().substr(0, kLongestQuotedName);
    for (const fs::path& file : files_in(output.parent_path())) {
        if (std::error_code ignored; output_of_temporary(file).value_or("").filename() == name) {
            fs::remove(file, ignored);
        }
    }
}

}  // namespace formats
