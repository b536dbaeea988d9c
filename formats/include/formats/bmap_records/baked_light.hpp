#pragma once

// A compiled map's lightmap and probes.

#include <vector>

#include "formats/bmap_records/basics.hpp"

namespace bmap {

/// Red, green and blue from 0 to 65,408, as GL_RGB9_E5 holds them. formats/bmap_baked_light.hpp has the unit.
using PackedLight = std::uint32_t;

/// What the lightmap and the probes of one map share.
struct Bake {
    enum class Quality : std::uint8_t { fast, full };
    static constexpr std::uint32_t kLargestAtlas = 8192;

    Quality quality = Quality::fast;
    /// How light is shown: see shown_light(). Both Quake and Quake 3 have 2.2 and 2.
    float gamma = 1;
    float ceiling = 65408;
    /// The atlas, in texels. Both are multiples of 4.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// In units, on most surfaces.
    float texel_size = 0;
    /// The probes' grid: its least node, the distance between nodes, and their number along each axis.
    Point probe_origin{};
    float probe_spacing = 1;
    std::array<std::uint32_t, 3> probe_nodes{};
};

/// The light at one point in open space. Each array is for surfaces that face +x, -x, +y, -y, +z and -z.
struct Probe {
    static constexpr std::size_t kMostAtNode = 16;

    /// The node nearest to it, as x + columns * (y + rows * z). Where walls part the space round a node, it has
    /// several.
    std::uint32_t node = 0;
    /// From that node.
    Vector offset{};
    /// In whole units: how far it is to the first thing that casts a shadow.
    std::array<std::uint16_t, 6> clearance{};
    /// These mean what BakedLight's do.
    std::array<PackedLight, 6> direct{};
    std::array<PackedLight, 6> bounced{};
    std::array<PackedLight, 6> live{};
};

/// Lights that flicker or switch together. Their light is kept apart from the rest, so that it can change.
struct LightStyle {
    static constexpr std::uint32_t kStartsOff = 1;
    static constexpr std::size_t kMost = 256;

    /// The `targetname` by which the game switches them. It is empty for those that only flicker.
    Text name;
    /// A letter for each tenth of a second, over and over: `a` is dark, and `m` is as baked. Empty for steady light.
    Text pattern;
    /// Their `style` key, or 0.
    std::uint32_t number = 0;
    std::uint32_t flags = 0;
};

/// What one style adds to a texel of BakedLight::direct.
struct StyledTexel {
    std::uint32_t texel = 0;
    std::uint32_t style = 0;
    PackedLight light = 0;
};

/// What one style adds to a Probe::direct.
struct StyledProbe {
    std::uint32_t probe = 0;
    std::uint32_t style = 0;
    std::array<PackedLight, 6> light{};
};

/// formats/bmap_baked_light.hpp says how to draw it. All the arrays are empty in a map without baked light.
struct BakedLight {
    /// One, or none.
    std::vector<Bake> bakes;
    /// For each of Map::vertices: its place in the atlas, from 0 to 1. Both are -1 throughout a surface that has no
    /// lightmap, and is lit by the probes.
    std::vector<std::array<float, 2>> coordinates;

    // The layers of the atlas, each in rows from t = 0.

    /// Straight from the steady lights with Light::kBaked, the suns, the sky and glowing surfaces, and minimum light.
    std::vector<PackedLight> direct;
    /// From any steady source, baked or live, by way of other surfaces.
    std::vector<PackedLight> bounced;
    /// Straight from the steady lights that stay live. It answers questions, and is not drawn. It may be empty.
    std::vector<PackedLight> live;
    /// How direct and bounced light together change with the normal: see bumped_share().
    std::vector<std::array<std::uint8_t, 3>> directions;

    /// In order of node.
    std::vector<Probe> probes;

    std::vector<LightStyle> styles;
    /// In order of texel, and of probe.
    std::vector<StyledTexel> styled_texels;
    std::vector<StyledProbe> styled_probes;
};

}  // namespace bmap
