#include "textures/material_textures.hpp"

#include "decl/rules.hpp"
#include "decl/text.hpp"
#include "textures/bake.hpp"

namespace bspc {
namespace {

void report(const TextureFault& fault, const MaterialTraits& material, const decl::Library& library,
            decl::Diagnostics& diagnostics) {
    const decl::Rule& rule = fault.kind == TextureFault::Kind::missing ? decl::rules::kMissingImage : rules::kBadImage;
    std::string message = fault.message + "; a placeholder takes its place";
    if (material.first_use) {
        decl::Diagnostic& diagnostic = diagnostics.add(*material.first_use);
        diagnostic.rule = rule.name;
        diagnostic.message = std::move(message);
    } else if (const auto declaration = library.find(decl::DeclType::material, material.name)) {
        diagnostics.add(rule, *declaration->source, fault.span, std::move(message)).decl = material.name;
    } else {
        diagnostics.add(rule, "", std::move(message)).decl = material.name;
    }
}

/// Each answer's texture is the same empty one.
BakedTextures try_textures(std::span<const TextureRequest> requests, const formats::GameFiles& game,
                           const decl::Dialect& dialect) {
    constexpr std::size_t kAtOnce = 16;
    BakedTextures tried{{BakedTexture{}}};
    for (std::size_t first = 0; first < requests.size(); first += kAtOnce) {
        const auto some = requests.subspan(first, std::min(kAtOnce, requests.size() - first));
        for (BakedTextures::Answer& answer : bake_textures(some, game, dialect, {.compress = false}).answers) {
            tried.answers.push_back({0, std::move(answer.faults)});
        }
    }
    return tried;
}

}  // namespace

MaterialTextures bake_material_textures(const bmap::Map& map, const Materials& materials, Context& context,
                                        Texels texels) {
    const auto traits_of = [&](std::size_t index) -> const MaterialTraits& {
        return materials[materials.id_of(map.text(map.materials[index].name))];
    };
    std::vector<bool> is_light(map.materials.size());
    for (const bmap::Light& light : map.lights) {
        is_light[light.material] = true;
    }
    MaterialTextures result;
    std::vector<TextureRequest> requests;
    for (std::size_t index = 0; index < map.materials.size(); ++index) {
        const auto add = [&](std::optional<TextureRequest>& request, std::optional<std::size_t> stage) {
            if (request) {
                requests.push_back(std::move(*request));
                result.uses.push_back({index, stage, is_light[index]});
            }
        };
        MaterialRequests own = texture_requests(*traits_of(index).declaration,
                                                is_light[index] ? MaterialRole::light : MaterialRole::surface);
        for (std::size_t stage = 0; stage < own.stages.size(); ++stage) {
            add(own.stages[stage], stage);
        }
        add(own.light_falloff, std::nullopt);
    }

    const CompileOptions& options = context.options;
    decl::Diagnostics& diagnostics = context.faults.sink();
    const formats::GameFiles game = options.files != nullptr ? *options.files : formats::GameFiles({}, diagnostics);
    BakedTextures baked = texels == Texels::dropped
                              ? try_textures(requests, game, context.library.dialect())
                              : bake_textures(requests, game, context.library.dialect(),
                                              {.compress = options.compress_textures, .cache = options.cache});
    result.list = std::move(baked.textures);
    result.sources.resize(result.list.size());
    std::set<std::string> reported;
    for (std::size_t index = 0; index < result.uses.size(); ++index) {
        const auto& [texture, faults, files] = baked.answers[index];
        result.uses[index].texture = texture;
        for (const formats::GameFile* file : files) {
            result.sources[texture].insert(file->source().name);
        }
        for (const TextureFault& fault : faults) {
            if (reported.insert(decl::to_lower(fault.message)).second) {
                report(fault, traits_of(result.uses[index].material), context.library, diagnostics);
            }
        }
    }
    return result;
}

}  // namespace bspc
