
#include <algorithm>

#include "formats/files.hpp"
#include "platform/files.hpp"

namespace formats {

namespace fs = std::filesystem;

fs::path as_spelt(const fs::path& path) {
    return (fs::absolute(path.empty() ? "." : path) / "").lexically_normal().parent_path();
}

fs::path identity_of(const fs::path& path) {
    std::error_code error;
    fs::path resolved = platform::real_path(path, error);
    if (error) {
        // A file in an archive, or one that is yet to be written. A `..` counts only after the links before it.
        const fs::path whole = fs::absolute(path.empty() ? "." : path, error);
        resolved = whole.has_relative_path() ? identity_of(whole.parent_path()) / whole.filename() : whole;
        resolved = (resolved / "").lexically_normal().parent_path();
    }
    return resolved;
}

bool is_inside(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

bool is_hidden(const fs::path& name) {
    return std::ranges::any_of(name,
                               [](const fs::path& part) { return part != "." && part.string().starts_with('.'); });
}

bool leads_out_of(const fs::path& link, std::span<const fs::path> folders) {
    const fs::path target = identity_of(link);
    return std::ranges::none_of(folders, [&](const fs::path& folder) {
        const fs::path root = identity_of(folder);
        return is_inside(target, root) && !is_hidden(target.lexically_relative(root));
    });
}

std::set<fs::path> files_in(const fs::path& folder) {
    std::set<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error); !error && entry != end(entry);
         entry.increment(error)) {
        files.insert(folder / entry->path().filename());
    }
    return files;
}

FileStamp stamp_of(const fs::path& path) {
    return platform::stamp_of(path);
}

}  // namespace formats
