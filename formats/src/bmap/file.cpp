#include <cerrno>
#include <istream>
#include <mutex>
#include <system_error>

#include "bmap/levels.hpp"
#include "formats/bmap_file.hpp"
#include "platform/replaceable_file.hpp"

namespace bmap {

struct File::State {
    std::error_code error;
    std::uint64_t size = 0;
    std::uint64_t texels_offset = 0;
    std::mutex mutex;
    std::unique_ptr<std::streambuf> file;
    std::istream stream{nullptr};

    /// The part of the file from there on.
    Input from(std::uint64_t start) {
        return {size - start, [this, start](std::uint64_t offset, std::uint64_t count) {
                    std::string bytes(size_in_memory(count), '\0');
                    const std::scoped_lock lock(mutex);
                    stream.clear();
                    if (!stream.seekg(static_cast<std::streamoff>(start + offset))
                             .read(bytes.data(), static_cast<std::streamsize>(count))) {
                        throw Damaged("it cannot be read");
                    }
                    return bytes;
                }};
    }
};

File::File(const std::filesystem::path& path) : state_(std::make_unique<State>()) {
    // This refuses a folder or a pipe. The size itself must be that of the file that is opened, which may be another.
    if (std::filesystem::file_size(path, state_->error) == static_cast<std::uintmax_t>(-1)) {
        return;
    }
    errno = 0;
    state_->file = platform::open_replaceable(path);
    state_->stream.rdbuf(state_->file.get());
    if (const std::streamoff size = state_->stream.seekg(0, std::ios::end).tellg(); size >= 0) {
        state_->size = static_cast<std::uint64_t>(size);
    } else {
        state_->error = {errno != 0 ? errno : EIO, std::generic_category()};
    }
}

File::~File() = default;

ReadResult File::read_map() {
    if (state_->error) {
        return {.error = "it cannot be read: " + state_->error.message()};
    }
    return read(state_->from(0), Streamed::skip, state_->texels_offset);
}

LevelResult File::read_level(const Map& map, std::uint32_t texture, std::uint32_t level) const {
    return bmap::read_level(map, texture, level, state_->from(state_->texels_offset));
}

}  // namespace bmap
