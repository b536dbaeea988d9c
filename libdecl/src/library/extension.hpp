#pragma once

#include <string_view>
#include <utility>

namespace decl {

/// The path before its extension, and the extension with its dot.
inline std::pair<std::string_view, std::string_view> split_extension(std::string_view path) {
    std::size_t dot = path.size();
    while (dot > 0 && path[dot - 1] != '.' && path[dot - 1] != '/' && path[dot - 1] != '\\') {
        --dot;
    }
    if (dot == 0 || path[dot - 1] != '.') {
        return {path, {}};
    }
    return {path.substr(0, dot - 1), path.substr(dot - 1)};
}

}  // namespace decl
