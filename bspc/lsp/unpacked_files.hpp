#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "formats/game_files.hpp"
#include "platform/temporary_folder.hpp"

namespace bspc::lsp {

/// Read-only copies of files in archives, so that any editor can show them. They lie in a private temporary folder,
/// which is removed with this object.
class UnpackedFiles {
public:
    struct Origin {
        std::filesystem::path game_folder;
        std::filesystem::path location;  ///< As GameFile::location.
    };

    /// The path of a copy of these bytes. Throws FileError or std::system_error.
    std::filesystem::path copy_of(const Origin& origin, std::string_view bytes);

    /// Returns null if the path is not that of a copy.
    [[nodiscard]] const Origin* origin_of(const std::filesystem::path& path) const;

private:
    std::optional<platform::TemporaryFolder> folder_;
    std::map<std::filesystem::path, Origin> origins_;
};

}  // namespace bspc::lsp
