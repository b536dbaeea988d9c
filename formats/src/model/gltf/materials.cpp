#include "model/gltf/materials.hpp"

#include <algorithm>

#include "decl/maths.hpp"
#include "model/own_materials.hpp"

namespace formats::gltf {
namespace {

using tinygltf::Value;

/// What Sketchfab's older files have in place of a base colour.
constexpr const char* kSpecularGlossiness = "KHR_materials_pbrSpecularGlossiness";

/// In bytes.
constexpr std::size_t kLongestName = 1024;

/// Stands for what is absent. Each function here takes a value of any type.
const Value& nothing() {
    static const Value none;
    return none;
}

const Value& member(const Value& object, const char* key) {
    return object.IsObject() ? object.Get(key) : nothing();
}

const Value& extension(const tinygltf::ExtensionMap& extensions, const char* name) {
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : nothing();
}

double number_or(const Value& value, double absent) {
    return value.IsNumber() ? value.GetNumberAsDouble() : absent;
}

double number_or(const Value& list, int index, double absent) {
    return list.IsArray() ? number_or(list.Get(index), absent) : absent;
}

int index_or(const Value& value, int absent) {
    return value.IsInt() ? value.GetNumberAsInt() : absent;
}

float to_channel(double value, double most = 1) {
    return static_cast<float>(std::clamp(value, 0.0, most));
}

/// A material's reference to a texture, of which TinyGLTF has several kinds.
struct TextureUse {
    int texture = -1;
    int coordinates = 0;
    const Value* transform = &nothing();
};

template <class Info>
TextureUse use_of(const Info& info) {
    return {info.index, info.texCoord, &extension(info.extensions, "KHR_texture_transform")};
}

TextureUse color_use_of(const tinygltf::Material& material) {
    const Value& diffuse = member(extension(material.extensions, kSpecularGlossiness), "diffuseTexture");
    if (material.pbrMetallicRoughness.baseColorTexture.index >= 0) {
        return use_of(material.pbrMetallicRoughness.baseColorTexture);
    }
    return {index_or(member(diffuse, "index"), -1), index_or(member(diffuse, "texCoord"), 0),
            &member(member(diffuse, "extensions"), "KHR_texture_transform")};
}

/// Eigen's Rotation2D calls the C library's sine.
Eigen::Affine2d turn_by(double radians) {
    const double cosine = maths::cos(radians);
    const double sine = maths::sin(radians);
    return Eigen::Affine2d(Eigen::Matrix2d{{cosine, -sine}, {sine, cosine}});
}

/// A vertex has one pair of coordinates, so the first map that the material has decides them.
MaterialChoice choose_coordinates(const tinygltf::Material& material) {
    for (const TextureUse& use :
         {color_use_of(material), use_of(material.emissiveTexture), use_of(material.normalTexture)}) {
        if (use.texture >= 0) {
            const Value& offset = member(*use.transform, "offset");
            const Value& scale = member(*use.transform, "scale");
            return {0, fmt::format("TEXCOORD_{}", index_or(member(*use.transform, "texCoord"), use.coordinates)),
                    Eigen::Translation2d(number_or(offset, 0, 0), number_or(offset, 1, 0)) *
                        turn_by(-number_or(member(*use.transform, "rotation"), 0)) *
                        Eigen::Scaling(number_or(scale, 0, 1), number_or(scale, 1, 1))};
        }
    }
    return {};
}

}  // namespace

const MaterialChoice& Materials::choose(int index) {
    const auto [entry, is_new] = chosen_.try_emplace(index);
    if (is_new) {
        const tinygltf::Material plain;
        const tinygltf::Material& material = index == -1 ? plain : item(document_.materials, index, "material");
        if (material.name.size() > kLongestName) {
            throw ModelError(fmt::format("material {} has a name of more than {} bytes", index, kLongestName));
        }
        entry->second = choose_coordinates(material);
        entry->second.number =
            game_has_material(material.name, reading_)
                ? reading_.triangles.material(material.name)
                : add_own_material(material.name, describe(material, color_use_of(material).texture), reading_);
    }
    return entry->second;
}

ModelMaterial Materials::describe(const tinygltf::Material& material, int color_texture) {
    constexpr double kBrightestEmission = 64;
    using enum ModelMaterial::Alpha;
    ModelMaterial own{
        .color_map = image_of(color_texture),
        .emission_map = image_of(material.emissiveTexture.index),
        .normal_map = image_of(material.normalTexture.index),
        .alpha = material.alphaMode == "MASK" ? tested : (material.alphaMode == "BLEND" ? blended : opaque),
        .alpha_cutoff = to_channel(material.alphaCutoff),
        .is_two_sided = material.doubleSided,
        .is_unlit = material.extensions.contains("KHR_materials_unlit")};
    const std::vector<double>& base = material.pbrMetallicRoughness.baseColorFactor;
    const Value& diffuse = member(extension(material.extensions, kSpecularGlossiness), "diffuseFactor");
    for (int i = 0; i < 4; ++i) {
        own.color[i] = to_channel(number_or(diffuse, i, i < std::ssize(base) ? base[i] : 1));
    }
    const double strength =
        number_or(member(extension(material.extensions, "KHR_materials_emissive_strength"), "emissiveStrength"), 1);
    for (std::size_t i = 0; i < std::min(material.emissiveFactor.size(), own.emission.size()); ++i) {
        own.emission[i] = to_channel(material.emissiveFactor[i] * strength, kBrightestEmission);
    }
    return own;
}

std::optional<ModelImage> Materials::image_of(int texture_index) {
    if (texture_index < 0) {
        return std::nullopt;
    }
    const tinygltf::Texture& texture = item(document_.textures, texture_index, "texture");
    const int source = texture.source >= 0
                           ? texture.source
                           : index_or(member(extension(texture.extensions, "EXT_texture_webp"), "source"), -1);
    if (source < 0) {
        return std::nullopt;
    }
    const tinygltf::Image& image = item(document_.images, source, "image");
    const auto [entry, is_new] = images_.try_emplace(source);
    if (is_new && image.bufferView == -1 && image.image.empty()) {
        entry->second.paths = linked_paths(reading_.name, unescaped(image.uri.substr(0, kLongestName)));
    } else if (is_new) {
        entry->second.embedded = static_cast<std::uint32_t>(reading_.images.size());
        reading_.images.push_back(image.bufferView == -1 ? std::string(image.image.begin(), image.image.end())
                                                         : std::string(bytes_of_view(document_, image.bufferView)));
        embedded_bytes_ += reading_.images.back().size();
        if (embedded_bytes_ > kMostBytes) {
            throw ModelError("its images hold more than the limit of 512 MiB");
        }
    }
    ModelImage sampled = entry->second;
    if (texture.sampler >= 0) {
        const tinygltf::Sampler& sampler = item(document_.samplers, texture.sampler, "sampler");
        sampled.is_clamped = sampler.wrapS == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE && sampler.wrapT == sampler.wrapS;
        sampled.is_unfiltered = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
    return sampled;
}

}  // namespace formats::gltf
