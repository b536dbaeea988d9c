#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "formats/bmap_textures.hpp"

namespace bmap {

/// An open .bmap, whose textures' levels are read one at a time. It stays the same file when another is renamed over
/// it.
class File {
public:
    /// read_map() says if it could not be opened.
    explicit File(const std::filesystem::path& path);
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    /// As bmap::read(), but the texels are neither read nor checked.
    ReadResult read_map();

    /// As bmap::read_level(), for the map that read_map() returned. Any number of threads may call it at once.
    [[nodiscard]] LevelResult read_level(const Map& map, std::uint32_t texture, std::uint32_t level) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace bmap
