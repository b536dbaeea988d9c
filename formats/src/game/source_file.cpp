#include "formats/source_file.hpp"

#include <system_error>

#include "platform/files.hpp"
#include "temporary_name.hpp"

namespace formats {

void replace_source_file(const std::filesystem::path& path, std::string_view bytes, const FileStamp& as_read) {
    const std::filesystem::path target = identity_of(path);
    const std::filesystem::path temporary = temporary_name_for(target);
    const auto refusal = [&](const std::string& reason) {
        std::error_code ignored;
        std::filesystem::remove(temporary, ignored);
        return FileError(path, "cannot change this file: " + reason);
    };
    try {
        if (platform::count_hard_links(target) > 1) {
            throw refusal("it has other hard links, which would keep the old text");
        }
        if (!platform::is_writable(target)) {
            throw refusal("it is read-only");
        }
        platform::write_durably(temporary, bytes, target);
        // As late as can be, since the disk may have taken a while.
        if (stamp_of(target) != as_read) {
            throw refusal("it has changed since it was checked");
        }
        if (const std::error_code error = platform::replace_file(temporary, target, {})) {
            throw refusal(error.message());
        }
        // This only hastens the new name to the disk. Until then, the old one leads to the old text.
        platform::flush_folder(target.parent_path());
    } catch (const std::system_error& error) {
        throw refusal(error.code().message());
    }
}

}  // namespace formats
