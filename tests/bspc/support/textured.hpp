#pragma once

// Maps whose textures have levels to stream, and the levels that their pixels call for, by brute force.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bspc/support/prop_game.hpp"
#include "loader/culler.hpp"

namespace bspc::testing {

/// The images t0.png, t1.png and so on, each of another plain colour; a material of each name with that diffuse map,
/// unless `materials` declares it; and for each a model such as t0.obj, a cube 32 wide with the image once on a side.
support::Files textured_files(int count, std::uint32_t side, const std::string& materials = "");

/// A room_grid() with a pillar in each room. The pillars have the materials t0, t1 and so on, by turns.
TestMap gallery(int columns, int rows, int materials);

/// Throws if there is none of that name.
std::uint32_t texture_named(const bmap::Map& map, std::string_view name);

/// By texture: the finest level that the chunk's row holds.
std::vector<std::uint32_t> levels_in_row(const bmap::Map& map, std::uint32_t chunk);

/// What is drawn from one place, in every direction.
class Panorama {
public:
    Panorama(const loader::World& world, const Vec3& eye, float time);

    /// Traces pixels of a picture that is so many high, out to its corners. Lowers each texture's entry in `finest` to
    /// the fractional level that they call for under 16-fold anisotropic filtering.
    void sample(const loader::View& view, int height, std::span<double> finest) const;

private:
    struct Triangle {
        /// From the eye.
        Vec3 corner;
        std::array<Vec3, 2> edges;
        Vec3 normal;
        /// From steps along the edges to steps of the texture coordinates.
        Eigen::Matrix2d mapping;
        std::uint32_t material;
        bool has_normal_map;

        /// Where a ray meets its plane: along each edge, and then along the ray.
        [[nodiscard]] Vec3 meet(const Vec3& ray) const;
    };

    void add(const bmap::Surface& surface, const bmap::Placement& placement, bool has_normal_map);
    [[nodiscard]] const Triangle* first_hit(const Vec3& ray) const;
    [[nodiscard]] Eigen::Matrix2d to_texels(const bmap::Stage& stage) const;

    const bmap::Map& map_;
    float time_;
    std::vector<Triangle> triangles_;
};

}  // namespace bspc::testing
