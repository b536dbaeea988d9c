#include "write/gltf/collision.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "formats/bmap_terrain.hpp"

namespace bspc::gltf {
namespace {

using decl::Content;

/// In units. A ray tracer that passes through a clear face would miss a drawn face in the same plane, so each point is
/// moved this far inward.
constexpr double kCollisionInset = 1.0 / 64;

constexpr bmap::Contents kStopsPlayers = bmap::contents_of(Content::solid, Content::player_clip);

/// The first that a piece has goes into its name.
constexpr std::array<std::pair<Content, const char*>, 12> kContentWords{
    {{Content::solid, "solid"},
     {Content::ladder, "ladder"},
     {Content::player_clip, "player_clip"},
     {Content::trigger, "trigger"},
     {Content::lava, "lava"},
     {Content::slime, "slime"},
     {Content::water, "water"},
     {Content::fog, "fog"},
     {Content::monster_clip, "monster_clip"},
     {Content::moveable_clip, "moveable_clip"},
     {Content::ik_clip, "ik_clip"},
     {Content::flashlight_trigger, "flashlight_trigger"}}};

std::vector<std::string_view> words_for(bmap::Contents contents) {
    std::vector<std::string_view> words;
    for (const auto& [content, word] : kContentWords) {
        if (bmap::has_flag(contents, content)) {
            words.emplace_back(word);
        }
    }
    return words;
}

}  // namespace

class CollisionWriter::Triangles {
public:
    /// A convex polygon, counter-clockwise from outside. Corners with one number are one point.
    template <class PointAt>
    void add(std::span<const std::uint32_t> numbers, const PointAt& point_at) {
        std::vector<std::uint32_t> corners;
        for (const std::uint32_t number : numbers) {
            const auto [entry, is_new] = by_number_.try_emplace(number, points_.size());
            if (is_new) {
                points_.push_back(point_at(number));
                outward_.emplace_back(Vec3::Zero());
            }
            corners.push_back(entry->second);
        }
        Vec3 normal = Vec3::Zero();
        for (std::size_t i = 2; i < corners.size(); ++i) {
            indices.insert(indices.end(), {corners[0], corners[i - 1], corners[i]});
            normal += (points_[corners[i - 1]] - points_[corners[0]]).cross(points_[corners[i]] - points_[corners[0]]);
        }
        for (const std::uint32_t corner : corners) {
            outward_[corner] += normal.normalized();
        }
    }

    void add(const bmap::Volume& volume, const bmap::Collision& collision) {
        for (const bmap::VolumeSide& side : volume.sides.of(collision.sides)) {
            std::vector<std::uint32_t> numbers;
            for (const bmap::Corner& corner : side.corners.of(collision.corners)) {
                numbers.push_back(volume.points.first + corner.point);
            }
            add(numbers, [&](std::uint32_t number) { return to_vector(collision.points[number]); });
        }
    }

    void add(const bmap::TerrainView& ground) {
        const bmap::Terrain& terrain = ground.grid();
        const std::uint32_t width = terrain.cells[0] + 1;
        const auto point_at = [&](std::uint32_t number) {
            const std::uint32_t row = number / width;
            return Vec3(to_vector(terrain.origin) + Vec3(number % width * terrain.cell_size[0],
                                                         row * terrain.cell_size[1],
                                                         ground.height_at(number % width, row)));
        };
        for (std::uint32_t row = 0; row < terrain.cells[1]; ++row) {
            for (std::uint32_t column = 0; column < terrain.cells[0]; ++column) {
                const std::uint32_t first = row * width + column;
                std::array cell{first, first + 1, first + width + 1, first + width};
                // A polygon is cut from its first corner.
                std::ranges::rotate(cell, cell.begin() + (row + column) % 2);
                if (!ground.is_hole(column, row)) {
                    add(cell, point_at);
                }
            }
        }
    }

    [[nodiscard]] std::vector<Vec3> inset_points() const {
        std::vector<Vec3> points = points_;
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i] -= kCollisionInset * outward_[i].normalized();
        }
        return points;
    }

    std::vector<std::uint32_t> indices;

private:
    std::unordered_map<std::uint32_t, std::uint32_t> by_number_;
    std::vector<Vec3> points_;
    std::vector<Vec3> outward_;
};

CollisionWriter::Piece CollisionWriter::add_piece(const Triangles& triangles, bmap::Contents contents, bool is_convex) {
    if (triangles.indices.empty() || words_for(contents).empty()) {
        return {};
    }
    if (material_ < 0) {
        tinygltf::Material clear;
        clear.name = "bspc_collision";
        clear.alphaMode = "MASK";
        clear.pbrMetallicRoughness.baseColorFactor = {1, 1, 1, 0};
        material_ = append(document_.model.materials, std::move(clear));
    }
    tinygltf::Mesh mesh;
    mesh.name = words_for(contents)[0];
    tinygltf::Primitive& primitive = mesh.primitives.emplace_back();
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = material_;
    primitive.attributes["POSITION"] = document_.add_positions(triangles.inset_points());
    primitive.indices = document_.add_indices(std::span(triangles.indices));
    return {append(document_.model.meshes, std::move(mesh)), contents, is_convex};
}

std::vector<CollisionWriter::Piece> CollisionWriter::add_pieces(const bmap::Body& body, bool joins_volumes) {
    const bmap::Collision& collision = map_.collision;
    std::vector<Piece> pieces;
    std::map<bmap::Contents, Triangles> joined;
    for (const bmap::Volume& volume : body.volumes.of(collision.volumes)) {
        // A game asks whether it is inside a pool or a trigger, which triangles cannot tell.
        if (joins_volumes && (volume.contents & kStopsPlayers) != 0) {
            joined[volume.contents].add(volume, collision);
        } else {
            Triangles own;
            own.add(volume, collision);
            pieces.push_back(add_piece(own, volume.contents, true));
        }
    }
    for (const bmap::CollisionTriangle& triangle : body.triangles.of(collision.triangles)) {
        joined[triangle.contents].add(triangle.points,
                                      [&](std::uint32_t number) { return to_vector(collision.points[number]); });
    }
    for (const auto& [contents, triangles] : joined) {
        pieces.push_back(add_piece(triangles, contents, false));
    }
    return pieces;
}

std::vector<int> CollisionWriter::add_nodes(std::span<const Piece> pieces, const std::string& owner) {
    std::vector<int> nodes;
    for (const auto& [mesh, contents, is_convex] : pieces) {
        if (mesh >= 0) {
            const std::vector<std::string_view> words = words_for(contents);
            const char* mark = is_convex ? "-convcolonly" : "-colonly";
            tinygltf::Node node;
            node.name =
                fmt::format("{}_{}{}{}", owner, words[0], nodes.size(), (contents & kStopsPlayers) != 0 ? mark : "");
            node.mesh = mesh;
            node.extras = tinygltf::Value(
                tinygltf::Value::Object{{"contents", tinygltf::Value(fmt::format("{}", fmt::join(words, " ")))}});
            nodes.push_back(append(document_.model.nodes, std::move(node)));
        }
    }
    return nodes;
}

std::vector<int> CollisionWriter::add_world() {
    // The editors slow down with a node for each of thousands of brushes.
    std::vector<Piece> pieces = add_pieces(map_.collision.bodies.at(0), true);
    for (std::size_t i = 0; i < map_.terrains.size(); ++i) {
        Triangles ground;
        ground.add(bmap::TerrainView(map_, map_.terrains[i]));
        pieces.push_back(add_piece(ground, map_.collision.terrains[i].contents, false));
    }
    return add_nodes(pieces, "world");
}

std::vector<int> CollisionWriter::add_copy(std::int32_t body, const std::string& owner) {
    const auto [entry, is_new] = pieces_.try_emplace(body);
    if (is_new && body >= 0) {
        entry->second = add_pieces(map_.collision.bodies[body], false);
    }
    return add_nodes(entry->second, owner);
}

}  // namespace bspc::gltf
