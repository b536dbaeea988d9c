#pragma once

// What gives the vertices of a Quake 3 map their alpha, by which a shader blends one image into another.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "decl/material.hpp"
#include "geometry/plane.hpp"

namespace bspc {

/// Which of a terrain's layers each place has.
struct LayerMap {
    /// What the grid is stretched over, in the world.
    Box bounds;
    /// Along x, y and z.
    std::array<std::size_t, 3> size{1, 1, 1};
    /// In rows along x, from the greatest y, and then from the least z.
    std::vector<std::uint8_t> layers;
    /// For each material that blends two layers, by its canonical name: the layer that an alpha of 1 shows.
    std::map<std::string, int> upper_layers;

    [[nodiscard]] int layer_at(const Vec3& point) const;
};

/// One `q3map_alphaMod`. It makes the alpha `kept * alpha * facing + given`.
struct AlphaMod {
    double kept = 1;
    double given = 0;
    /// `facing` is the dot product of this and the normal, to that power, measured within that range.
    Vec3 direction = Vec3::Zero();
    int power = 0;
    std::array<double, 2> range{0, 1};

    [[nodiscard]] double apply(double alpha, const Vec3& normal) const;
};

/// In the order in which they act.
std::vector<AlphaMod> alpha_mods_of(const decl::Material& material);

/// Whether a stage has `alphaGen vertex` or `oneMinusVertex`.
bool blends_by_vertex_alpha(const decl::Material& material);

/// A brush that changes the alpha of the vertices in it.
struct AlphaVolume {
    /// In the world, facing outward.
    std::vector<Plane> sides;
    std::vector<AlphaMod> mods;
};

struct VertexPaint {
    std::vector<LayerMap> terrains;
    std::vector<AlphaVolume> volumes;
};

}  // namespace bspc
