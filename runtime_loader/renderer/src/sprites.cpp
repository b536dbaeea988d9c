#include "sprites.hpp"

#include <numbers>

namespace renderer {
namespace {

/// Counter-clockwise from the front. The first and the third are the ends of its diagonal.
using Quad = std::array<std::uint16_t, 4>;

bmap::Point place_of(const bmap::Vertex& vertex) {
    return {vertex.position[0], vertex.position[1], vertex.position[2]};
}

/// Pairs the triangles that share their longest edge. A model's are in no particular order.
std::vector<Quad> find_quads(std::span<const bmap::Vertex> vertices, std::span<const std::uint16_t> indices) {
    std::vector<Quad> quads;
    std::map<std::pair<std::uint16_t, std::uint16_t>, std::uint16_t> apexes;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const auto corner = [&](std::size_t i) { return indices[first + i % 3]; };
        const std::size_t edge = std::ranges::max(std::array<std::size_t, 3>{0, 1, 2}, {}, [&](std::size_t i) {
            return length(difference(place_of(vertices[corner(i)]), place_of(vertices[corner(i + 1)])));
        });
        if (const auto other = apexes.extract({corner(edge + 1), corner(edge)})) {
            quads.push_back({corner(edge), other.mapped(), corner(edge + 1), corner(edge + 2)});
        } else {
            apexes[{corner(edge), corner(edge + 1)}] = corner(edge + 2);
        }
    }
    return quads;
}

bmap::Point halfway(const bmap::Point& a, const bmap::Point& b) {
    return along(a, difference(b, a), 0.5);
}

/// A square about the quad's middle, with the same diagonal and its image upright.
void add_sprite(Quad quad, std::span<const bmap::Vertex> vertices, std::span<SpriteCorner> corners) {
    const bmap::Point first = place_of(vertices[quad[0]]);
    const bmap::Point third = place_of(vertices[quad[2]]);
    const auto half = static_cast<float>(length(difference(first, third)) / (2 * std::numbers::sqrt2));
    std::ranges::rotate(quad, std::ranges::min_element(quad, {}, [&](std::uint16_t corner) {
                            return vertices[corner].texture[0] + vertices[corner].texture[1];
                        }));
    for (std::size_t i = 0; i < quad.size(); ++i) {
        corners[quad[i]] = {.pivot = to_floats(halfway(first, third)),
                            .right = i < 2 ? -half : half,
                            .up = i == 0 || i == 3 ? half : -half};
    }
}

/// Each short edge turns about its middle.
void add_tube(Quad quad, std::span<const bmap::Vertex> vertices, std::span<SpriteCorner> corners) {
    const auto at = [&](std::size_t i) { return place_of(vertices[quad[i % 4]]); };
    const auto edge = [&](std::size_t i) { return length(difference(at(i), at(i + 1))); };
    if (edge(0) + edge(2) > edge(1) + edge(3)) {
        std::ranges::rotate(quad, quad.begin() + 1);
    }
    const bmap::Vector axis = to_floats(difference(halfway(at(2), at(3)), halfway(at(0), at(1))));
    for (std::size_t i = 0; i < quad.size(); ++i) {
        const std::size_t start = i - i % 2;
        const auto half = static_cast<float>(edge(start) / 2);
        corners[quad[i]] = {to_floats(halfway(at(start), at(start + 1))), i == 0 || i == 3 ? -half : half, axis};
    }
}

}  // namespace

Sprites::Sprites(const bmap::Map& map) {
    for (std::uint32_t index = 0; index < map.surfaces.size(); ++index) {
        const bmap::Surface& surface = map.surfaces[index];
        const Deform::Kind kind = facing_deform_of(map, map.materials[surface.material]);
        if (kind == Deform::Kind::none) {
            continue;
        }
        const auto vertices = surface.vertices.of(map.vertices);
        shifts[index] = static_cast<std::int32_t>(corners.size()) - static_cast<std::int32_t>(surface.vertices.first);
        corners.resize(corners.size() + vertices.size());
        for (const Quad& quad : find_quads(vertices, surface.indices.of(map.indices))) {
            (kind == Deform::Kind::tube ? add_tube : add_sprite)(quad, vertices,
                                                                 std::span(corners).last(vertices.size()));
        }
    }
}

}  // namespace renderer
