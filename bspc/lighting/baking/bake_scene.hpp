#pragma once

// All that a bake depends on, as one value. Positions are measured from its origin, so that floats hold them.

#include <array>
#include <optional>
#include <vector>

#include "formats/image.hpp"
#include "input/light_sources.hpp"

namespace bspc::baking {

using Vec2f = Eigen::Vector2f;
using Box3f = Eigen::AlignedBox3f;

/// In units: how far before its surface a ray starts or ends, so that rounding does not put it behind.
inline constexpr float kLift = 0.125F;
/// In units: further than anything in a map is from anything else.
inline constexpr float kEndless = 1 << 21;

inline float brightness_of(const Color& color) {
    return color.sum() * (1.0F / 3);
}

/// Light passes where the image's alpha is not above the threshold, or with `is_inverse` where it is.
struct CutOut {
    formats::Image image;
    float threshold = 0.5F;
    bool is_inverse = false;
};

/// What a material does to the light that meets it.
struct Finish {
    // Every scene's finishes start with these, and go on with those of the map's materials.
    static constexpr std::uint32_t kBlack = 0;
    /// A sky that is not drawn.
    static constexpr std::uint32_t kPlainSky = 1;
    /// What a ray ends in that meets nothing. It is open, as a sky is, but gives no light.
    static constexpr std::uint32_t kVoid = 2;
    static constexpr std::uint32_t kFirstOfMaterials = 3;

    Color albedo = Color::Zero();
    bool is_sky = false;
    Color sky_above = Color::Zero();
    Color sky_below = Color::Zero();
    bool is_two_sided = false;
    std::optional<CutOut> cut_out;
};

struct MeshVertex {
    Vec3f position;
    Vec3f normal;
    Vec2f texture;
};

struct MeshTriangle {
    std::array<std::uint32_t, 3> corners{};
    std::uint32_t finish = 0;
    /// Of BakeScene::receivers, in the mesh that has lightmaps.
    std::uint32_t receiver = 0;
    bool casts_shadow = true;
};

struct Mesh {
    std::vector<MeshVertex> vertices;
    std::vector<MeshTriangle> triangles;

    [[nodiscard]] std::array<Vec3f, 3> corners_of(std::uint32_t triangle) const {
        const auto [a, b, c] = triangles[triangle].corners;
        return {vertices[a].position, vertices[b].position, vertices[c].position};
    }
};

/// Twice as long as the triangle is large.
inline Vec3f area_vector(const std::array<Vec3f, 3>& corners) {
    return (corners[1] - corners[0]).cross(corners[2] - corners[0]);
}

/// A surface of the map that gets a lightmap.
struct Receiver {
    std::uint32_t surface = 0;
    /// Of BakeScene::lit. They are the surface's, in their order.
    bmap::Range vertices;
    bmap::Range triangles;
    /// The entity's number. Surfaces of two entities never share a chart.
    std::uint32_t entity = 0;
    /// It has coarser levels of detail, so each of its vertices can have only one place in the atlas.
    bool is_tile = false;
    /// Only its back is drawn, so its triangles have been turned over.
    bool is_inside_out = false;
    Color minimum = Color::Zero();
};

struct PlacedModel {
    std::uint32_t model = 0;
    Eigen::Matrix<float, 3, 4> placement;
};

/// A triangle that glows evenly from its front.
struct Emitter {
    std::array<Vec3f, 3> corners;
    Color radiance;
};

/// A lamp that stands on a surface, and is to be moved off it as far as there is room.
struct SurfaceLamp {
    Lamp lamp;
    Vec3f offset;
};

/// One stage of an id Tech 4 light.
struct VolumeLight {
    /// A light that passes walls still bounces only from what it sees, so that no bounce crosses a wall.
    enum class Spread : std::uint8_t { shadowed, through_walls, ambient };

    /// Gives s, t, the falloff's coordinate and q, as in bmap::LightVolume.
    Eigen::Matrix4f to_light;
    /// Its place, or for a parallel light the way toward it.
    Vec3f source;
    bool is_parallel = false;
    Spread spread = Spread::shadowed;
    std::array<Vec3f, 2> bounds;
    Color color;
    /// A soft curve takes the place of one that is empty.
    formats::Image image;
    formats::Image falloff;
};

struct SceneLights {
    std::vector<Lamp> lamps;
    std::vector<SurfaceLamp> surface_lamps;
    std::vector<Sun> suns;
    std::vector<Emitter> emitters;
    /// These stay live, so only their bounces are drawn.
    std::vector<VolumeLight> volumes;
    Ambience ambience;
    LightModel model;
    std::size_t styles = 0;
};

struct BakeScene {
    Vec3 origin = Vec3::Zero();
    std::vector<Finish> finishes;
    /// The triangles that get a lightmap.
    Mesh lit;
    std::vector<Receiver> receivers;
    /// The rest of the world that stops light: the sky, and the sides of brushes that are not drawn.
    Mesh unlit;
    std::vector<Mesh> models;
    std::vector<PlacedModel> placed;
    SceneLights lights;
};

/// How much work a bake does.
struct Effort {
    bmap::Bake::Quality quality{};
    /// In units, unless the surfaces would then have more than `most_texels`.
    float texel_size = 0;
    std::uint32_t most_texels = 0;
    /// From each point at which bounced light is gathered. The first few also carry it from bounce to bounce.
    std::uint32_t gather_rays = 0;
    std::uint32_t bounce_rays = 0;
    int most_bounces = 0;
    std::uint32_t probes = 0;
    std::uint32_t probe_rays = 0;
};

}  // namespace bspc::baking
