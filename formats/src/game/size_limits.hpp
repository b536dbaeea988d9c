#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace formats {

/// The most bytes that are read from a file, on disk or in an archive. docs/limits.md lists them for users.
struct SizeLimit {
    std::uint64_t bytes;
    std::string_view subject;

    /// The name's extension decides.
    static SizeLimit for_file(std::string_view name);

    /// "it is larger than ...".
    [[nodiscard]] std::string refusal() const;
};

}  // namespace formats
