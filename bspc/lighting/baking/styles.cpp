#include "lighting/baking/styles.hpp"

#include <algorithm>

#include "base/records.hpp"
#include "formats/bmap_baked_light.hpp"
#include "lighting/baking/atlas.hpp"
#include "lighting/baking/probe_grid.hpp"

namespace bspc::baking {
namespace {

Color styled_light(const DirectLight& direct) {
    return direct.baked.light.max(direct.minimum).max(0);
}

}  // namespace

std::vector<bmap::StyledTexel> light_styled_luxels(const StyleGround& ground, BakeProgress& progress, double share) {
    const SceneLights& sources = ground.scene.lights;
    std::vector<bmap::StyledTexel> styled;
    for (std::uint32_t style = 0; style < sources.styles; ++style) {
        const DirectLighter lighter(ground.scene, ground.tracer, static_cast<StyleId>(style));
        const std::vector<DirectLight> direct = light_luxels(ground.fine, ground.samples, lighter, progress, share);
        std::vector<FinalLight> lights(direct.size());
        for (std::size_t luxel = 0; luxel < direct.size(); ++luxel) {
            if (const Color light = styled_light(direct[luxel]); light.maxCoeff() > 0) {
                const float openness = blend_of(ground.blends[luxel], ground.gathered).openness;
                lights[luxel].direct = clean_share(sources.ambience, openness) * light;
            }
        }
        lights = ground.mender.mend(std::move(lights));
        for (std::uint32_t luxel = 0; luxel < lights.size(); ++luxel) {
            if (lights[luxel].direct.maxCoeff() > sources.model.faintest) {
                styled.push_back({luxel, style, pack(lights[luxel].direct)});
            }
        }
    }
    std::ranges::stable_sort(styled, {}, &bmap::StyledTexel::texel);
    return styled;
}

std::vector<bmap::StyledProbe> light_styled_probes(const BakeScene& scene, const Tracer& tracer,
                                                   const bmap::BakedLight& baked, BakeProgress& progress) {
    std::vector<Sample> samples;
    for (const bmap::Probe& probe : baked.probes) {
        add_probe_samples((to_vector(bmap::place_of(baked.bakes.front(), probe)) - scene.origin).cast<float>(),
                          samples);
    }
    std::vector<bmap::StyledProbe> styled;
    for (std::uint32_t style = 0; style < scene.lights.styles; ++style) {
        const std::vector<DirectLight> direct =
            DirectLighter(scene, tracer, static_cast<StyleId>(style)).shine(samples, Sources::all, progress, 0);
        for (std::uint32_t probe = 0; probe < baked.probes.size(); ++probe) {
            bmap::StyledProbe each{probe, style};
            std::ranges::transform(std::span(direct).subspan(probe * each.light.size(), each.light.size()),
                                   each.light.begin(),
                                   [](const DirectLight& side) { return pack(styled_light(side)); });
            if (each.light != bmap::StyledProbe{}.light) {
                styled.push_back(each);
            }
        }
    }
    std::ranges::stable_sort(styled, {}, &bmap::StyledProbe::probe);
    return styled;
}

}  // namespace bspc::baking
