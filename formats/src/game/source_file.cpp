#include "formats/source_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "temporary_name.hpp"

namespace formats {
namespace {

void require_of_system(bool succeeded) {
    if (!succeeded) {
        throw std::system_error(errno, std::generic_category());
    }
}

class Descriptor {
public:
    Descriptor(const std::filesystem::path& path, int flags) : number_(open(path.c_str(), flags | O_CLOEXEC, 0600)) {
        require_of_system(number_ >= 0);
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(number_); }

    [[nodiscard]] int number() const { return number_; }

private:
    int number_;
};

/// Returns once the bytes are on the disk.
void write_durably(const Descriptor& file, std::string_view bytes, const struct stat& like) {
    while (!bytes.empty()) {
        const ssize_t written = write(file.number(), bytes.data(), bytes.size());
        require_of_system(written >= 0);
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    require_of_system(fchown(file.number(), like.st_uid, like.st_gid) == 0);
    require_of_system(fchmod(file.number(), like.st_mode & ALLPERMS) == 0);
    require_of_system(fsync(file.number()) == 0);
}

}  // namespace

void replace_source_file(const std::filesystem::path& path, std::string_view bytes, const FileStamp& as_read) {
    const std::filesystem::path target = identity_of(path);
    const std::filesystem::path temporary = temporary_name_for(target);
    const auto refusal = [&](const std::string& reason) {
        std::error_code ignored;
        std::filesystem::remove(temporary, ignored);
        return FileError(path, "cannot change this file: " + reason);
    };
    try {
        struct stat old{};
        require_of_system(stat(target.c_str(), &old) == 0);
        if ((old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || access(target.c_str(), W_OK) != 0) {
            throw refusal("it is read-only");
        }
        if (old.st_nlink > 1) {
            throw refusal("it has other hard links, which would keep the old text");
        }
        const Descriptor folder(target.parent_path(), O_RDONLY | O_DIRECTORY);
        write_durably(Descriptor(temporary, O_WRONLY | O_CREAT | O_EXCL), bytes, old);
        // As late as can be, since the disk may have taken a while.
        if (stamp_of(target) != as_read) {
            throw refusal("it has changed since it was checked");
        }
        std::filesystem::rename(temporary, target);
        // This only hastens the new name to the disk. Until then, the old one leads to the old text.
        fsync(folder.number());
    } catch (const std::system_error& error) {
        throw refusal(error.code().message());
    }
}

}  // namespace formats
