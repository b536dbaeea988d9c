#include "lsp/protocol/uri.hpp"

#include <array>
#include <cctype>
#include <charconv>

#include "decl/text.hpp"

namespace bspc::lsp {

std::optional<std::filesystem::path> path_of_uri(std::string_view uri) {
    constexpr std::array<std::string_view, 3> kStarts{"file://localhost/", "file:///", "file:/"};
    const auto* start = kStarts.begin();
    while (start != kStarts.end() && !decl::starts_with_ignoring_case(uri, *start)) {
        ++start;
    }
    if (start == kStarts.end() || uri.substr(start->size()).starts_with('/')) {
        return std::nullopt;
    }
    std::string path = "/";
    for (std::size_t i = start->size(); i < uri.size(); ++i) {
        unsigned char byte = 0;
        const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                               std::from_chars(&uri[i + 1], &uri[i + 2] + 1, byte, 16).ptr == &uri[i + 2] + 1;
        path += is_escape ? static_cast<char>(byte) : uri[i];
        i += is_escape ? 2 : 0;
    }
    // `file:///c%3A/game` is C:/game. Editors differ in the case of the letter.
    if (path.size() > 2 && std::filesystem::path(path.substr(1)).has_root_name() && path[2] == ':') {
        path.replace(0, 2, 1, static_cast<char>(std::toupper(static_cast<unsigned char>(path[1]))));
    }
    return path.find('\0') == std::string::npos ? std::optional<std::filesystem::path>(path) : std::nullopt;
}

std::string uri_of_path(const std::filesystem::path& path) {
    constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyz0123456789-._~/";
    constexpr std::string_view kHexDigits = "0123456789ABCDEF";
    std::string uri = "file://";
    const std::string drive = path.root_name().string();
    uri += drive.empty() ? "" : '/' + drive;
    for (const char c : path.generic_string().substr(drive.size())) {
        const auto byte = static_cast<unsigned char>(c);
        if (kPlain.find(decl::to_lower(c)) != std::string_view::npos) {
            uri += c;
        } else {
            uri.append({'%', kHexDigits[byte / 16], kHexDigits[byte % 16]});
        }
    }
    return uri;
}

}  // namespace bspc::lsp
