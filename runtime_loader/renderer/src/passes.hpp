#pragma once

#include "geometry.hpp"
#include "light_list.hpp"
#include "programs.hpp"
#include "textures.hpp"

namespace renderer {

/// The steps of one frame. Each sets the state that it needs, and draws into the framebuffer that is bound.
struct Passes {
    const bmap::Map& map;
    const Frame& frame;
    const DrawList& list;
    const LightList& lights;
    const Programs& programs;
    const Textures& textures;
    Geometry& geometry;

    /// Which opaque surface is in each pixel, and where.
    void draw_places() const;
    /// What lights will find there.
    void draw_layers() const;
    void draw_lights() const;
    /// Unlit stages, and all of a translucent surface.
    void draw_blended(std::span<const Draw> draws) const;
    /// Fog lights and blend lights.
    void draw_fog() const;

    void draw_tints() const;
    void draw_wireframe() const;
    void draw_lines() const;

    void tone_map() const;

private:
    void set_layer(const Program& program, const Layer& layer, bool has_normal_map) const;
    void draw_with_light(const Program& program, const Light& light, const Draw* draw = nullptr) const;
    void draw_translucent_layers(const Draw& draw) const;
    void draw_unlit(const Draw& draw, const UnlitStage& stage) const;
};

}  // namespace renderer
