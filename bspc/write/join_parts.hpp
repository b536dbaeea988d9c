#pragma once

#include <span>
#include <string>

#include "base/lists.hpp"

namespace bspc {

/// The text of a file whose parts were written in parallel.
inline std::string join_parts(std::string header, std::span<const std::string> parts) {
    header.reserve(sum_of(parts, header.size(), [](const std::string& part) { return part.size(); }));
    for (const std::string& part : parts) {
        header += part;
    }
    return header;
}

}  // namespace bspc
