#include "input/quake/skin_files.hpp"

#include <fmt/format.h>

#include <set>

#include "decl/image_files.hpp"
#include "decl/rules.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "geometry/meshes.hpp"

namespace bspc {
namespace {

class Skinner {
public:
    Skinner(Scene& scene, const decl::Library& library, const formats::GameFiles& files, Faults& faults)
        : scene_(scene), library_(library), files_(files), faults_(faults) {}

    void dress(SceneObject& object) {
        const std::string name = object.descriptor.model;
        if (object.brush_model || scene_.models.at(name).is_placeholder ||
            (!is_md3(name) && object.skin_file.empty())) {
            return;
        }
        const bool is_plain = object.frame == 0 && is_default(object.skin_file);
        const std::string key =
            is_plain ? name : fmt::format("{}:skin={}:frame={}", name, object.skin_file, object.frame);
        if (done_.insert(key).second) {
            SceneModel model = originals_.try_emplace(name, scene_.models.at(name)).first->second;
            try {
                change(model.model, object);
            } catch (const formats::FileError& error) {
                faults_.report(formats::rules::kFileAccess, object.entity, object.key,
                               fmt::format("'{}': {}", error.path().string(), error.what()));
            }
            scene_.models.insert_or_assign(key, std::move(model));
        }
        object.descriptor.model = key;
    }

private:
    static bool is_md3(std::string_view model) { return decl::to_lower(model).ends_with(".md3"); }
    static bool is_default(std::string_view skin) { return skin.empty() || skin == "0"; }

    /// DarkPlaces numbers a model's skins, and Quake 3 names them.
    [[nodiscard]] std::string read_skin(const SceneObject& object) const {
        const std::string& model = object.descriptor.model;
        const std::string stem = model.substr(0, model.rfind('.'));
        const std::string& skin = object.skin_file;
        const bool is_number = skin.find_first_not_of("0123456789") == std::string::npos;
        const std::vector<std::string> names =
            is_default(skin) ? std::vector{model + "_0.skin", stem + "_default.skin"}
                             : std::vector{fmt::format("{}_{}.skin", is_number ? model : stem, skin)};
        for (const std::string& name : names) {
            if (const formats::GameFile* file = files_.find(name)) {
                return files_.read(*file);
            }
        }
        if (!is_default(skin)) {
            faults_.report(decl::rules::kUnknownSkin, object.entity, object.key,
                           fmt::format("the skin '{}' is not declared and there is no '{}', so the model keeps its "
                                       "own materials",
                                       skin, names[0]));
        }
        return "";
    }

    void change(formats::Model& model, const SceneObject& object) const {
        const std::string& name = object.descriptor.model;
        const std::string skin = read_skin(object);
        formats::ModelResult result{.error = "the skin hides all of its surfaces"};
        if (!is_md3(name)) {
            result.model = formats::with_skin_file(model, skin);
        } else if (!skin.empty() || object.frame != 0) {
            result = formats::read_model(name, files_.read(*files_.find(name)),
                                         {.dialect = library_.dialect().id, .skin = skin, .frame = object.frame});
        } else {
            result.model = model;
        }
        if (result.model && !result.model->parts.empty()) {
            model = ordered_for_gpu(std::move(*result.model));
        } else {
            faults_.report(rules::kBadModel, object.entity, object.key,
                           fmt::format("the model '{}' cannot be loaded with this skin and frame, so they are "
                                       "ignored: {}",
                                       name, result.error));
        }
        for (formats::ModelPart& part : model.parts) {
            part.material = is_md3(name) ? full_name(part.material, name) : part.material;
        }
    }

    /// q3map2 looks for a bare name beside the model, and DarkPlaces in textures/.
    [[nodiscard]] std::string full_name(const std::string& shader, const std::string& model) const {
        if (shader.find('/') != std::string::npos) {
            return shader;
        }
        const std::string folder = decl::to_lower(model.substr(0, model.rfind('/') + 1));
        for (const std::string& name : {shader, folder + shader, "textures/" + shader}) {
            if (library_.find(decl::DeclType::material, name) ||
                decl::find_image_file(files_.finder(), library_.dialect(), name)) {
                return name;
            }
        }
        return shader;
    }

    Scene& scene_;
    const decl::Library& library_;
    const formats::GameFiles& files_;
    Faults& faults_;
    /// As they were loaded, since a model's default skin takes its place in the scene.
    std::map<std::string, SceneModel> originals_;
    std::set<std::string> done_;
};

}  // namespace

void apply_skin_files(Scene& scene, const decl::Library& library, const formats::GameFiles& files, Faults& faults) {
    Skinner skinner(scene, library, files, faults);
    for (SceneObject& object : scene.objects) {
        skinner.dress(object);
    }
}

}  // namespace bspc
