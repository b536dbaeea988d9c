#pragma once

// The .map files that editors save: Version 2 (Doom 3, The Dark Mod), Version 3 (Quake 4), and those of Quake and
// its kin, with classic, Valve 220 or brush-primitive faces. Each face shows by its content which it is.

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "decl/diagnostics.hpp"
#include "decl/dialect.hpp"
#include "decl/source.hpp"
#include "formats/face_flags.hpp"

namespace formats {

namespace rules {
inline constexpr decl::Rule kMapSyntax{"map-syntax", decl::Severity::error, "The map cannot be read as a .map file."};
}  // namespace rules

struct MapSide {
    /// The points where a x + b y + c z + d = 0, in the entity's space. The normal points out of the brush.
    std::array<double, 4> plane{};
    /// From the plane's own two axes, and 1, to s and t.
    std::array<std::array<double, 3>, 2> texture{};
    /// An index into Map::materials.
    std::uint32_t material = 0;
    /// Where the material's name is written.
    decl::Span span;
};

/// Which brush or patch of the file this is. Editors count entities and primitives from 0 in file order, and an
/// entity's brushes, patches and meshes share one count.
struct MapPrimitive {
    int entity = 0;
    int primitive = 0;
    int line = 0;
    /// Its keyword, such as `brushDef3`, or else its opening brace.
    decl::Span span;
};

/// From x, y, z and 1 to s and t, in texels.
using TexelAxes = std::array<std::array<double, 4>, 2>;

struct MapBrush : MapPrimitive {
    std::vector<MapSide> sides;
    /// Added to a point before the texture is projected on it: the entity's origin, if written before the brush.
    std::array<double, 3> texture_origin{};
    /// For classic and Valve 220 faces, one for each side, in place of its `texture`.
    std::vector<TexelAxes> texel_axes;
    /// For three-point faces, one for each side. Empty where no side has any.
    std::vector<FaceFlags> flags;
    /// It was made to seal the map behind a mesh, and is neither drawn nor collided with.
    bool only_seals = false;
};

struct MapPatch : MapPrimitive {
    struct ControlPoint {
        /// In the entity's space.
        std::array<double, 3> position{};
        std::array<double, 2> texture{};
    };

    std::uint32_t material = 0;
    int width = 0;
    int height = 0;
    /// Segments per 3 x 3 block along the width and the height, where the file fixes them (patchDef3).
    std::optional<std::array<int, 2>> subdivisions;
    /// The point in column c and row r is at c * height + r.
    std::vector<ControlPoint> points;
};

/// A `meshDef`, which RBDOOM-3-BFG writes.
struct MapMesh : MapPrimitive {
    struct Vertex {
        /// In the entity's space.
        std::array<double, 3> position{};
        std::array<double, 2> texture{};
        std::array<double, 3> normal{};
    };

    struct Face {
        /// Three or more indices into `vertices`, clockwise from the front.
        std::vector<std::uint32_t> corners;
        std::uint32_t material = 0;
        /// Where the material's name is written.
        decl::Span span;
    };

    std::vector<Vertex> vertices;
    std::vector<Face> faces;
};

struct MapEntity {
    struct Property {
        std::string key;
        std::string value;
        /// Where the value is written.
        decl::Span span;
    };

    /// In file order. Keys ignore case; a repeated key keeps its first place and its last value.
    std::vector<Property> properties;
    std::vector<MapBrush> brushes;
    std::vector<MapPatch> patches;
    /// Its opening brace.
    decl::Span span;
    std::vector<MapMesh> meshes;

    [[nodiscard]] bool has_primitives() const { return !brushes.empty() || !patches.empty() || !meshes.empty(); }
    /// Null where the entity has no such key.
    [[nodiscard]] const Property* find(std::string_view key) const;
};

struct Map {
    decl::Source source;
    int version = 1;
    /// Entity 0 is the world. There is always one.
    std::vector<MapEntity> entities;
    /// Each spelling that the map uses, once.
    std::vector<std::string> materials;
    /// It has no version, and three-point faces or a prefab, as the maps of Quake and its kin do.
    bool quake_family = false;

    /// The text of a file that has been merged into the map. Its spans count on from `start`.
    struct Included {
        std::uint32_t start = 0;
        decl::Source source;
    };
    std::vector<Included> included;

    [[nodiscard]] bool is_included(decl::Span span) const {
        return !included.empty() && span.offset >= included[0].start;
    }
    /// The file that holds one of this map's spans, and the span within that file.
    [[nodiscard]] std::pair<const decl::Source&, decl::Span> place_of(decl::Span span) const;
};

/// Readies the entities of `other` to be moved into `map`: their spans and their materials become the map's, and the
/// map takes their text.
void include_source(Map& map, Map& other);

/// Moves the origin of the entity's space by `step`, and leaves its primitives where they are in the world.
/// Does not change its keys.
void move_origin(MapEntity& entity, const std::array<double, 3>& step);

/// The axes of a classic face, whose texture is projected along the world axis nearest to its normal.
TexelAxes classic_axes(const std::array<double, 4>& plane, const std::array<double, 2>& shift, double degrees,
                       const std::array<double, 2>& scale);

/// RBDOOM-3-BFG keeps changes to the entities of `MAP.map` in `MAP_extra_ents.map`, which is no map of its own.
bool is_extra_entities_file(std::string_view name);
std::string extra_entities_file_of(std::string_view map_name);

/// Merges such a file as the engine does. An entity whose name is in the map sets that entity's keys, and an empty
/// value removes a key. The other entities are added, without their brushes and patches. Call it once for a map.
void add_extra_entities(Map& map, Map extra);

/// Stops at the first syntax error, which it reports.
std::optional<Map> parse_map(decl::Source source, decl::Diagnostics& diagnostics);

/// Calls `work` once with each number below `count`, in any order and on any threads, and returns when all are done.
using ForEachIndex = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

/// The same, with most of the work shared out.
std::optional<Map> parse_map(decl::Source source, decl::Diagnostics& diagnostics, const ForEachIndex& for_each_index);

/// The checksum that the dialect's engine expects in the map's .cm and .aas files. The map must be as it was parsed.
std::uint32_t engine_checksum(const Map& map, decl::DialectId dialect);

/// Whether the engines accept a .cm or an .aas that starts with this text, for a map with that checksum.
bool has_checksum(std::string_view file, std::uint32_t checksum);

/// The numbers at the start of a value such as "64 -8 0.5", up to the first word that is not a finite number.
std::vector<double> parse_numbers(std::string_view value);

}  // namespace formats
