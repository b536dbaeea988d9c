#include "textures/gltf_materials.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "base/parallel.hpp"
#include "formats/bmap_baked_light.hpp"
#include "formats/image.hpp"
#include "formats/model.hpp"
#include "textures/bake.hpp"
#include "textures/image_operations.hpp"
#include "textures/texture.hpp"

namespace bspc {
namespace {

/// glTF blends only by alpha. This stands for adding, filtering and the rest.
constexpr float kOpacityOfOtherBlends = 0.5F;

bool is_added(const decl::Stage& stage) {
    return stage.kind == decl::StageKind::glow ||
           (stage.kind == decl::StageKind::unlit && stage.blend.destination == decl::BlendFactor::one);
}

/// A stage that always shows beats one that has a condition or is a reflection. Quake 3's lightmap is no stage here.
template <class Wanted>
std::optional<std::size_t> find_stage(const decl::Material& material, const Wanted& is_wanted) {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < material.stages.size(); ++i) {
        const decl::Stage& stage = material.stages[i];
        if (is_wanted(stage) && stage.texture.layout == decl::ImageLayout::flat &&
            stage.texture.image.path != "$lightmap") {
            if (stage.condition.constant().value_or(0) != 0 && stage.tex_gen == decl::TexGen::none) {
                return i;
            }
            found = found.value_or(i);
        }
    }
    return found;
}

std::optional<std::size_t> find_stage(const decl::Material& material, decl::StageKind kind) {
    return find_stage(material, [&](const decl::Stage& stage) { return stage.kind == kind; });
}

std::array<float, 4> linear_color_of(const decl::Stage& stage) {
    std::array<float, 4> color{};
    for (std::size_t i = 0; i < color.size(); ++i) {
        const float channel = std::clamp(stage.color[i].constant().value_or(1), 0.0F, 1.0F);
        color[i] = i < 3 ? static_cast<float>(textures::srgb_to_linear(channel)) : channel;
    }
    return color;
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
        // These are what glTF assumes of a material that has no picture.
        if (!own || own->texture.image.path == "_flat" || own->texture.image.path == "_white") {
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
        look.color = linear_color_of(stage);
        look.is_clamped = stage.texture.wrap != decl::Wrap::repeat;
        look.uses_vertex_color = stage.vertex_color == decl::VertexColor::modulate;
        if (stage.alpha_test) {
            look.alpha_test = std::max(stage.alpha_test->constant().value_or(0.5F), 0.0F);
        } else if (look.is_translucent && stage.blend.source != decl::BlendFactor::source_alpha) {
            look.color[3] = kOpacityOfOtherBlends;
        }
    }
    const auto glowing = find_stage(material, [](const decl::Stage& stage) {
        return is_added(stage) && stage.tex_gen == decl::TexGen::none && stage.condition.constant().value_or(0) != 0;
    });
    look.emission_map = request(glowing);
    if (glowing && wanted.stages[*glowing]) {
        std::copy_n(linear_color_of(material.stages[*glowing]).begin(), 3, look.emission.begin());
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

Picture lightmap_picture(const bmap::Map& map) {
    const bmap::BakedLight& light = map.baked_light;
    const bmap::Bake& bake = light.bakes.front();
    formats::Image image{bake.width, bake.height, std::vector<formats::Rgba>(light.direct.size())};
    for_each_index(bake.height, [&](std::size_t row) {
        for (std::size_t texel = row * bake.width; texel < (row + 1) * bake.width; ++texel) {
            bmap::Rgb baked = bmap::direct_light_of(map, static_cast<std::uint32_t>(texel), {});
            std::ranges::transform(baked, bmap::unpack_light(light.bounced[texel]), baked.begin(), std::plus{});
            baked = bmap::shown_light(bake, baked);
            const bmap::Rgb live = bmap::unpack_light(light.live.empty() ? 0 : light.live[texel]);
            const auto channel = [&](std::size_t i) {
                return textures::to_byte(255 * formats::linear_to_srgb((baked[i] + live[i]) / kGltfLightmapScale));
            };
            image.pixels[texel] = {channel(0), channel(1), channel(2), 255};
        }
    });
    return {"lightmap", formats::write_png(image)};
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
        const std::optional<std::size_t> glow = to_index(look.emission_map, false);
        if (look.emission_map && !glow) {
            look.emission = {};
        }
        look.emission_map = glow;
    }
    looks.pictures = map_parallel(
        sources, [&](const auto& source) { return to_picture(baked.textures[source.first], source.second); });
    if (!map.baked_light.direct.empty()) {
        looks.lightmap = looks.pictures.size();
        looks.pictures.push_back(lightmap_picture(map));
    }
    return looks;
}

}  // namespace bspc
