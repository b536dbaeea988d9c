#include "write/gltf/materials.hpp"

#include "decl/text.hpp"

namespace bspc::gltf {

int MaterialWriter::index_of(std::uint32_t material, bool has_lightmap) {
    const auto [entry, is_new] = materials_.try_emplace({material, has_lightmap});
    if (!is_new) {
        return entry->second;
    }
    const GltfMaterial& look = looks_.list[material];
    tinygltf::Material made;
    made.name = decl::to_utf8(map_.text(map_.materials[material].name));
    made.doubleSided = look.is_two_sided;
    if (look.alpha_test) {
        made.alphaMode = "MASK";
        made.alphaCutoff = *look.alpha_test;
    } else if (look.is_translucent) {
        made.alphaMode = "BLEND";
    }
    made.pbrMetallicRoughness.metallicFactor = 0;
    made.pbrMetallicRoughness.baseColorFactor.assign(look.color.begin(), look.color.end());
    made.pbrMetallicRoughness.baseColorTexture.index = texture_of(look.color_map, look.is_clamped);
    made.normalTexture.index = texture_of(look.normal_map, look.is_clamped);
    made.emissiveFactor.assign(look.emission.begin(), look.emission.end());
    made.emissiveTexture.index = texture_of(look.emission_map, look.is_clamped);
    if (has_lightmap) {
        // glTF has no lightmap. This is the one place where every importer keeps an image that multiplies light.
        made.occlusionTexture.index = texture_of(looks_.lightmap, true);
        made.occlusionTexture.texCoord = 1;
        made.extras =
            tinygltf::Value(tinygltf::Value::Object{{"lightmap_scale", tinygltf::Value(double{kGltfLightmapScale})}});
    }
    entry->second = append(document_.model.materials, std::move(made));
    return entry->second;
}

int MaterialWriter::texture_of(std::optional<std::size_t> picture, bool is_clamped) {
    if (!picture) {
        return -1;
    }
    const auto [image, is_new_image] = images_.try_emplace(*picture);
    if (is_new_image) {
        image->second = document_.add_png(looks_.pictures[*picture].name, looks_.pictures[*picture].png);
    }
    const auto [entry, is_new] = textures_.try_emplace({*picture, is_clamped});
    if (is_new) {
        tinygltf::Texture texture;
        texture.source = image->second;
        if (is_clamped) {
            tinygltf::Sampler sampler;
            sampler.wrapS = sampler.wrapT = TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
            if (picture == looks_.lightmap) {
                // A coarser level would mix its charts.
                sampler.minFilter = sampler.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
            }
            texture.sampler = append(document_.model.samplers, std::move(sampler));
        }
        entry->second = append(document_.model.textures, std::move(texture));
    }
    return entry->second;
}

}  // namespace bspc::gltf
