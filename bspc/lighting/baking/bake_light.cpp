#include "lighting/baking/bake_light.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "lighting/baking/describe_scene.hpp"
#include "lighting/baking/probe_grid.hpp"
#include "lighting/baking/styles.hpp"
#include "lighting/baking/walls.hpp"

namespace bspc {

template <>
struct encoding::Custom<bmap::Text> {
    static void transfer(auto& io, auto& text) {
        encoding::transfer(io, text.first);
        encoding::transfer(io, text.count);
    }
};

namespace baking {
namespace {

constexpr Effort kFast{.quality = bmap::Bake::Quality::fast,
                       .texel_size = 16,
                       .most_texels = 1 << 20,
                       .gather_rays = 32,
                       .bounce_rays = 16,
                       .most_bounces = 8,
                       .probes = 1 << 13,
                       .probe_rays = 64};

constexpr Effort kFull{.quality = bmap::Bake::Quality::full,
                       .texel_size = 8,
                       .most_texels = 1 << 22,
                       .gather_rays = 256,
                       .bounce_rays = 32,
                       .most_bounces = 32,
                       .probes = 1 << 16,
                       .probe_rays = 256};

/// Bounced light and the sky's are soft, so they are gathered on a lattice with texels this many times as wide.
constexpr float kGatherCoarseness = 2;

BakeResult bake(const BakeScene& scene, const bmap::Map& map, const Effort& effort, BakeProgress& progress) {
    if (scene.lights.styles > bmap::LightStyle::kMost) {
        throw CannotBake(
            fmt::format("the lights have {} different names and styles, and at most {} can be baked; "
                        "remove 'targetname' from the lights that nothing switches, or give --light none",
                        scene.lights.styles, bmap::LightStyle::kMost));
    }
    progress.advance(0);
    const Tracer tracer(scene);
    const Islands islands = find_islands(scene, effort);
    Lattice fine = build_lattice(scene, islands, 1);
    Lattice coarse = build_lattice(scene, islands, kGatherCoarseness);
    const WallFinder walls(scene, islands, tracer, progress);
    walls.mark_walls(fine);
    walls.mark_walls(coarse);
    const std::vector<CoarseBlend> blends = walls.find_blends(fine, coarse);

    const DirectLighter lighter(scene, tracer);
    const std::vector<Sample> samples = samples_of(scene, fine);
    const double direct_share = 0.3 / static_cast<double>(1 + scene.lights.styles);
    const std::vector<DirectLight> direct = light_luxels(fine, samples, lighter, progress, direct_share);
    const std::vector<DirectLight> far_glow =
        lighter.shine(samples_of(scene, coarse), Sources::far_glow, progress, 0.1);
    const Bounces bounces = gather_light(scene, coarse, coarsen(fine, direct, blends, coarse.luxels.size()), far_glow,
                                         tracer, effort, progress);

    const LuxelMender mender(fine, islands.seams);
    const std::vector<bmap::StyledTexel> styled =
        light_styled_luxels({scene, tracer, fine, samples, blends, bounces.gathered, mender}, progress, direct_share);

    BakeResult result =
        make_atlas(scene, fine, mender.mend(combine_luxels(scene, fine, direct, blends, bounces.gathered)), styled);
    bmap::Bake& layout = result.light.bakes.front();
    layout.quality = effort.quality;
    layout.texel_size = islands.texel_size;
    result.light.probes = bake_probes({scene, tracer, lighter, coarse, bounces.falling}, map, effort, layout, progress);
    result.light.styled_probes = light_styled_probes(scene, tracer, result.light, progress);
    return result;
}

Baking baking_for(const LightSources& sources, const CompileOptions& options) {
    const Baking usual = sources.is_for_lightmaps && !sources.empty() ? Baking::fast : Baking::none;
    return options.light.value_or(sources.asked.value_or(options.default_light.value_or(usual)));
}

}  // namespace
}  // namespace baking

BakeOutcome bake_light(const bmap::Map& map, const Level& level, Context& context) {
    using namespace baking;
    using enum BakeOutcome::Kind;
    const CompileOptions& options = context.options;
    const LightSources sources = read_light_sources(*level.source.input, level.source.materials, context.faults);
    const Baking baking = baking_for(sources, options);
    if (baking == Baking::none || map.chunks.empty()) {
        return {not_wanted};
    }
    context.log.start("light");
    Effort effort = baking == Baking::fast ? kFast : kFull;
    effort.texel_size = sources.texel_size.value_or(effort.texel_size);
    const BakeScene scene = describe_scene(map, level, sources, context);
    BakeProgress progress(options.on_baking);
    try {
        const auto make = [&] { return bake(scene, map, effort, progress); };
        BakeResult result = encoding::cached_result(options.cache, "light", make, scene, effort, map.nodes, map.leaves);
        context.log.count("luxels", result.luxels);
        context.log.count("texels", result.light.direct.size());
        context.log.count("probes", result.light.probes.size());
        return {baked, std::move(result), sources.styles};
    } catch (const BakeStopped&) {
        return {stopped};
    } catch (const CannotBake& reason) {
        context.faults.report(rules::kCannotBake, 0, "classname", reason.what());
        return {failed};
    }
}

}  // namespace bspc
