// While a std::filebuf has a file open, Windows lets nobody replace it.

#include "platform/replaceable_file.hpp"

#include <algorithm>
#include <cerrno>

#include "win32.hpp"

namespace platform {
namespace {

class ReplaceableFile : public std::streambuf {
public:
    explicit ReplaceableFile(HANDLE file) : file_(file) {}

protected:
    pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode /*mode*/) override {
        LARGE_INTEGER place{};
        place.QuadPart = offset;
        const DWORD method = from == std::ios::beg ? FILE_BEGIN : (from == std::ios::end ? FILE_END : FILE_CURRENT);
        return SetFilePointerEx(file_.get(), place, &place, method) != 0 ? place.QuadPart : -1;
    }

    pos_type seekpos(pos_type place, std::ios::openmode mode) override { return seekoff(place, std::ios::beg, mode); }

    std::streamsize xsgetn(char* bytes, std::streamsize count) override {
        std::streamsize done = 0;
        for (DWORD got = 1; done < count && got != 0; done += got) {
            const auto wanted = static_cast<DWORD>(std::min<std::streamsize>(count - done, 1 << 30));
            if (ReadFile(file_.get(), bytes + done, wanted, &got, nullptr) == 0) {
                break;
            }
        }
        return done;
    }

private:
    Handle file_;
};

}  // namespace

std::unique_ptr<std::streambuf> open_replaceable(const std::filesystem::path& path) {
    Handle file(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (!file) {
        errno = last_error() == std::errc::no_such_file_or_directory ? ENOENT : EACCES;
        return nullptr;
    }
    return std::make_unique<ReplaceableFile>(file.release());
}

}  // namespace platform
