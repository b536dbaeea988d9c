#pragma once

// The lights of one frame. There is no GL in here.

#include <map>
#include <vector>

#include "loader/lights.hpp"
#include "materials.hpp"
#include "renderer/renderer.hpp"
#include "shadow_plan.hpp"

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
    /// The texture of an ambient light's cube map, or -1.
    std::int32_t environment = -1;
    /// A blend light's.
    decl::Blend blend;
    int spectrum = 0;
    bool has_highlights = true;
    /// The first of LightList::beam_texels, and the end. It falls in every area if they are equal.
    std::array<int, 2> beam_texels{};
    /// Of LightList::shadows, or -1 if it casts none.
    int shadow = -1;

    [[nodiscard]] bool is_ambient() const { return rays >= Rays::ambient; }
    /// False only if it has no part in a sphere.
    [[nodiscard]] bool may_touch(const bmap::Vector& centre, double radius) const;
};

class LightList {
public:
    explicit LightList(const loader::World& world);

    /// Leaves out those that are beside the view, or reach no area that is drawn.
    void build(const Frame& frame, Effects effects, const std::vector<bool>& is_area_drawn, Materials& materials);

    /// The ambient ones come first.
    std::vector<Light> lights;
    std::vector<Light> blend_lights;
    std::vector<Light> fogs;
    std::vector<Shadow> shadows;
    /// As light.glsl reads them.
    std::vector<Floats4> beam_texels;
    /// How many of the map's lights those come from.
    std::size_t count = 0;

private:
    /// What build() was given.
    struct Request {
        const Frame& frame;
        Effects effects;
        const std::vector<bool>& is_area_drawn;
        Materials& materials;
    };

    void add_from_map(std::uint32_t index, const Request& request);
    /// Returns whether any stage gives light.
    bool add_stages(Light light, const bmap::Light& source, const Request& request);
    void add_sky_light(const Request& request);
    void add_flashlight(const Request& request);
    std::array<int, 2> add_beams(std::span<const loader::Beam> beams, const Request& request);

    const loader::World& world_;
    const bmap::Map& map_;
    float ambient_;
    std::vector<bmap::LightVolume> volumes_;
    ShadowPlanner planner_;
    /// The areas under each sky, by the texture of its cube map, which is -1 for none.
    std::map<std::int32_t, std::vector<loader::Beam>> skies_;
    std::vector<loader::Beam> beams_;
};

}  // namespace renderer
