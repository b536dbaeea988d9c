// Standard C++, for every system but Windows.

#include "platform/replaceable_file.hpp"

#include <fstream>

namespace platform {

std::unique_ptr<std::streambuf> open_replaceable(const std::filesystem::path& path) {
    auto file = std::make_unique<std::filebuf>();
    file->pubsetbuf(nullptr, 0);
    if (file->open(path, std::ios::in | std::ios::binary) == nullptr) {
        return nullptr;
    }
    return file;
}

}  // namespace platform
