#pragma once

#include "environments.hpp"
#include "geometry.hpp"
#include "light_list.hpp"
#include "programs.hpp"
#include "quake_fog.hpp"
#include "shadow_maps.hpp"
#include "targets.hpp"
#include "terrain_layers.hpp"
#include "textures.hpp"

namespace renderer {

/// The steps of one frame. Each sets the state that it needs, and draws into the framebuffer that is bound.
struct Passes {
    const bmap::Map& map;
    const Frame& frame;
    Effects effects;
    const DrawList& list;
    const LightList& lights;
    const ShadowMaps& shadows;
    const Programs& programs;
    const Textures& textures;
    Environments& environments;
    Geometry& geometry;
    TerrainLayers& terrain;
    /// Whether unlit and translucent stages are blended as sRGB values, between two calls of recode().
    bool blends_in_srgb;

    /// Which opaque surface is in each pixel, and where.
    void draw_places() const;
    /// What lights will find there, and its baked light.
    void draw_layers() const;
    void draw_lights(std::span<const Light> some) const;
    /// Darkens the light that the scene holds so far, in corners. Leaves the scene bound.
    void draw_occlusion(const Targets& targets) const;
    /// Unlit stages, and all of a translucent surface.
    void draw_blended(std::span<const Draw> draws) const;
    /// Fog lights and blend lights.
    void draw_fog() const;
    void draw_quake_fog(const QuakeFog& fog) const;
    /// Copies the scene to its sRGB target or back, and leaves that bound. Does nothing unless it blends in sRGB.
    void recode(const Targets& targets, bool to_srgb) const;

    void draw_tints() const;
    void draw_probes() const;
    void draw_wireframe() const;
    void draw_lines() const;

    void tone_map() const;
    void smooth_edges() const;

private:
    /// For a program that is drawn between the calls of recode().
    const Program& use_blending(ProgramId id) const;
    /// Sets baked.glsl's uniforms.
    void set_baked_light(const Program& program, const Draw& draw, bool is_wanted = true) const;
    void set_layer(const Program& program, const Layer& layer, bool has_normal_map) const;
    void draw_opaque_layers(const Draw& draw) const;
    void draw_with_light(const Program& program, const Light& light, const Draw* draw = nullptr) const;
    void draw_translucent_layers(const Draw& draw, const Coat& coat) const;
    void draw_unlit(const Draw& draw, const Coat& coat, const UnlitStage& stage) const;
};

}  // namespace renderer
