#include "textures/gltf_materials.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "base/parallel.hpp"
#include "formats/image.hpp"
#include "textures/bake.hpp"
#include "textures/image_operations.hpp"
#include "textures/texture.hpp"

namespace bspc {
namespace {

/// glTF blends only by alpha. This stands for adding, filtering and the rest.
constexpr float kOpacityOfOtherBlends = 0.5F;

/// A stage that always shows beats one that has a condition.
std::optional<std::size_t> find_stage(const decl::Material& material, decl::StageKind kind) {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < material.stages.size(); ++i) {
        const decl::Stage& stage = material.stages[i];
        if (stage.kind == kind && stage.texture.layout == decl::ImageLayout::flat) {
            if (stage.condition.constant().value_or(0) != 0) {
                return i;
            }
            found = found.value_or(i);
        }
    }
    return found;
}

/// Its maps index `requests`, to which it adds.
GltfMaterial look_of(const MaterialTraits& traits, std::vector<TextureRequest>& requests) {
    const decl::Material& material = *traits.declaration;
    GltfMaterial look{.is_drawn = material.drawn() && !traits.sky,
                      .is_two_sided = material.cull != decl::Cull::front_sided,
                      .is_translucent = material.coverage == decl::Coverage::translucent};
    const MaterialRequests wanted = texture_requests(material);
    const auto request = [&](std::optional<std::size_t> stage) -> std::optional<std::size_t> {
        const std::optional<TextureRequest> own = stage ? wanted.stages[*stage] : std::nullopt;
        // The second is the normal map of a material that names none.
        if (!own || own->texture.image.path == "_flat") {
            return std::nullopt;
        }
        requests.push_back(*own);
        return requests.size() - 1;
    };
    const auto diffuse = find_stage(material, decl::StageKind::diffuse);
    const auto colored = diffuse ? diffuse : find_stage(material, decl::StageKind::unlit);
    look.color_map = request(colored);
    look.normal_map = request(find_stage(material, decl::StageKind::bump));
    if (colored) {
        const decl::Stage& stage = material.stages[*colored];
        std::ranges::transform(stage.color, look.color.begin(), [](const decl::Expression& channel) {
            return std::clamp(channel.constant().value_or(1), 0.0F, 1.0F);
        });
        for (float& channel : std::span(look.color).first<3>()) {
            channel = static_cast<float>(textures::srgb_to_linear(channel));
        }
        look.uses_vertex_color = stage.vertex_color == decl::VertexColor::modulate;
        if (stage.alpha_test) {
            look.alpha_test = std::max(stage.alpha_test->constant().value_or(0.5F), 0.0F);
        } else if (look.is_translucent && stage.blend.source != decl::BlendFactor::source_alpha) {
            look.color[3] = kOpacityOfOtherBlends;
        }
    }
    return look;
}

Picture to_picture(const BakedTexture& texture, bool is_normal_map) {
    formats::Image image{texture.width, texture.height};
    image.pixels.resize(std::size_t{texture.width} * texture.height);
    std::memcpy(image.pixels.data(), texture.levels[0].data(), texture.levels[0].size());
    if (is_normal_map) {
        // Green points down the image in the engines, and up it in glTF.
        for (formats::Rgba& pixel : image.pixels) {
            pixel[1] = static_cast<std::uint8_t>(255 - pixel[1]);
        }
    }
    return {texture.name, formats::write_png(image)};
}

}  // namespace

GltfMaterials gltf_materials_of(const bmap::Map& map, const Materials& materials, const formats::GameFiles* files,
                                const decl::Dialect& dialect) {
    GltfMaterials looks{std::vector<GltfMaterial>(map.materials.size())};
    std::vector<TextureRequest> requests;
    std::vector<bool> is_seen(map.materials.size());
    for (const bmap::Surface& surface : map.surfaces) {
        if (!is_seen[surface.material]) {
            is_seen[surface.material] = true;
            const MaterialId id = materials.id_of(map.text(map.materials[surface.material].name));
            looks.list[surface.material] = look_of(materials[id], requests);
        }
    }
    const BakedTextures baked =
        files == nullptr ? BakedTextures{} : bake_textures(requests, *files, dialect, {.compress = false});

    std::vector<std::pair<std::size_t, bool>> sources;
    std::map<std::pair<std::size_t, bool>, std::size_t> pictures;
    const auto to_index = [&](std::optional<std::size_t> request, bool is_normal_map) -> std::optional<std::size_t> {
        if (!request || files == nullptr || !baked.answers[*request].faults.empty()) {
            return std::nullopt;
        }
        const auto [entry, is_new] =
            pictures.try_emplace({baked.answers[*request].texture, is_normal_map}, sources.size());
        if (is_new) {
            sources.push_back(entry->first);
        }
        return entry->second;
    };
    for (GltfMaterial& look : looks.list) {
        look.color_map = to_index(look.color_map, false);
        look.normal_map = to_index(look.normal_map, true);
    }
    looks.pictures = map_parallel(
        sources, [&](const auto& source) { return to_picture(baked.textures[source.first], source.second); });
    return looks;
}

}  // namespace bspc
