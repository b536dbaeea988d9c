#include "lsp/unpacked_files.hpp"

#include <fmt/core.h>

#include "formats/files.hpp"

namespace bspc::lsp {

std::filesystem::path UnpackedFiles::copy_of(const Origin& origin, std::string_view bytes) {
    namespace fs = std::filesystem;
    const fs::path folder = formats::identity_of((folder_ ? *folder_ : folder_.emplace("bspc-lsp-")).path());
    // The copy keeps the name of its folder, by which editors tell a .def or a .shader from those of other programs.
    const std::size_t hash =
        fs::hash_value(origin.game_folder / origin.location.relative_path()) ^ std::hash<std::string_view>{}(bytes);
    fs::path copy =
        folder / fmt::format("{:016x}", hash) / origin.location.parent_path().filename() / origin.location.filename();
    if (!origins_.contains(copy)) {
        formats::write_file_atomically(copy, bytes);
        fs::permissions(copy, fs::perms::owner_read);
        origins_.emplace(copy, origin);
    }
    return copy;
}

const UnpackedFiles::Origin* UnpackedFiles::origin_of(const std::filesystem::path& path) const {
    const auto found = origins_.find(path);
    return found == origins_.end() ? nullptr : &found->second;
}

}  // namespace bspc::lsp
