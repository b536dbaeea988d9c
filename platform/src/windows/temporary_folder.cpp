#include "platform/temporary_folder.hpp"

#include <random>

#include "win32.hpp"

namespace platform {

TemporaryFolder::TemporaryFolder(std::string_view prefix) {
    // Each user has a folder of their own for temporary files.
    const std::string start = (std::filesystem::temp_directory_path() / prefix).string();
    while (true) {
        path_ = start + std::to_string(std::random_device()());
        if (CreateDirectoryW(path_.c_str(), nullptr) != 0) {
            return;
        }
        if (const std::error_code error = last_error(); error != std::errc::file_exists) {
            throw std::system_error(error, "cannot make " + path_.string());
        }
    }
}

TemporaryFolder::~TemporaryFolder() {
    // Windows does not remove a read-only file.
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(path_, error); !error && entry != end(entry);
         entry.increment(error)) {
        SetFileAttributesW(entry->path().c_str(), FILE_ATTRIBUTE_NORMAL);
    }
    std::filesystem::remove_all(path_, error);
}

}  // namespace platform
