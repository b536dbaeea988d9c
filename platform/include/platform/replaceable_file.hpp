#pragma once

#include <filesystem>
#include <memory>
#include <streambuf>

namespace platform {

/// Opens a file for seeking and for reading blocks, with no buffer. Another program may replace the file meanwhile, and
/// this goes on reading the old one. Returns null, with errno set, if it cannot be opened.
///
/// It is compiled into bspc::bmap, so that a game links nothing else of this folder.
std::unique_ptr<std::streambuf> open_replaceable(const std::filesystem::path& path);

}  // namespace platform
