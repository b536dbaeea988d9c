#pragma once

#include <map>

#include "geometry.hpp"
#include "programs.hpp"
#include "shadow_plan.hpp"
#include "textures.hpp"

namespace renderer {

/// The lights' shadow maps. A layer is drawn again only when it would come out otherwise than it is.
class ShadowMaps {
public:
    /// What casters are drawn with.
    struct Tools {
        /// Casters have the levels of detail that are drawn for this eye, or they would shade their own surfaces.
        bmap::Point eye;
        Materials& materials;
        const Programs& programs;
        const Textures& textures;
        Geometry& geometry;
    };

    ShadowMaps(const loader::World& world, Poses& poses);

    /// Brings up to date the maps of the lights that are drawn. Those of other lights stay while the budget has room.
    /// Changes the framebuffer, the viewport and the geometry's list.
    void update(std::span<const Shadow> shadows, std::size_t budget, const Tools& tools);

    /// Sets shadow.glsl's uniforms, for a light with no shadow if that is null.
    void bind(const Program& program, const Shadow* shadow, const bmap::Point& eye) const;

    /// For when the shaders change.
    void forget() { maps_.clear(); }

    [[nodiscard]] std::size_t bytes() const;

private:
    struct ShadowMap {
        gl::Texture texture;
        int size = 0;
        /// For each layer, a hash of all that was drawn into it.
        std::vector<std::size_t> contents;
        /// The same for the whole of a point light.
        std::size_t whole = 0;
        std::uint64_t last_used = 0;
    };

    void list_casters(const Shadow& shadow, const ShadowLayer* layer, const Tools& tools);
    void update_map(const Shadow& shadow, std::size_t budget, const Tools& tools);
    /// Frees the maps that were used longest ago.
    void shrink_to(std::size_t most_bytes);
    void draw_layer(const Shadow& shadow, const ShadowLayer& layer, bool is_plain, const Tools& tools) const;

    loader::Culler culler_;
    DrawList casters_;
    bool may_need_plain_layers_;
    gl::Framebuffer framebuffer_;
    /// By Shadow::light.
    std::map<std::uint32_t, ShadowMap> maps_;
    std::uint64_t frame_ = 0;
};

}  // namespace renderer
