#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace bspc::lsp {

/// The absolute path that a `file:` URI names on this computer. Returns nothing for any other URI.
std::optional<std::filesystem::path> path_of_uri(std::string_view uri);

/// The path must be absolute.
std::string uri_of_path(const std::filesystem::path& path);

}  // namespace bspc::lsp
