#pragma once

// What a compiled map was made from. It is an optional section, which a game has no need to read.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bmap.hpp"

namespace bmap {

/// Paths are within the game, with forward slashes.
struct Provenance {
    struct Source {
        std::string path;
        /// XXH3 of 128 bits, the high half first. Zero for a file that could not be read.
        std::array<std::uint64_t, 2> hash{};

        bool operator==(const Source&) const = default;
    };

    /// A name that the compile looked up.
    struct Declaration {
        /// As it is declared: `entityDef`.
        std::string type;
        std::string name;
        /// Of `sources`, or -1 where nothing had that name.
        std::int32_t source = -1;

        bool operator==(const Declaration&) const = default;
    };

    std::string compiler;
    std::string revision;
    std::string dialect;
    /// The map, and then the other files in order of path.
    std::vector<Source> sources;
    /// The files that were looked for and not found.
    std::vector<std::string> missing;
    std::vector<Declaration> declarations;
    /// For each of Map::textures and Map::meshes, indices into `sources`.
    std::vector<std::vector<std::uint32_t>> of_texture;
    std::vector<std::vector<std::uint32_t>> of_mesh;
    /// The map was to have baked light, but its bake was stopped.
    bool lacks_light = false;

    bool operator==(const Provenance&) const = default;
};

std::string write(Map map, Compression compression, const Provenance& provenance);

/// Nothing where the file has none, or is damaged. In one that it returns, there is a first source, and every index is
/// within `sources`.
std::optional<Provenance> read_provenance(std::string_view file);

}  // namespace bmap
