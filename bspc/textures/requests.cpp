#include "textures/texture.hpp"

#include "textures/built_in.hpp"

namespace bspc {
namespace {

using decl::BlendFactor;
using decl::StageKind;

bool is_source_alpha(BlendFactor factor) {
    return factor == BlendFactor::source_alpha || factor == BlendFactor::one_minus_source_alpha ||
           factor == BlendFactor::source_alpha_saturate;
}

/// For a stage with no alpha test.
TextureUse color_use(const decl::Stage& stage) {
    if (stage.kind == StageKind::specular) {
        return TextureUse::specular;
    }
    if (stage.blend.source == BlendFactor::source_alpha) {
        return TextureUse::blended;
    }
    const bool reads_alpha = is_source_alpha(stage.blend.source) || is_source_alpha(stage.blend.destination);
    return reads_alpha || stage.program ? TextureUse::color_and_alpha : TextureUse::color;
}

/// Whether a stage blends by the alpha that the stages before it have left in the frame.
bool reads_frame_alpha(const decl::Stage& stage) {
    const auto reads = [](BlendFactor factor) {
        return factor == BlendFactor::destination_alpha || factor == BlendFactor::one_minus_destination_alpha;
    };
    return reads(stage.blend.source) || reads(stage.blend.destination);
}

TextureRequest request_of(const decl::Stage& stage, MaterialRole role) {
    if (role == MaterialRole::light || stage.kind == StageKind::attenuation_xy ||
        stage.kind == StageKind::attenuation_z || stage.kind == StageKind::parallax) {
        return {stage.texture, TextureUse::data};
    }
    if (stage.kind == StageKind::bump || stage.kind == StageKind::heat_haze || stage.kind == StageKind::liquid) {
        return {stage.texture, TextureUse::normal};
    }
    if (!stage.alpha_test) {
        return {stage.texture, color_use(stage)};
    }
    // The test sees the texel's alpha times the stage's. One that moves has no single coverage to keep.
    const std::optional<float> threshold = stage.alpha_test->constant();
    const float alpha = stage.color[3].constant().value_or(1);
    if (!threshold || !(alpha > 0)) {
        return {stage.texture, TextureUse::blended};
    }
    return {stage.texture, TextureUse::alpha_tested, *threshold / alpha};
}

}  // namespace

MaterialRequests texture_requests(const decl::Material& material, MaterialRole role) {
    MaterialRequests requests;
    requests.stages.resize(material.stages.size());
    bool frame_alpha_is_read = false;
    for (std::size_t index = material.stages.size(); index-- > 0;) {
        const decl::Stage& stage = material.stages[index];
        if (!stage.flags.has(decl::StageFlag::generated) && !is_made_at_run_time(stage.texture.image)) {
            TextureRequest& request = requests.stages[index].emplace(request_of(stage, role));
            const bool writes_alpha = !stage.lit() && !stage.flags.has(decl::StageFlag::mask_alpha);
            if (request.use == TextureUse::color && writes_alpha && frame_alpha_is_read) {
                request.use = TextureUse::color_and_alpha;
            }
        }
        frame_alpha_is_read = frame_alpha_is_read || reads_frame_alpha(stage);
    }
    if (material.light_falloff) {
        requests.light_falloff = {{.image = *material.light_falloff, .wrap = decl::Wrap::clamp}, TextureUse::data};
    }
    return requests;
}

}  // namespace bspc
