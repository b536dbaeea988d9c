#pragma once

// The lights of one frame. There is no GL in here.

#include <vector>

#include "loader/lights.hpp"
#include "materials.hpp"
#include "renderer/renderer.hpp"

namespace renderer {

/// Ambient rays come from all round, but more from above. Even ones light every spectrum, and come more from the eye.
enum class Rays : std::uint8_t { from_point, parallel, ambient, even };

/// One stage of one light, measured from the eye.
struct Light {
    /// The half axes, right-handed, and the centre of a box that holds it.
    std::array<float, 12> box{};
    /// Four columns. It gives s, t, the falloff's coordinate and q.
    std::array<float, 16> to_light{};
    Rays rays = Rays::from_point;
    bmap::Vector source{};
    /// Where an image is lacking, a soft curve takes its place unless `is_hard`.
    StageValue stage;
    Image falloff;
    std::array<bool, 2> is_hard{};
    /// A blend light's.
    decl::Blend blend;
    int spectrum = 0;
    bool has_highlights = true;
    /// The first of LightList::beam_texels, and the end. It falls in every area if they are equal.
    std::array<int, 2> beam_texels{};

    /// False only if it has no part in a sphere.
    [[nodiscard]] bool may_touch(const bmap::Vector& centre, double radius) const;
};

class LightList {
public:
    explicit LightList(const loader::World& world);

    /// Leaves out those that are beside the view, or reach no area that is drawn.
    void build(const Frame& frame, const std::vector<bool>& is_area_drawn, Materials& materials);

    std::vector<Light> lights;
    std::vector<Light> blend_lights;
    std::vector<Light> fogs;
    /// As light.glsl reads them.
    std::vector<Floats4> beam_texels;
    /// How many of the map's lights those come from.
    std::size_t count = 0;

private:
    void add_from_map(std::uint32_t index, const Frame& frame, const std::vector<bool>& is_area_drawn,
                      Materials& materials);
    std::array<int, 2> add_beams(std::span<const loader::Beam> beams, const bmap::Point& eye,
                                 const std::vector<bool>& is_area_drawn);

    const loader::World& world_;
    const bmap::Map& map_;
    float ambient_;
    std::vector<bmap::LightVolume> volumes_;
    /// The areas that have a sky.
    std::vector<loader::Beam> sky_beams_;
    std::vector<loader::Beam> beams_;
};

}  // namespace renderer
