#include "surfaces/terrain/quadtree.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>

#include "base/parallel.hpp"
#include "geometry/point_index.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// Points that were cut from one edge by different routes are this close, and no others are.
constexpr double kSameCut = 1.0 / 1024;

struct Face {
    AreaId area{};
    GridTriangle corners;
};

struct CarvedLevel {
    double error = 0;
    std::vector<Face> whole;
    std::vector<Piece> cut;

    [[nodiscard]] bool is_all_in(AreaId area) const {
        return cut.empty() && std::ranges::all_of(whole, [&](const Face& face) { return face.area == area; });
    }
};

using CarvedTile = std::vector<CarvedLevel>;

CarvedLevel carve_level(const HeightField& field, const TileLevel& level, const AreaTree& tree) {
    CarvedLevel carved{level.error};
    carved.whole.reserve(level.triangles.size());
    Polygon polygon(3);
    for (const GridTriangle& triangle : level.triangles) {
        std::ranges::transform(triangle, polygon.begin(), [&](const GridIndex& at) { return field.position_of(at); });
        std::vector<Piece> pieces = carve(tree, polygon, normal_of(polygon), {.coplanar = kSnap, .vertex = kSnap});
        if (std::ranges::adjacent_find(pieces, std::not_equal_to{}, &Piece::owner) != pieces.end()) {
            std::ranges::move(pieces, std::back_inserter(carved.cut));
        } else if (!pieces.empty()) {
            carved.whole.push_back({pieces.front().owner, triangle});
        }
    }
    return carved;
}

CarvedTile carve_tile(const HeightField& field, const Tile& tile, const AreaTree& tree) {
    CarvedTile carved{carve_level(field, tile.levels.front(), tree)};
    const std::optional<AreaId> area = carved[0].whole.empty() ? std::nullopt : std::optional(carved[0].whole[0].area);
    for (std::size_t level = 1; level < tile.levels.size() && area && carved[0].is_all_in(*area); ++level) {
        if (CarvedLevel coarser = carve_level(field, tile.levels[level], tree); coarser.is_all_in(*area)) {
            carved.push_back(std::move(coarser));
        }
    }
    return carved;
}

/// The corners of the pieces of cut triangles, which their neighbours must have too.
class CutPoints {
public:
    explicit CutPoints(std::span<const CarvedTile> tiles) : index_(corners_of(tiles)) {}

    /// Appends the start of the edge and the cuts within it.
    void add_edge(const Vec3& from, const Vec3& to, Polygon& ring) const {
        std::vector<PointIndex::Entry> found;
        index_.find_near(from, to, kSameCut, found);
        std::ranges::sort(found, {}, [&](const PointIndex::Entry& cut) { return cut.position.dot(to - from); });
        ring.push_back(found.empty() ? from : shared_position(from));
        for (const PointIndex::Entry& cut : found) {
            if ((cut.position - ring.back()).norm() > kSameCut && (cut.position - to).norm() > kSameCut) {
                ring.push_back(shared_position(cut.position));
            }
        }
    }

private:
    static std::vector<PointIndex::Entry> corners_of(std::span<const CarvedTile> tiles) {
        std::vector<PointIndex::Entry> corners;
        for (const CarvedTile& tile : tiles) {
            for (const Piece& piece : tile.front().cut) {
                for (const Vec3& corner : piece.polygon) {
                    corners.push_back({corner, static_cast<std::uint32_t>(corners.size())});
                }
            }
        }
        return corners;
    }

    [[nodiscard]] Vec3 shared_position(const Vec3& point) const {
        std::vector<PointIndex::Entry> found;
        index_.find_near(point, point, kSameCut, found);
        return found.empty() ? point : std::ranges::min(found, {}, &PointIndex::Entry::id).position;
    }

    PointIndex index_;
};

struct PositionHash {
    std::size_t operator()(const Vec3& position) const {
        return mixed(std::bit_cast<std::uint64_t>(position.x() + 0.0),
                     std::bit_cast<std::uint64_t>(position.y() + 0.0));
    }
};

/// Makes the surfaces of one tile.
class TileMesher {
public:
    TileMesher(const HeightField& field, const CutPoints& cuts, MaterialId material, double texture_size)
        : field_(field), cuts_(cuts), material_(material), texture_size_(texture_size) {}

    std::vector<Surface> mesh(const CarvedTile& tile) {
        for (const CarvedLevel& level : tile) {
            if (&level != &tile.front()) {
                parts_.begin()->second.surface.coarser.push_back({level.error});
            }
            for (const auto& [area, corners] : level.whole) {
                const auto& [a, b, c] = corners;
                add(area, std::array{field_.position_of(a), field_.position_of(b), field_.position_of(c)});
            }
            for (const Piece& piece : level.cut) {
                add(piece.owner, piece.polygon);
            }
        }
        std::vector<Surface> surfaces;
        surfaces.reserve(parts_.size());
        for (auto& [area, part] : parts_) {
            part.surface.area = area;
            part.surface.material = material_;
            surfaces.push_back(std::move(part.surface));
        }
        return surfaces;
    }

private:
    struct Part {
        Surface surface;
        std::unordered_map<Vec3, std::uint32_t, PositionHash> indices;
        /// Whole repeats of the texture, which are taken off so that floats stay precise.
        Vec2 shift = Vec2::Zero();
    };

    std::uint32_t index_of(Part& part, const Vec3& position) const {
        std::vector<SurfaceVertex>& vertices = part.surface.vertices;
        const auto [entry, is_new] = part.indices.try_emplace(position, vertices.size());
        if (is_new) {
            const Vec2 texture = Vec2(position.x(), -position.y()) / texture_size_;
            if (vertices.empty()) {
                part.shift = texture.array().round();
            }
            vertices.push_back({position, texture - part.shift, field_.normal_at(position.head<2>())});
        }
        return entry->second;
    }

    void add(AreaId area, std::span<const Vec3> corners) {
        ring_.clear();
        for (std::size_t i = 0; i < corners.size(); ++i) {
            cuts_.add_edge(corners[i], corners[(i + 1) % corners.size()], ring_);
        }
        Part& part = parts_[area];
        Surface& surface = part.surface;
        const auto add_triangle = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
            (surface.coarser.empty() ? surface.triangles : surface.coarser.back().triangles)
                .push_back({index_of(part, a), index_of(part, b), index_of(part, c)});
        };
        if (ring_.size() == 3) {
            add_triangle(ring_[0], ring_[1], ring_[2]);
            return;
        }
        // Corners may lie in a line, so the fan is about the middle.
        const Vec3 centre = centre_of(ring_);
        for (std::size_t i = 0; i < ring_.size(); ++i) {
            add_triangle(centre, ring_[i], ring_[(i + 1) % ring_.size()]);
        }
    }

    const HeightField& field_;
    const CutPoints& cuts_;
    MaterialId material_;
    double texture_size_;
    std::map<AreaId, Part> parts_;
    Polygon ring_;
};

}  // namespace

std::vector<Surface> tile_surfaces(const HeightField& field, std::span<const Tile> tiles, const AreaTree& tree,
                                   MaterialId material, double texture_size, int first_tile) {
    const std::vector<CarvedTile> carved =
        map_parallel(tiles, [&](const Tile& tile) { return carve_tile(field, tile, tree); });
    const CutPoints cuts(carved);
    return concatenate(map_parallel(carved, [&](const CarvedTile& tile) {
        std::vector<Surface> surfaces = TileMesher(field, cuts, material, texture_size).mesh(tile);
        for (Surface& surface : surfaces) {
            surface.tile = first_tile + static_cast<int>(&tile - carved.data());
        }
        return surfaces;
    }));
}

}  // namespace bspc
