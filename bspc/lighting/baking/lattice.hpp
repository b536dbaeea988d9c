#pragma once

// The points at which light is worked out, and the charts that show them.
//
// A texel is filtered over a square two texels wide. Each connected piece of surface within that square is one luxel.
// So two triangles that share an edge read the same luxels along it, and there is no seam; and the floors on the two
// sides of a thin wall read different ones, and there is no leak. A chart is only a layout, in which each texel shows
// one luxel. A luxel may be in several.

#include "lighting/baking/islands.hpp"

namespace bspc::baking {

struct Luxel {
    static constexpr std::uint8_t kOpen = 255;
    static constexpr std::array<std::uint8_t, 4> kNoWalls{kOpen, kOpen, kOpen, kOpen};

    /// The point of its piece of surface that is nearest to the texel's middle, and the triangle that holds it.
    Vec3f point;
    std::uint32_t triangle = 0;
    /// Where its rays start.
    Vec3f eye;
    Vec3f normal;
    /// The luxels toward +s, -s, +t and -t, or kNoIndex.
    std::array<std::uint32_t, 4> next{};
    /// For each of those: kOpen, or how far toward it a wall starts, as a share of kOpen.
    std::array<std::uint8_t, 4> clear = kNoWalls;
    /// From 0 to 3. The corners of each cell of the lattice have all four.
    std::uint8_t phase = 0;
    /// It is inside something that stands on its surface.
    bool is_buried = false;

    /// kNoIndex if there is none, or a wall is in the way.
    [[nodiscard]] std::uint32_t open_next(std::size_t side) const {
        return clear[side] == kOpen ? next[side] : kNoIndex;
    }
    [[nodiscard]] bool has_walls() const { return clear != kNoWalls; }
};

struct Chart {
    Projection projection;
    /// The projected place of its first texel.
    Vec2f corner;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// Its first texel in Lattice::texels.
    std::size_t first = 0;

    /// In texels from the middle of the first.
    [[nodiscard]] Vec2f place_of(const Vec3f& position) const {
        const Vec2f last(static_cast<float>(width - 1), static_cast<float>(height - 1));
        return (projection(position) - corner).cwiseMax(0).cwiseMin(last);
    }
};

struct WeightedLuxel {
    std::uint32_t luxel = 0;
    float weight = 0;
};

struct Lattice {
    std::vector<Luxel> luxels;
    std::vector<Chart> charts;
    /// The luxel that each texel shows, chart by chart, in rows.
    std::vector<std::uint32_t> texels;
    /// For each triangle.
    std::vector<std::uint32_t> chart_of;

    /// How far a position lies from the luxel toward its neighbour on that side, where 1 is at the neighbour.
    [[nodiscard]] float share_toward(const Luxel& luxel, std::size_t side, const Vec3f& position) const;

    /// For a point of the triangle: the nearest luxel that is on its side of any wall.
    [[nodiscard]] std::uint32_t nearest(std::uint32_t triangle, const Vec3f& position) const;

    /// What a bilinear filter reads there.
    [[nodiscard]] std::array<WeightedLuxel, 4> around(std::uint32_t triangle, const Vec3f& position) const;
};

/// With texels that are `coarseness` times the size of the islands' own.
Lattice build_lattice(const BakeScene& scene, const Islands& islands, float coarseness);

}  // namespace bspc::baking
