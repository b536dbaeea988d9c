#include "surfaces/terrain/unblended.hpp"

#include <algorithm>
#include <map>

#include "base/records.hpp"
#include "formats/bmap_baked_light.hpp"
#include "geometry/axial_tree.hpp"

namespace bspc {
namespace {

/// The texture coordinates' directions on a triangle with this normal. A picture on a slope is upright and unmirrored.
std::pair<int, Eigen::Matrix<double, 2, 3>> projection_for(const Vec3& normal) {
    int axis = 2;
    if (normal.z() < normal.head<2>().cwiseAbs().maxCoeff()) {
        axis = std::abs(normal.x()) > std::abs(normal.y()) ? 0 : 1;
    }
    const Vec3 facing = Vec3::Unit(axis) * (normal[axis] < 0 ? -1 : 1);
    const Vec3 up = axis == 2 ? Vec3::UnitY() : Vec3::UnitZ();
    Eigen::Matrix<double, 2, 3> projection;
    projection << up.cross(facing).transpose(), -up.transpose();
    return {2 * axis + (normal[axis] < 0 ? 1 : 0), projection};
}

using Place = std::array<float, 2>;

/// Finds the place in the lightmap of each point of one of a map's tiles.
class TileLightmap {
public:
    TileLightmap(const bmap::Map& map, const bmap::Surface& tile)
        : triangles_(triangles_of(map, tile)), tree_(boxes_of(triangles_)) {}

    /// The corners must lie in one of the tile's triangles.
    [[nodiscard]] std::array<Place, 3> places_of(const std::array<Vec3, 3>& corners) const {
        const Vec3 middle = (corners[0] + corners[1] + corners[2]) / 3;
        const Mapped* best = triangles_.data();
        tree_.visit(padded(Box(middle), 1), [&](std::uint32_t index) {
            if (triangles_[index].weights_at(middle).minCoeff() > best->weights_at(middle).minCoeff()) {
                best = &triangles_[index];
            }
            return false;
        });
        const auto place_of = [&](const Vec3& point) {
            return to_floats(Vec2(best->places * best->weights_at(point)));
        };
        return {place_of(corners[0]), place_of(corners[1]), place_of(corners[2])};
    }

private:
    struct Mapped {
        std::array<Vec3, 3> corners;
        Eigen::Matrix<double, 2, 3> places;

        [[nodiscard]] Vec3 weights_at(const Vec3& point) const {
            const auto opposite = [&](int i) {
                return (corners[(i + 1) % 3] - point).cross(corners[(i + 2) % 3] - point).z();
            };
            const Vec3 areas(opposite(0), opposite(1), opposite(2));
            return areas.sum() > 0 ? Vec3(areas / areas.sum()) : Vec3(3, -1, -1);
        }
    };

    static std::vector<Mapped> triangles_of(const bmap::Map& map, const bmap::Surface& tile) {
        std::vector<Mapped> triangles(tile.indices.count / 3);
        for (std::uint32_t i = 0; i < tile.indices.count; ++i) {
            const std::uint32_t vertex = tile.vertices.first + map.indices[tile.indices.first + i];
            const auto [s, t] = map.baked_light.coordinates[vertex];
            triangles[i / 3].corners[i % 3] = to_vector(tile.origin) + from_floats(map.vertices[vertex].position);
            triangles[i / 3].places.col(i % 3) << s, t;
        }
        return triangles;
    }

    static std::vector<Box> boxes_of(std::span<const Mapped> triangles) {
        std::vector<Box> boxes(triangles.size());
        std::ranges::transform(triangles, boxes.begin(),
                               [](const Mapped& each) { return bounds_of_all(each.corners); });
        return boxes;
    }

    std::vector<Mapped> triangles_;
    AxialTree tree_;
};

/// Adds the vertices and indices of a part of the tile, and returns a surface of them.
bmap::Surface add_part_of(bmap::Map& map, const bmap::Surface& tile, const Surface& part,
                          const std::optional<TileLightmap>& lightmap) {
    bmap::Surface stored = tile;
    stored.tile = -1;
    stored.vertices = {static_cast<std::uint32_t>(map.vertices.size())};
    stored.indices = {static_cast<std::uint32_t>(map.indices.size()),
                      static_cast<std::uint32_t>(3 * part.triangles.size())};
    // A vertex has more than one place only where the lightmap has a seam.
    std::map<std::pair<std::uint32_t, Place>, std::uint32_t> numbers;
    for (const Triangle& triangle : part.triangles) {
        const auto corner = [&](int i) { return part.vertices[triangle[i]].position; };
        const Place none{-1, -1};
        const std::array<Place, 3> places =
            lightmap ? lightmap->places_of({corner(0), corner(1), corner(2)}) : std::array{none, none, none};
        for (std::size_t i = 0; i < 3; ++i) {
            const auto [entry, is_new] = numbers.try_emplace({triangle[i], places[i]}, stored.vertices.count);
            if (is_new) {
                const auto& [position, texture, normal] = part.vertices[triangle[i]];
                ++stored.vertices.count;
                map.vertices.push_back(
                    {to_floats(Vec3(position - to_vector(tile.origin))), to_floats(texture), to_floats(normal)});
                if (!map.baked_light.coordinates.empty()) {
                    map.baked_light.coordinates.push_back(places[i]);
                }
            }
            map.indices.push_back(static_cast<std::uint16_t>(entry->second));
        }
    }
    return stored;
}

std::uint32_t layer_material_named(const bmap::Map& map, std::string_view name) {
    const auto name_of = [&](const bmap::TerrainLayer& layer) { return map.text(map.materials[layer.material].name); };
    return std::ranges::find(map.terrain_layers, name, name_of)->material;
}

}  // namespace

std::vector<Surface> unblend(const Surface& tile, const HeightField& field, std::span<const std::uint8_t> layers,
                             const decl::Terrain& declaration, const Materials& materials) {
    struct Part {
        Surface surface;
        /// By the tile's vertex, and the way that it is projected.
        std::map<std::pair<std::uint32_t, int>, std::uint32_t> numbers;
    };
    std::map<std::size_t, Part> parts;
    const Vec3 tile_middle = tile.bounds().center();
    for (const Triangle& triangle : tile.triangles) {
        const auto corner = [&](int i) { return tile.vertices[triangle[i]].position; };
        const Vec3 middle = (corner(0) + corner(1) + corner(2)) / 3;
        const std::size_t layer = layers[field.cell_offset_of(field.cell_at(middle.head<2>()))];
        const double size = layer == 0 ? declaration.texture_size : declaration.layers[layer - 1].texture_size;
        const auto [way, projection] = projection_for((corner(1) - corner(0)).cross(corner(2) - corner(0)));
        // Whole repeats are taken off, so that floats stay precise.
        const Vec2 shift = (projection * tile_middle / size).array().round();
        auto& [surface, numbers] = parts[layer];
        Triangle& own = surface.triangles.emplace_back();
        for (std::size_t i = 0; i < 3; ++i) {
            const auto [entry, is_new] = numbers.try_emplace({triangle[i], way}, surface.vertices.size());
            if (is_new) {
                SurfaceVertex& vertex = surface.vertices.emplace_back(tile.vertices[triangle[i]]);
                vertex.texture = projection * vertex.position / size - shift;
            }
            own[i] = entry->second;
        }
    }
    std::vector<Surface> surfaces;
    surfaces.reserve(parts.size());
    for (auto& [layer, part] : parts) {
        Surface& surface = surfaces.emplace_back(std::move(part.surface));
        surface.area = tile.area;
        surface.tile = tile.tile;
        surface.material = layer == 0 ? tile.material : materials.id_of(declaration.layers[layer - 1].material);
    }
    return surfaces;
}

bmap::Map with_unblended_ground(bmap::Map map, const Level& level) {
    const std::vector<Surface>& all = level.world.grounds.unblended;
    const auto place_of = [](const Surface& surface) { return std::pair<int, int>(surface.area, surface.tile); };
    for (std::size_t area = 0; area < map.areas.size(); ++area) {
        std::vector<bmap::Surface> surfaces;
        for (const bmap::Surface& surface : map.areas[area].surfaces.of(map.surfaces)) {
            if (surface.tile < 0) {
                surfaces.push_back(surface);
                continue;
            }
            std::optional<TileLightmap> lightmap;
            if (bmap::has_lightmap(map, surface)) {
                lightmap.emplace(map, surface);
            }
            for (const Surface& part : std::ranges::equal_range(
                     all, std::pair<int, int>(static_cast<int>(area), surface.tile), {}, place_of)) {
                surfaces.push_back(add_part_of(map, surface, part, lightmap));
                surfaces.back().material = layer_material_named(map, level.source.materials[part.material].name);
            }
        }
        map.areas[area].surfaces = append(map.surfaces, surfaces, std::identity{});
    }
    return map;
}

}  // namespace bspc
