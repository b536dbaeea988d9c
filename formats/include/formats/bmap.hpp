#pragma once

// A compiled map in memory, and its file form. It is in bspc::bmap, which holds no source parser.
// docs/bmap.md gives the layout and the numbers of the enumerators.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decl/expression.hpp"
#include "decl/material.hpp"
#include "formats/bmap_records/animation.hpp"
#include "formats/bmap_records/baked_light.hpp"
#include "formats/bmap_records/collision.hpp"
#include "formats/bmap_records/navigation.hpp"
#include "formats/bmap_records/settlement.hpp"
#include "formats/bmap_records/terrain.hpp"

namespace bmap {

inline constexpr std::uint32_t kFormatVersion = 1;

struct Node {
    Plane plane{};
    /// Front, then back: a later node's index, or -1 - n for leaf n. A point on the plane goes to the back.
    std::array<std::int32_t, 2> children{};
};

struct Leaf {
    /// Both -1 in solid space.
    std::int32_t area = -1;
    std::int32_t chunk = -1;
};

struct Area {
    Range surfaces;
    /// Of Map::area_portals.
    Range portals;
    Range chunks;
    /// The one that it is outdoors on, or -1. The visibility table then holds only for an eye above that ground.
    std::int32_t terrain = -1;
    /// Its chunks are not drawn from further away than this. 0 where there is no limit.
    float far_distance = 0;
};

/// A connected piece of one area: the unit of visibility and drawing.
struct Chunk {
    std::uint32_t area = 0;
    /// The least and greatest corner of its open space.
    std::array<Point, 2> bounds{};
    /// A place inside it.
    Point point{};
    /// Of Map::chunk_clusters: those that touch it.
    Range clusters;
    /// Of Map::visible_runs: the chunks that may be seen from anywhere in it, with every portal open.
    Range visible;
    /// The world's triangles that those chunks draw.
    std::uint32_t visible_triangles = 0;
    /// Its row of the texture table, in order of texture.
    Range texture_needs;
};

struct Portal {
    std::uint32_t front_area = 0;
    std::uint32_t back_area = 0;
    Plane plane{};
    /// Of Map::portal_points: a convex polygon, counter-clockwise from the front. It may reach into the walls.
    Range points;
};

struct Vertex {
    /// From the surface's origin.
    Vector position{};
    std::array<float, 2> texture{};
    Vector normal{};
    std::array<std::uint8_t, 4> color{255, 255, 255, 255};
};

struct Surface {
    std::uint32_t material = 0;
    Range vertices;
    /// Three to a triangle, counter-clockwise from the front, counting from the surface's first vertex.
    Range indices;
    Point origin{};
    /// The least and greatest of its vertices' positions.
    std::array<Vector, 2> bounds{};
    /// Of Map::terrain_tiles, or -1. That tile's layers are drawn in place of `material`, which is its terrain's own.
    std::int32_t tile = -1;
};

/// Triangles of one surface of the world that all touch the same chunks. Each triangle is in one cluster.
struct Cluster {
    std::uint32_t surface = 0;
    /// A part of the surface's.
    Range indices;
    /// From the surface's origin.
    std::array<Vector, 2> bounds{};
    /// A later cluster that stands in for it, or -1. That one is in no chunk, and has indices of its own into the same
    /// surface's vertices.
    std::int32_t coarser = -1;
    /// It stands in from this far from its bounds outward.
    float distance = 0;
};

/// From an object's own space to the world: origin + x axes[0] + y axes[1] + z axes[2].
struct Placement {
    Point origin{};
    std::array<Vector, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

/// The triangles of a model or a brush entity, in its own space and in one skin. The same in another skin shares its
/// vertices and indices.
struct Mesh {
    /// It stands in for a model that could not be loaded.
    static constexpr std::uint32_t kPlaceholder = 1;

    Text name;
    Range surfaces;
    std::uint32_t flags = 0;
    /// Of Map::mesh_textures: those that have levels to stream.
    Range textures;
};

struct Lod {
    std::uint32_t mesh = 0;
    /// It is drawn from here outward.
    float distance = 0;
};

/// What a physics engine collides with, in its object's own space.
struct Shape {
    enum class Kind : std::uint8_t { box, cylinder, sphere, hull, mesh };

    Kind kind = Kind::box;
    /// Of the box that it just fits in.
    Vector center{};
    Vector half_size{};
    /// A cylinder's: 0 for x, 1 for y, 2 for z.
    std::uint32_t axis = 0;
    /// A hull's or a mesh's, of Map::shape_points and Map::shape_indices. The indices count from its first point.
    Range points;
    Range indices;
};

/// From the eye to the middle of an instance's bounds: so many units, and so many times the radius of those bounds.
struct Distance {
    float units = 0;
    float radii = 0;

    [[nodiscard]] double for_radius(double radius) const { return units + radii * radius; }
};

struct Object {
    /// Its instances are in the master pool.
    static constexpr std::uint32_t kMobile = 1;
    /// Its entities have `noshadows`.
    static constexpr std::uint32_t kNoShadows = 2;

    /// Its declaration's. Empty for one that an entity's keys imply or change.
    Text name;
    std::uint32_t flags = 0;
    /// The nearest first. There is at least one.
    Range lods;
    /// Of all of them.
    std::array<Vector, 2> bounds{};
    /// The ends of the range from which each instance draws its scale.
    std::array<Vector, 2> scale{{{1, 1, 1}, {1, 1, 1}}};
    /// Beyond these it is not drawn, or drawn without its normal maps.
    Distance cull_distance;
    Distance normal_map_distance;
    /// -1 where nothing collides with it.
    std::int32_t shape = -1;
    /// Of Collision::bodies: what traces meet, in the object's own space. -1 where they pass through it.
    std::int32_t body = -1;
};

/// parm0 to parm11 for materials. The first three are a colour.
using Parameters = std::array<float, 12>;

struct Variant {
    std::uint32_t object = 0;
    Parameters parameters{1, 1, 1, 1};
};

struct Instance {
    /// From its pool's origin.
    Vector position{};
    /// With its scale. They may be skewed or mirrored.
    std::array<Vector, 3> axes{};
    std::uint32_t variant = 0;
    /// An index into Map::reaches.
    std::uint32_t reach = 0;
    /// In the .map.
    std::uint32_t entity_number = 0;
};

struct Pool {
    Point origin{};
    /// Of all its instances, in the world.
    std::array<Point, 2> bounds{};
    /// In order of material and mesh.
    Range instances;

    [[nodiscard]] Placement placement_of(const Instance& instance) const {
        const auto& [x, y, z] = instance.position;
        return {{origin[0] + x, origin[1] + y, origin[2] + z}, instance.axes};
    }
};

struct KeyValue {
    Text key;
    Text value;
};

struct Entity {
    /// Of Map::key_values.
    Range keys;
    /// Its number in the .map.
    std::uint32_t number = 0;
    /// -1 where it has none. One that starts hidden has an object, but no instance.
    std::int32_t object = -1;
    std::int32_t instance = -1;
    Placement placement;
};

/// What an entityDef gives each entity of its class.
struct EntityClass {
    Text name;
    /// Of Map::key_values: its own and those that it inherits, less the `editor_` ones.
    Range keys;
};

struct Light {
    enum class Kind : std::uint8_t { point, parallel, projected };
    static constexpr std::uint32_t kNoShadows = 1;
    static constexpr std::uint32_t kNoSpecular = 2;
    static constexpr std::uint32_t kStartsOff = 4;
    /// All its light is in BakedLight, so a renderer that draws baked light must not draw this light too.
    static constexpr std::uint32_t kBaked = 8;

    std::uint32_t entity = 0;
    std::uint32_t material = 0;
    Kind kind = Kind::point;
    std::uint32_t flags = 0;
    Placement placement;
    /// Point and parallel lights: the half-extents of the box, and the source's place in it or the direction toward it.
    Vector radius{};
    Vector center{};
    /// Projected lights.
    Vector target{};
    Vector up{};
    Vector right{};
    Vector start{};
    Vector end{};
    /// parm0 to parm7 for its material. The first three are its colour.
    std::array<float, 8> parameters{};
    Range beams;
};

/// A part of one area that a light reaches. Each is followed by those that it gives rise to.
struct Beam {
    static constexpr std::size_t kMostPlanes = 16;

    std::uint32_t area = 0;
    /// The one through which it enters, or -1 where the light fills the area.
    std::int32_t portal = -1;
    /// So many of the next beams go dark with it.
    std::uint32_t descendants = 0;
    /// Of Map::beam_planes. It is in front of them all.
    Range planes;
};

/// A Quake 3 fog. It hides the square root of the share of `distance` for which a sight line is in its box.
struct Fog {
    std::array<Point, 2> bounds{};
    /// In sRGB.
    Vector color{};
    float distance = 1;
};

/// A number, word, image program or expression after a Property's keyword. A number is a constant expression.
struct Argument {
    Text text;
    Program expression;
};

/// A material's keyword that has no field of its own, such as `videoMap`.
struct Property {
    Text keyword;
    Range arguments;
};

struct TextureTransform {
    decl::TextureTransform::Kind kind{};
    Program s;
    Program t;
};

/// A picture or a cube map, with all its mip levels. formats/bmap_textures.hpp gives their sizes and layout.
struct Texture {
    /// BC1 is always opaque. BC5 holds a normal's X and Y, from which its reader must work out Z.
    /// A texel of `rgb9e5` is a PackedLight.
    enum class Format : std::uint8_t { rgba8, bc1, bc3, bc5, rgb9e5 };
    static constexpr std::uint32_t kSrgb = 1;
    /// It stands in for an image that could not be loaded.
    static constexpr std::uint32_t kPlaceholder = 2;

    Text name;
    Format format = Format::rgba8;
    std::uint32_t flags = 0;
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    /// 1 or 6.
    std::uint32_t faces = 1;
    /// Of Map::texture_levels, from the finest down to 1 x 1.
    Range levels;
    /// So many of the finest levels come and go. The rest are always resident.
    std::uint32_t streamed_levels = 0;
};

/// A run of Map::texels. It is compressed with zlib if it is shorter than the level.
struct TextureLevel {
    std::uint64_t offset = 0;
    std::uint32_t stored_size = 0;
    std::uint32_t crc = 0;
};

/// The finest that a texture is sampled from anywhere in a chunk. The level to hold is the whole part, and at least 0.
struct TextureNeed {
    std::uint32_t texture = 0;
    float level = 0;
    /// The same if everything were a tenth nearer.
    float early_level = 0;
};

/// How finely a mesh samples a texture.
struct MeshTexture {
    /// Only bump stages use it.
    static constexpr std::uint32_t kNormalMap = 1;

    std::uint32_t texture = 0;
    /// The fewest texels that a pixel of the reference screen spans, from one unit away.
    float footprint = 0;
    std::uint32_t flags = 0;
};

/// The fields mean what those of decl::Stage do.
struct Stage {
    decl::StageKind kind{};
    /// Bit n is the decl::StageFlag whose number is n.
    std::uint64_t flags = 0;
    decl::BlendFactor source_factor{};
    decl::BlendFactor destination_factor{};
    decl::VertexColor vertex_color{};
    decl::TexGen tex_gen{};
    Text image;
    decl::ImageLayout layout{};
    decl::Wrap wrap{};
    decl::Filter filter{};
    Program condition;
    std::array<Program, 4> color{};
    Program alpha_test;
    Range transforms;
    float polygon_offset = 0;
    Range properties;
    /// -1 where the picture is made at run time, such as a video or `_currentRender`.
    std::int32_t texture = -1;
};

/// For the fields in which bit n stands for the enumerator whose number is n.
template <class Flag>
constexpr bool has_flag(std::uint64_t flags, Flag flag) {
    return (flags >> static_cast<unsigned>(flag) & 1U) != 0;
}

/// The fields mean what those of decl::Material do.
struct Material {
    /// In units: the furthest that id Tech 4's `deform expand` and `deform move` may take a vertex.
    static constexpr float kFurthestSlide = 64;

    Text name;
    decl::Coverage coverage{};
    decl::Cull cull{};
    float sort = 0;
    float polygon_offset = 0;
    /// Bit n is the decl::Content or decl::MaterialFlag whose number is n.
    std::uint64_t contents = 0;
    std::uint64_t flags = 0;
    std::int32_t spectrum = 0;
    Text surface_type;
    Text gui;
    Text light_falloff;
    Range stages;
    /// Both of Map::properties.
    Range deforms;
    Range properties;
    /// -1 where it has no light_falloff.
    std::int32_t falloff_texture = -1;
};

struct Map {
    std::string strings;

    /// Node 0 is the root.
    std::vector<Node> nodes;
    std::vector<Leaf> leaves;
    std::vector<Area> areas;
    /// Indices of portals.
    std::vector<std::uint32_t> area_portals;
    std::vector<Portal> portals;
    std::vector<Point> portal_points;

    std::vector<Chunk> chunks;
    /// Runs of chunks. Those of one chunk ascend.
    std::vector<Range> visible_runs;
    /// Indices of clusters.
    std::vector<std::uint32_t> chunk_clusters;
    std::vector<Cluster> clusters;

    std::vector<Surface> surfaces;
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;

    std::vector<Terrain> terrains;
    std::vector<float> heights;
    std::vector<std::uint8_t> terrain_holes;
    std::vector<TerrainLayer> terrain_layers;
    std::vector<TerrainTile> terrain_tiles;
    std::vector<LayerShare> layer_shares;
    std::vector<std::uint8_t> share_samples;

    std::vector<Mesh> meshes;
    std::vector<Lod> lods;
    std::vector<Shape> shapes;
    std::vector<Vector> shape_points;
    std::vector<std::uint32_t> shape_indices;
    std::vector<Object> objects;
    std::vector<Variant> variants;

    /// One for the static instances at home in each chunk, and last the master pool of mobile ones.
    std::vector<Pool> pools;
    std::vector<Instance> instances;
    /// Each is a run of reach_chunks: the chunks that an instance touches.
    std::vector<Range> reaches;
    std::vector<std::uint32_t> reach_chunks;

    std::vector<Material> materials;
    std::vector<Stage> stages;
    std::vector<TextureTransform> transforms;
    std::vector<Property> properties;
    std::vector<Argument> arguments;
    /// They use decl's built-in variables and `tables`.
    std::vector<decl::Instruction> instructions;
    std::vector<decl::Table> tables;

    std::vector<Texture> textures;
    std::vector<TextureLevel> texture_levels;
    std::vector<TextureNeed> texture_needs;
    std::vector<MeshTexture> mesh_textures;
    /// The levels as they are stored. Empty in a map from bmap::File, which leaves them on disk.
    std::string texels;

    /// Entity 0 is the world. Scenery that is nothing more than an instance is left out.
    std::vector<Entity> entities;
    std::vector<KeyValue> key_values;
    /// For those of the entities' classes that have an entityDef.
    std::vector<EntityClass> entity_classes;
    std::vector<Light> lights;
    std::vector<Beam> beams;
    std::vector<Plane> beam_planes;
    std::vector<Fog> fogs;

    Animation animation;
    Settlement settlement;
    Collision collision;
    Navigation navigation;
    BakedLight baked_light;

    [[nodiscard]] std::string_view text(Text text) const {
        return std::string_view(strings).substr(text.first, text.count);
    }
};

enum class Compression : std::uint8_t { none, zlib };

/// The same map always gives the same bytes. Its texels are written as they are: see store_level().
std::string write(const Map& map, Compression compression = Compression::none);

struct ReadResult {
    std::optional<Map> map;
    /// The file's own version, which may be older than kFormatVersion.
    std::uint32_t format_version = 0;
    /// Why there is no map.
    std::string error;
};

/// Checks every byte. In a map that it returns, every range and index is within its array, every coordinate is finite,
/// every program is valid, and every walk down the tree ends.
ReadResult read(std::string_view bytes);

}  // namespace bmap
