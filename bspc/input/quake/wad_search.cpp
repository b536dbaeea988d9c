#include "input/quake/wad_search.hpp"

#include <algorithm>
#include <sstream>

#include "decl/text.hpp"
#include "formats/files.hpp"
#include "formats/wad.hpp"

namespace bspc {
namespace {

constexpr std::string_view kPaletteFile = "gfx/palette.lmp";

std::string joined_path(const std::string& folder, std::string_view rest) {
    return std::filesystem::path(folder + std::string(rest)).lexically_normal().generic_string();
}

std::string folder_in(std::string_view path) {
    return std::string(path.substr(0, path.rfind('/') + 1));
}

/// Its last part, its last two parts and so on, the longest first. None has a drive or a `..`.
std::vector<std::string> tails_of(const std::string& path) {
    constexpr std::size_t kMostParts = 4;
    std::vector<std::string> tails;
    std::filesystem::path tail;
    for (std::filesystem::path rest = path; rest.has_filename() && tails.size() < kMostParts;
         rest = rest.parent_path()) {
        if (rest.filename() == ".." || rest.filename().string().ends_with(':')) {
            break;
        }
        tail = tail.empty() ? rest.filename() : rest.filename() / tail;
        tails.insert(tails.begin(), tail.generic_string());
    }
    return tails;
}

std::string read_palette(const formats::GameFile* file, const formats::GameFiles& files) {
    if (file == nullptr) {
        return "";
    }
    if (!decl::to_lower(file->name).ends_with(".pak")) {
        std::string bytes = files.read(*file);
        if (bytes.size() != formats::kPaletteBytes) {
            throw formats::FileError(file->location,
                                     "a palette has 768 bytes, and this file has " + std::to_string(bytes.size()));
        }
        return bytes;
    }
    if (!formats::is_archive(file->location)) {
        return "";
    }
    decl::Diagnostics of_other_files;
    const formats::GameFiles pak({&file->location, 1}, of_other_files);
    return read_palette(pak.find(kPaletteFile), pak);
}

}  // namespace

std::vector<std::string> wad_paths(std::string_view value) {
    std::string text(value);
    std::ranges::replace(text, '\\', '/');
    std::erase(text, '"');
    std::vector<std::string> paths;
    std::istringstream list(text);
    for (std::string each; std::getline(list, each, ';');) {
        const std::filesystem::path path = std::filesystem::path(decl::trimmed(each)).lexically_normal();
        if (path.has_filename()) {
            // Half-Life's compilers add the extension.
            paths.push_back(path.generic_string() + (path.has_extension() ? "" : ".wad"));
        }
    }
    return paths;
}

std::string folder_of_map(const formats::Map& map, std::string_view map_name, const formats::GameFiles& files) {
    // A map that lies outside its game has only its file's name.
    const std::filesystem::path on_disk = map.source.name();
    if (std::error_code ignored;
        !map_name.empty() && folder_in(map_name).empty() && std::filesystem::is_regular_file(on_disk, ignored)) {
        return folder_in(files.name_for(on_disk));
    }
    return folder_in(map_name);
}

const formats::GameFile* find_wad(const std::string& path, const std::string& map_folder,
                                  const formats::GameFiles& files) {
    std::vector<std::string> names;
    if (std::filesystem::path(path).has_root_directory()) {
        names = {path};
    } else if (path.find(':') == std::string::npos) {
        // TrenchBroom's game folder is the one that holds id1.
        names = {joined_path(map_folder, path), path, joined_path("../", path)};
    }
    const std::vector<std::string> tails = tails_of(path);
    for (const std::string& folder : {std::string(), map_folder}) {
        for (const std::string& tail : tails) {
            names.push_back(joined_path(folder, tail));
        }
    }
    if (!tails.empty()) {
        for (const std::string& folder : {std::string("wads/"), std::string("gfx/"), map_folder + "wads/"}) {
            names.push_back(joined_path(folder, tails.back()));
        }
        // A mod lies beside valve or id1.
        for (const std::string& tail : tails) {
            names.push_back(joined_path("../", tail));
        }
    }
    for (const std::string& name : names) {
        if (const formats::GameFile* file = files.find(name)) {
            return file;
        }
    }
    return nullptr;
}

std::string find_palette(std::span<const formats::GameFile* const> wads, std::string_view in_wads,
                         const formats::GameFiles& files) {
    if (std::string own = read_palette(files.find(kPaletteFile), files); !own.empty() || !in_wads.empty()) {
        return own.empty() ? std::string(in_wads) : own;
    }
    std::vector<std::string> folders{"", "../"};
    for (const formats::GameFile* wad : wads) {
        folders.insert(folders.end(), {folder_in(wad->name), folder_in(wad->name) + "../"});
    }
    for (const std::string& folder : folders) {
        for (const char* name : {"palette.lmp", "gfx/palette.lmp", "pak0.pak", "id1/gfx/palette.lmp", "id1/pak0.pak"}) {
            if (std::string palette = read_palette(files.find(joined_path(folder, name)), files); !palette.empty()) {
                return palette;
            }
        }
    }
    return "";
}

}  // namespace bspc
