#include <algorithm>
#include <array>

#include "expression/variables.hpp"
#include "material/image_reader.hpp"
#include "material/material_reader.hpp"

namespace decl {
namespace {

bool has_kind(const Material& material, StageKind kind) {
    return std::ranges::count(material.stages, kind, &Stage::kind) > 0;
}

bool is_lit(const Material& material) {
    return std::ranges::any_of(material.stages, &Stage::lit);
}

Stage implicit_stage(StageKind kind, std::string_view image) {
    Stage stage;
    stage.kind = kind;
    stage.texture.image = built_in_image(image);
    stage.flags.set(StageFlag::implicit);
    return stage;
}

void add_implicit_stages(Material& material) {
    if (!is_lit(material)) {
        return;
    }
    if (!has_kind(material, StageKind::bump)) {
        material.stages.push_back(implicit_stage(StageKind::bump, "_flat"));
    } else if (!has_kind(material, StageKind::diffuse) && !has_kind(material, StageKind::specular) &&
               std::ranges::count(material.stages, TexGen::reflect, &Stage::tex_gen) == 0) {
        material.stages.push_back(implicit_stage(StageKind::diffuse, "_white"));
    }
}

/// A bump stage starts a group, unless the material does not start with one; each group goes unlit, bump, diffuse,
/// specular.
void order_stages(std::vector<Stage>& stages) {
    const auto rank = [](const Stage& stage) { return stage.lit() ? stage.kind : StageKind::unlit; };
    const auto is_bump = [](const Stage& stage) { return stage.kind == StageKind::bump; };
    for (auto first = stages.begin(); first != stages.end();) {
        const auto last = is_bump(*first) ? std::find_if(first + 1, stages.end(), is_bump) : stages.end();
        if (!std::ranges::is_sorted(first, last, {}, rank)) {
            std::ranges::stable_sort(first, last, {}, rank);
        }
        first = last;
    }
}

/// The Dark Mod starts a group at each separator or, if there is none, at each kind of stage that the group has
/// already. Unlit stages come last. A group with no bump map gets a flat one, so that a bump stage starts every group.
void order_dark_mod_stages(std::vector<Stage>& stages, std::span<const std::size_t> separators) {
    std::vector<Stage> ordered;
    std::vector<Stage> unlit;
    std::vector<Stage> group;
    const auto has = [&](StageKind kind) { return std::ranges::count(group, kind, &Stage::kind) > 0; };
    const auto end_group = [&] {
        if (!group.empty() && !has(StageKind::bump)) {
            group.push_back(implicit_stage(StageKind::bump, "_flat"));
        }
        std::ranges::stable_sort(group, {}, &Stage::kind);
        std::ranges::move(group, std::back_inserter(ordered));
        group.clear();
    };
    for (std::size_t i = 0; i < stages.size(); ++i) {
        if (separators.empty() ? has(stages[i].kind) : std::ranges::binary_search(separators, i)) {
            end_group();
        }
        (stages[i].lit() ? group : unlit).push_back(std::move(stages[i]));
    }
    end_group();
    std::ranges::move(unlit, std::back_inserter(ordered));
    stages = std::move(ordered);
}

Coverage coverage_of_stages(const Material& material) {
    using enum BlendFactor;
    if (material.stages.empty()) {
        return Coverage::translucent;
    }
    constexpr Flags kReadsDestination{destination_color, one_minus_destination_color, destination_alpha,
                                      one_minus_destination_alpha};
    const Blend blend = material.stages.front().blend;
    const bool blends = blend.destination != zero || kReadsDestination.has(blend.source);
    return blends && !is_lit(material) ? Coverage::translucent : Coverage::opaque;
}

/// A sky's stages are clouds, which blend with its box and not with what is behind its brush.
Coverage coverage_of(const Material& material, std::optional<Coverage> given) {
    const bool is_sky = material.flags.has(MaterialFlag::sky) ||
                        std::ranges::count(material.properties, "skyParms", &Property::keyword) > 0;
    return is_sky && given != Coverage::translucent ? Coverage::opaque : given.value_or(coverage_of_stages(material));
}

bool reads_screen(const Stage& stage) {
    const auto is_screen = [](const Texture& texture) {
        return texture.image.function == ImageFunction::built_in && texture.image.path == "_currentRender";
    };
    return is_screen(stage.texture) ||
           (stage.program && std::ranges::any_of(stage.program->maps, is_screen, &Program::Map::texture));
}

Material derive(Material material, std::optional<Coverage> coverage, std::optional<float> given_sort) {
    const auto needs_facing = [](const Stage& stage) { return stage.lit() || stage.tex_gen != TexGen::none; };
    if (material.cull == Cull::two_sided && std::ranges::any_of(material.stages, needs_facing)) {
        material.cull = Cull::duplicated;
    }

    material.coverage = coverage_of(material, coverage);
    const bool translucent = material.coverage == Coverage::translucent;
    if (translucent) {
        material.flags.set(MaterialFlag::no_shadows);
    } else {
        material.contents.set(Content::opaque);
    }
    material.sort =
        given_sort.value_or(material.polygon_offset ? sort::kDecal : (translucent ? sort::kMedium : sort::kOpaque));

    // This comes last in the engines too, so shadows and contents do not follow it.
    if (material.sort != sort::kPortalSky && std::ranges::any_of(material.stages, reads_screen)) {
        material.sort = sort::kPostProcess;
        material.coverage = Coverage::translucent;
    }
    return material;
}

Material single_stage(std::string_view name, Stage stage) {
    Material material{.name = std::string(name)};
    material.stages.push_back(std::move(stage));
    add_implicit_stages(material);
    order_stages(material.stages);
    return derive(std::move(material), std::nullopt, std::nullopt);
}

/// Whether a Quake 3 compiler takes a brush with this shader for part of the hull. `nonsolid` alone does not open it.
bool seals_in_quake3(const MaterialDraft& draft) {
    using enum Content;
    const Material& material = draft.material;
    constexpr std::array<std::string_view, 7> kOpenWords{"alphaShadow",   "lightFilter", "botClip",   "noDrop",
                                                         "clusterPortal", "doNotEnter",  "antiPortal"};
    const bool is_detail = material.contents.has(detail) && !material.contents.has(structural);
    constexpr std::array kOpenContents{water, slime, lava, fog, origin, areaportal, player_clip, monster_clip};
    return !draft.is_translucent && !is_detail &&
           std::ranges::none_of(kOpenContents, [&](Content each) { return material.contents.has(each); }) &&
           !material.flags.has(MaterialFlag::hint) &&
           std::ranges::none_of(material.properties, [&](const Property& property) {
               return std::ranges::count(kOpenWords, property.keyword) > 0;
           });
}

constexpr Blend kAlphaBlend{BlendFactor::source_alpha, BlendFactor::one_minus_source_alpha};

}  // namespace

Material derive(MaterialDraft&& draft) {
    if (draft.parser.dialect().id == DialectId::quake3) {
        draft.material.declared_seal = seals_in_quake3(draft);
    }
    if (draft.parser.dialect().id == DialectId::darkmod || !draft.separators.empty()) {
        order_dark_mod_stages(draft.material.stages, draft.separators);
    } else {
        add_implicit_stages(draft.material);
        order_stages(draft.material.stages);
    }
    return derive(std::move(draft.material), draft.coverage, draft.sort);
}

Material undeclared_material(std::string_view name, const Dialect& dialect) {
    Stage stage;
    stage.texture.image = {.function = ImageFunction::file, .path = std::string(name)};
    if (dialect.undeclared_material_is_opaque) {
        stage.kind = StageKind::diffuse;
        return single_stage(name, std::move(stage));
    }
    stage.blend = kAlphaBlend;
    stage.texture.wrap = Wrap::clamp;
    for (std::uint32_t channel = 0; channel < 4; ++channel) {
        stage.color[channel] = Expression(std::array{load(Variable::parm0, channel)});
    }
    return single_stage(name, std::move(stage));
}

Material default_material(std::string_view name) {
    Stage stage;
    stage.texture.image = built_in_image("_default");
    stage.blend = kAlphaBlend;
    return single_stage(name, std::move(stage));
}

std::string_view to_string(Coverage coverage) {
    constexpr std::array<std::string_view, 3> kNames{"opaque", "perforated", "translucent"};
    return kNames[static_cast<std::size_t>(coverage)];
}

}  // namespace decl
