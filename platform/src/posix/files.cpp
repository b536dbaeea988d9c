#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "platform/null_stream.hpp"

namespace platform {
namespace {

namespace fs = std::filesystem;

void require(bool succeeded) {
    if (!succeeded) {
        throw std::system_error(errno, std::generic_category());
    }
}

class Descriptor {
public:
    Descriptor(const fs::path& path, int flags) : number_(open(path.c_str(), flags | O_CLOEXEC, 0600)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) {
            close(number_);
        }
    }

    /// Negative if the file could not be opened.
    [[nodiscard]] int number() const { return number_; }

private:
    int number_;
};

}  // namespace

std::FILE* open_file(const fs::path& path, Access access) {
    constexpr std::array kModes{"rb", "ab", "wbx"};
    return std::fopen(path.c_str(), kModes[static_cast<std::size_t>(access)]);
}

std::FILE* open_null_stream() {
    return fmemopen(nullptr, 1, "w+");
}

std::error_code replace_file(const fs::path& from, const fs::path& to, const fs::path& /*aside*/) {
    std::error_code error;
    fs::rename(from, to, error);
    return error;
}

void write_durably(const fs::path& path, std::string_view bytes, const fs::path& like) {
    struct stat old{};
    require(stat(like.c_str(), &old) == 0);
    const Descriptor file(path, O_WRONLY | O_CREAT | O_EXCL);
    require(file.number() >= 0);
    while (!bytes.empty()) {
        const ssize_t written = write(file.number(), bytes.data(), bytes.size());
        require(written >= 0);
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    require(fchown(file.number(), old.st_uid, old.st_gid) == 0);
    require(fchmod(file.number(), old.st_mode & ALLPERMS) == 0);
    require(fsync(file.number()) == 0);
}

void flush_folder(const fs::path& folder) {
    if (const Descriptor opened(folder, O_RDONLY | O_DIRECTORY); opened.number() >= 0) {
        fsync(opened.number());
    }
}

bool is_writable(const fs::path& path) {
    // The system lets root write to anything.
    struct stat status{};
    return stat(path.c_str(), &status) == 0 && (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) != 0 &&
           access(path.c_str(), W_OK) == 0;
}

std::uintmax_t count_hard_links(const fs::path& path) {
    return fs::hard_link_count(path);
}

fs::path real_path(const fs::path& path, std::error_code& error) {
    return fs::canonical(path, error);
}

bool is_link(const fs::path& path) {
    std::error_code ignored;
    return fs::is_symlink(path, ignored);
}

bool is_link(const fs::directory_entry& entry) {
    std::error_code ignored;
    return entry.is_symlink(ignored);
}

bool is_stream(const fs::path& path) {
    const fs::path folder = path.lexically_normal().parent_path();
    std::error_code ignored;
    return fs::is_other(fs::symlink_status(path, ignored)) ||
           ((folder == "/dev" || folder == "/dev/fd" || folder == "/proc/self/fd") && is_link(path));
}

std::array<std::int64_t, 4> stamp_of(const fs::path& path) {
    // A copy that keeps the old time and size still changes the inode, or the time of its status.
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
        return {};
    }
    return {status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_size, static_cast<std::int64_t>(status.st_ino)};
}

fs::file_time_type write_time(const fs::path& path) {
    std::error_code ignored;
    return fs::last_write_time(path, ignored);
}

void set_write_time(const fs::path& path, fs::file_time_type time) {
    std::error_code ignored;
    fs::last_write_time(path, time, ignored);
}

}  // namespace platform
