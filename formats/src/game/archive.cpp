#include "archive.hpp"

#include <zip.h>

#include <array>
#include <utility>

#include "decl/source.hpp"
#include "formats/files.hpp"

namespace formats {

Archive::Archive(std::filesystem::path path) : path_(std::move(path)), zip_(nullptr, zip_discard) {
    int code = 0;
    zip_.reset(zip_open(path_.string().c_str(), ZIP_RDONLY, &code));
    if (!zip_) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        const std::string reason = zip_error_strerror(&error);
        zip_error_fini(&error);
        throw FileError(path_, "cannot read this archive: " + reason);
    }
}

std::uint64_t Archive::size() const {
    return static_cast<std::uint64_t>(zip_get_num_entries(zip_.get(), 0));
}

std::string_view Archive::name(std::uint64_t index) const {
    const char* name = zip_get_name(zip_.get(), index, ZIP_FL_ENC_RAW);
    return name != nullptr ? name : "";
}

bool Archive::contains(const char* name) const {
    return zip_name_locate(zip_.get(), name, ZIP_FL_NOCASE) >= 0;
}

std::string Archive::read(std::uint64_t index) const {
    const auto failure = [&](const std::string& reason) {
        return FileError(path_.string() + '/' + std::string(name(index)), "cannot unpack this file: " + reason);
    };
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(zip_.get(), index, 0), zip_fclose);
    zip_stat_t stated;
    if (!file || zip_stat_index(zip_.get(), index, 0, &stated) != 0) {
        throw failure(zip_strerror(zip_.get()));
    }
    if (stated.size > decl::Source::kMaxBytes) {
        throw failure("it is larger than 2 GiB");
    }
    // The stated size is only a limit, since it may be false. The checksum is tested when the end is reached.
    std::string bytes;
    std::array<char, 1 << 16> chunk;
    while (const zip_int64_t count = zip_fread(file.get(), chunk.data(), chunk.size())) {
        if (count < 0) {
            throw failure(zip_file_strerror(file.get()));
        }
        bytes.append(chunk.data(), static_cast<std::size_t>(count));
        if (bytes.size() > stated.size) {
            throw failure("it is larger than the archive says");
        }
    }
    return bytes;
}

}  // namespace formats
