#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <random>
#include <system_error>
#include <utility>

#include "formats/files.hpp"

namespace formats {
namespace {

namespace fs = std::filesystem;

/// Less the umask.
constexpr mode_t kAnyoneMayWrite = 0666;
constexpr int kForWriting = O_WRONLY | O_CLOEXEC;

/// The only name by which a file that has none can be given one, without privileges.
constexpr const char* kOpenFiles = "/proc/self/fd";

/// -1 where the system cannot do it.
int open_unnamed([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
    if (access(kOpenFiles, X_OK) == 0) {
        return open((folder / ".").c_str(), kForWriting | O_TMPFILE, kAnyoneMayWrite);
    }
#endif
    return -1;
}

/// Puts off the signals that reach this thread, for as long as it lasts.
class HoldSignals {
public:
    HoldSignals() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &before_);
    }
    HoldSignals(const HoldSignals&) = delete;
    HoldSignals& operator=(const HoldSignals&) = delete;
    ~HoldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

fs::path temporary_beside(const fs::path& path) {
    return path.parent_path() / fmt::format(".bspc-{:08x}.tmp", std::random_device()());
}

}  // namespace

PendingFile::PendingFile(fs::path path, std::string_view bytes) : path_(std::move(path)) {
    std::error_code absent;
    const fs::file_status old = fs::status(path_, absent);
    // Renaming would replace a device or a pipe, such as /dev/null, rather than write to it. A folder fails here.
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        descriptor_ = open(path_.c_str(), kForWriting);
        write(bytes);
        return;
    }
    target_ = fs::canonical(path_, absent);
    target_ = target_.empty() ? path_ : target_;
    if (const fs::path folder = target_.parent_path(); !folder.empty() && !fs::is_directory(folder, absent)) {
        std::error_code error;
        fs::create_directories(folder, error);
        errno = error.value();
        expect(!error);
    }
    descriptor_ = open_unnamed(target_.parent_path());
    if (descriptor_ < 0) {
        fs::path name = temporary_beside(target_);
        descriptor_ = open(name.c_str(), kForWriting | O_CREAT | O_EXCL, kAnyoneMayWrite);
        expect(descriptor_ >= 0);
        temporary_ = std::move(name);
    }
    if (fs::is_regular_file(old)) {
        fchmod(descriptor_, static_cast<mode_t>(old.permissions() & fs::perms::all));
    }
    write(bytes);
    // A network share may not say that it is full until now.
    expect(temporary_.empty() || close(std::exchange(descriptor_, -1)) == 0);
}

PendingFile::~PendingFile() {
    discard();
}

void PendingFile::commit() {
    if (target_.empty()) {
        return;
    }
    const HoldSignals held;
    if (temporary_.empty()) {
        const std::string open_file = fmt::format("{}/{}", kOpenFiles, descriptor_);
        const auto link_as = [&](const fs::path& name) {
            return linkat(AT_FDCWD, open_file.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
        };
        // A link cannot replace a file. Where there is one, the new file has a name of its own for a moment.
        if (!link_as(target_)) {
            fs::path name = temporary_beside(target_);
            expect(link_as(name));
            temporary_ = std::move(name);
        }
    }
    expect(temporary_.empty() || std::rename(temporary_.c_str(), target_.c_str()) == 0);
    temporary_.clear();
    target_.clear();
}

void PendingFile::write(std::string_view bytes) {
    expect(descriptor_ >= 0);
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        expect(count >= 0 || errno == EINTR);
        bytes.remove_prefix(count > 0 ? static_cast<std::size_t>(count) : 0);
    }
}

void PendingFile::discard() {
    if (descriptor_ >= 0) {
        close(std::exchange(descriptor_, -1));
    }
    if (!temporary_.empty()) {
        unlink(temporary_.c_str());
        temporary_.clear();
    }
}

void PendingFile::expect(bool has_worked) {
    if (!has_worked) {
        const std::string reason = std::generic_category().message(errno);
        discard();
        throw FileError(path_, "cannot write this file: " + reason);
    }
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
    PendingFile(path, bytes).commit();
}

}  // namespace formats
