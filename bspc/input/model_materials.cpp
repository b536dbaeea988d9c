#include "input/model_materials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "decl/image_files.hpp"
#include "decl/model_formats.hpp"

namespace bspc {
namespace {

using formats::ModelMaterial;

/// The keywords of a stage's colour, from linear channels.
std::string color_keywords(std::span<const float, 3> color, float alpha) {
    return fmt::format("color {:.5f}, {:.5f}, {:.5f}, {:.5f}", formats::linear_to_srgb(color[0]),
                       formats::linear_to_srgb(color[1]), formats::linear_to_srgb(color[2]), alpha);
}

/// Its images are called `color`, `normal` and `emission`, so that no text from the model is parsed.
std::string declaration_of(const ModelMaterial& own, bool has_vertex_colors) {
    const bool is_blended = own.alpha == ModelMaterial::Alpha::blended;
    // A lit stage can only add its light to what is behind it.
    const bool is_lit = !own.is_unlit && !is_blended;
    std::string text = own.is_two_sided ? "own { twoSided\n" : "own {\n";
    // Blender exports every material as two-sided, which in id Tech 4 would mean that it casts no shadow.
    if (own.is_two_sided && !is_blended) {
        text += "forceShadows\n";
    }
    if (is_lit && own.normal_map) {
        text += "{ blend bumpMap map invertGreen(normal) }\n";
    }
    text += fmt::format(
        "{{ {} map {} {} {} {} }}\n", is_lit ? "blend diffuseMap" : (is_blended ? "blend blend" : ""),
        own.color_map ? "color" : "_white",
        color_keywords(std::span(own.color).first<3>(), own.alpha == ModelMaterial::Alpha::opaque ? 1 : own.color[3]),
        has_vertex_colors ? "vertexColor" : "",
        own.alpha == ModelMaterial::Alpha::tested ? fmt::format("alphaTest {:.5f}", own.alpha_cutoff) : "");
    if (std::ranges::max(own.emission) > 0) {
        text += fmt::format("{{ blend add map {} {} }}\n", own.emission_map ? "emission" : "_white",
                            color_keywords(own.emission, 1));
    }
    return text + "}";
}

class OwnImages {
public:
    OwnImages(const std::string& model, std::vector<std::string> embedded, const formats::GameFiles* files)
        : files_(files) {
        for (std::string& bytes : embedded) {
            embedded_.push_back(std::make_shared<decl::EmbeddedImage>(decl::EmbeddedImage{model, std::move(bytes)}));
        }
    }

    /// Puts the model's image in the place of the word that stands for it.
    void fill_in(decl::Texture& texture, const ModelMaterial& own) const {
        decl::Image& image = texture.image.inputs.empty() ? texture.image : texture.image.inputs[0];
        if (image.function != decl::ImageFunction::file) {
            return;
        }
        const formats::ModelImage& source =
            *(image.path == "color" ? own.color_map : (image.path == "normal" ? own.normal_map : own.emission_map));
        texture.wrap = source.is_clamped ? decl::Wrap::clamp : decl::Wrap::repeat;
        texture.filter = source.is_unfiltered ? decl::Filter::nearest : decl::Filter::mipmapped;
        if (source.paths.empty()) {
            image.embedded = embedded_.at(source.embedded);
            image.path = fmt::format("{}/image{}.embedded", image.embedded->file, source.embedded);
            return;
        }
        const auto found = std::ranges::find_if(
            source.paths, [&](const std::string& path) { return files_ != nullptr && files_->find(path) != nullptr; });
        image.path = found != source.paths.end() ? *found : source.paths[0];
    }

private:
    const formats::GameFiles* files_;
    std::vector<std::shared_ptr<const decl::EmbeddedImage>> embedded_;
};

}  // namespace

formats::ModelOptions model_options(std::string_view name, const decl::Library& library,
                                    const formats::GameFiles* files, OwnMaterials own) {
    const decl::ModelFormat* format = decl::model_format_for_file(name);
    // An ASE file has no materials of its own. It asks in order to choose among names.
    const bool wants_declaration = format != nullptr && format->id == decl::ModelFormat::Id::ase;
    const auto has_material = [&library, files, own, wants_declaration](std::string_view material) {
        const bool is_declared = library.find(decl::DeclType::material, material).has_value();
        if (is_declared || wants_declaration) {
            return is_declared;
        }
        // Only a path is taken for the name of an image, and not any word such as `wood`.
        return own == OwnMaterials::refused ||
               (material.find('/') != std::string_view::npos &&
                (library.material(material).status == decl::Status::built_in ||
                 (files != nullptr && decl::find_image_file(files->finder(), library.dialect(), material))));
    };
    const auto read_file = [files](const std::string& path) {
        const formats::GameFile* file = files != nullptr ? files->find(path) : nullptr;
        return file != nullptr ? std::optional(files->read(*file)) : std::nullopt;
    };
    return {library.dialect().id, has_material, read_file};
}

std::vector<OwnMaterial> own_materials_of(const std::string& name, formats::ModelResult& read,
                                          const formats::GameFiles* files) {
    if (read.materials.empty()) {
        return {};
    }
    std::set<std::string_view> colored;
    for (const formats::ModelPart& part : read.model->parts) {
        if (std::ranges::any_of(part.vertices,
                                [](const formats::ModelVertex& each) { return std::ranges::min(each.color) < 255; })) {
            colored.insert(part.material);
        }
    }
    const OwnImages images(name, std::move(read.images), files);
    std::vector<OwnMaterial> materials;
    for (const ModelMaterial& own : read.materials) {
        decl::Library library(decl::dialect(decl::DialectId::native));
        library.add(decl::Source(name, declaration_of(own, colored.contains(own.name))));
        auto material = std::make_shared<decl::Material>(library.material("own").value);
        material->name = own.name;
        for (decl::Stage& stage : material->stages) {
            images.fill_in(stage.texture, own);
        }
        materials.push_back({own.plain_name, std::move(material)});
    }
    return materials;
}

}  // namespace bspc
