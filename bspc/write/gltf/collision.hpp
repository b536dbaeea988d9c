#pragma once

#include <map>

#include "formats/bmap.hpp"
#include "write/gltf/document.hpp"

namespace bspc::gltf {

/// Adds what collides, as meshes that are not seen. What stops a player has a name from which Godot makes a body.
class CollisionWriter {
public:
    CollisionWriter(Document& document, const bmap::Map& map) : document_(document), map_(map) {}

    /// New nodes for body 0 and the terrains.
    std::vector<int> add_world();

    /// New nodes for one copy of an object's body, named after `owner`. The copies share their meshes.
    std::vector<int> add_copy(std::int32_t body, const std::string& owner);

private:
    struct Piece {
        int mesh = -1;
        bmap::Contents contents = 0;
        bool is_convex = false;
    };
    class Triangles;

    std::vector<Piece> add_pieces(const bmap::Body& body, bool joins_volumes);
    Piece add_piece(const Triangles& triangles, bmap::Contents contents, bool is_convex);
    std::vector<int> add_nodes(std::span<const Piece> pieces, const std::string& owner);

    Document& document_;
    const bmap::Map& map_;
    std::map<std::int32_t, std::vector<Piece>> pieces_;
    int material_ = -1;
};

}  // namespace bspc::gltf
