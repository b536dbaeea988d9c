#include "outside_files.hpp"

#include <algorithm>
#include <set>

#include "decl/text.hpp"
#include "formats/files.hpp"

namespace formats {
namespace {

namespace fs = std::filesystem;

bool is_for_textures(const fs::path& file) {
    const std::string name = decl::to_lower(file.filename().string());
    return name.ends_with(".wad") || name == "palette.lmp" || name == "pak0.pak";
}

/// What the folders hold under that name, in any letter case.
std::set<fs::path> step_into(const std::set<fs::path>& folders, const fs::path& part) {
    std::set<fs::path> found;
    for (const fs::path& folder : folders) {
        if (part == "..") {
            found.insert(folder.parent_path());
            continue;
        }
        // A folder may let itself be passed through, but not listed.
        if (std::error_code ignored; fs::exists(folder / part, ignored)) {
            found.insert(identity_of(folder / part));
        }
        for (const fs::path& entry : files_in(folder)) {
            if (decl::equals_ignoring_case(entry.filename().string(), part.string())) {
                found.insert(identity_of(entry));
            }
        }
    }
    return found;
}

}  // namespace

bool may_be_outside(std::string_view name) {
    return (name.starts_with("../") || fs::path(name).has_root_directory()) && is_for_textures(name);
}

std::optional<fs::path> find_outside(const fs::path& folder, std::string_view name, std::vector<fs::path>& places) {
    const fs::path path = fs::path(name).lexically_normal();
    std::set<fs::path> folders{path.has_root_directory() ? (identity_of(folder) / path).root_path()
                                                         : identity_of(folder)};
    for (const fs::path& part : path.relative_path().parent_path()) {
        folders = step_into(folders, part);
    }
    for (const fs::path& file : step_into(folders, path.filename())) {
        if (std::error_code ignored; fs::is_regular_file(file, ignored) && is_for_textures(file)) {
            return file;
        }
    }
    places.insert(places.end(), folders.begin(), folders.end());
    return std::nullopt;
}

}  // namespace formats
