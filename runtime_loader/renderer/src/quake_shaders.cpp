#include "quake_shaders.hpp"

#include <algorithm>

#include "formats/bmap_baked_light.hpp"
#include "quake_skies.hpp"

namespace renderer {
namespace {

bool replaces(const bmap::Stage& stage) {
    return decl::Blend{stage.source_factor, stage.destination_factor} == decl::Blend{};
}

/// Whether it multiplies what is under it. For a lightmap, the blends that double only make up for its low range.
bool multiplies(const bmap::Stage& stage) {
    using enum decl::BlendFactor;
    constexpr std::array<decl::Blend, 4> kProducts{{{destination_color, zero},
                                                    {zero, source_color},
                                                    {destination_color, source_color},
                                                    {destination_color, one_minus_destination_alpha}}};
    return stage.kind == decl::StageKind::unlit &&
           std::ranges::count(kProducts, decl::Blend{stage.source_factor, stage.destination_factor}) > 0;
}

/// DarkPlaces takes a `$lightmap` after an image for its light whatever the blend, so its shaders often give none.
bool lights_the_image(const bmap::Map& map, const bmap::Stage& stage) {
    return is_lightmap(map, stage) && (multiplies(stage) || replaces(stage) || blends_by_alpha(stage));
}

/// Quake 3 keeps the light of a surface that has no lightmap in its vertices' colours, or takes it from a grid.
bool is_lit_at_vertices(const bmap::Map& map, const bmap::Material& material, const bmap::Stage& stage) {
    const bmap::Bake* bake = bmap::bake_of(map);
    if (bake == nullptr || bake->gamma == 1 ||
        std::ranges::any_of(material.stages.of(map.stages),
                            [&](const bmap::Stage& other) { return is_lightmap(map, other); })) {
        return false;
    }
    return vertex_color_of(map, stage)[1] > 0 ||
           word_of(map, find_property(map, stage.properties, "rgbGen")) == "lightingDiffuse";
}

}  // namespace

bool is_of_a_quake_game(const bmap::Map& map) {
    const bmap::Bake* bake = bmap::bake_of(map);
    return (bake != nullptr && bake->gamma != 1) ||
           std::ranges::any_of(map.materials, [&](const bmap::Material& each) { return is_quake_sky(map, each); }) ||
           std::ranges::any_of(map.stages, [&](const bmap::Stage& stage) {
               return is_lightmap(map, stage) || has_property(map, stage.properties, "warp");
           });
}

bool is_lightmap(const bmap::Map& map, const bmap::Stage& stage) {
    return map.text(stage.image) == "$lightmap";
}

bool blends_by_alpha(const bmap::Stage& stage) {
    return stage.source_factor == decl::BlendFactor::source_alpha &&
           stage.destination_factor == decl::BlendFactor::one_minus_source_alpha;
}

std::size_t count_lightmapped_stages(const bmap::Map& map, const bmap::Material& material,
                                     std::span<const bmap::Stage* const> stages) {
    const auto is_image = [&](const bmap::Stage* stage) {
        return stage->kind == decl::StageKind::unlit && stage->tex_gen == decl::TexGen::none &&
               !is_lightmap(map, *stage);
    };
    if (stages.size() < 2 || material.coverage == decl::Coverage::translucent || !replaces(*stages[0])) {
        return 0;
    }
    if (is_lightmap(map, *stages[0])) {
        return is_image(stages[1]) && (multiplies(*stages[1]) || replaces(*stages[1])) ? 2 : 0;
    }
    const auto end = std::find_if_not(stages.begin() + 1, stages.end(), [&](const bmap::Stage* stage) {
        return is_image(stage) && blends_by_alpha(*stage) && stage->alpha_test.count == 0;
    });
    const bool is_lit = is_image(stages[0]) && end != stages.end() && lights_the_image(map, **end);
    return is_lit ? end - stages.begin() + 1 : 0;
}

Floats4 vertex_color_of(const bmap::Map& map, const bmap::Stage& stage) {
    using enum decl::VertexColor;
    const auto mode_by = [&](std::string_view keyword, decl::VertexColor otherwise) {
        const std::string_view word = word_of(map, find_property(map, stage.properties, keyword));
        if (word == "oneMinusVertex") {
            return inverse_modulate;
        }
        return word == "vertex" ? modulate : otherwise;
    };
    const decl::VertexColor alpha = mode_by("alphaGen", ignore);
    const decl::VertexColor color = mode_by("rgbGen", alpha == ignore ? stage.vertex_color : ignore);
    const bool has_own_alpha = alpha != ignore || mode_by("rgbGen", ignore) == inverse_modulate;
    // In the order of decl::VertexColor.
    constexpr std::array<std::array<float, 2>, 3> kWeights{{{1, 0}, {0, 1}, {1, -1}}};
    const auto& of_color = kWeights[static_cast<std::size_t>(color)];
    const auto& of_alpha = kWeights[static_cast<std::size_t>(has_own_alpha ? alpha : color)];
    return {of_color[0], of_color[1], of_alpha[0], of_alpha[1]};
}

void draw_as_in_quake(UnlitStage& unlit, const bmap::Map& map, const bmap::Material& material,
                      const bmap::Stage& stage) {
    unlit.takes_baked_light = is_lightmap(map, stage) || is_lit_at_vertices(map, material, stage);
    const bool is_first = &stage == &map.stages[material.stages.first];
    if (lights_the_image(map, stage) && (!is_first || multiplies(stage))) {
        unlit.blend = {decl::BlendFactor::destination_color, decl::BlendFactor::zero};
    }
    unlit.has_highlight_alpha = word_of(map, find_property(map, stage.properties, "alphaGen")) == "lightingSpecular";
    if (const bmap::Property* vectors = find_property(map, stage.properties, "vector")) {
        for (std::size_t i = 0; i < 6; ++i) {
            unlit.planar_axes[i] = number_of(map, *vectors, i);
        }
    }
}

void test_depth_as_in_quake(Look& look, const bmap::Material& material) {
    using enum decl::StageFlag;
    const auto has_test = [](const StageValue& stage) { return stage.alpha_test != StageValue{}.alpha_test; };
    if (look.layers.empty() && !look.unlit.empty() && look.unlit.front().covers()) {
        look.cut_outs.clear();
    }
    bool is_before_test = !look.cut_outs.empty() && look.layers.empty();
    for (UnlitStage& stage : look.unlit) {
        is_before_test = is_before_test && !has_test(stage.value);
        if (is_before_test) {
            stage.flags |= decl::Flags{ignore_alpha_test}.bits();
        }
        if (material.coverage == decl::Coverage::translucent && stage.blend == decl::Blend{}) {
            stage.flags |= decl::Flags{depth_write}.bits();
        }
        // Its frame has no alpha, which therefore reads as 1. XreaL's masks still leave theirs.
        if (!bmap::has_flag(stage.flags, mask_red)) {
            stage.flags |= decl::Flags{mask_alpha}.bits();
        }
    }
}

}  // namespace renderer
