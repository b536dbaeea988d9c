#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "decl/library.hpp"

namespace fuzz {

/// One input may hold several files. A line such as `//// a.mtr` starts each.
inline std::vector<decl::Source> parts_of(std::string_view input) {
    constexpr std::string_view kMark = "//// ";
    std::vector<decl::Source> parts;
    do {
        std::string_view name = "a.mtr";
        if (const std::size_t end = input.find('\n'); input.starts_with(kMark) && end != std::string_view::npos) {
            name = input.substr(kMark.size(), end - kMark.size());
            input.remove_prefix(end + 1);
        }
        const std::string_view text = input.substr(0, input.find(kMark, 1));
        parts.emplace_back(std::string(name), std::string(text));
        input.remove_prefix(text.size());
    } while (!input.empty());
    return parts;
}

/// Adds those that are declaration files.
inline std::vector<decl::FileId> add_parts(decl::Library& library, const std::vector<decl::Source>& parts) {
    std::vector<decl::FileId> files;
    for (const decl::Source& part : parts) {
        if (const decl::DeclFolder* folder = decl::folder_for_file(part.name())) {
            files.push_back(library.add(part, folder->default_type));
        }
    }
    return files;
}

}  // namespace fuzz
