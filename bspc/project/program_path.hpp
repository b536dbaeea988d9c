#pragma once

#include <filesystem>

namespace bspc {

/// The file of the running program, with no links in its path.
inline std::filesystem::path program_path() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

}  // namespace bspc
