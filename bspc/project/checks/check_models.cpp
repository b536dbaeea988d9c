#include "project/checks/check_models.hpp"

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "formats/files.hpp"
#include "input/clip_files.hpp"
#include "input/model_materials.hpp"

namespace bspc {
namespace {

/// Where the declaration's own text has the path, or nothing if the path is inherited.
std::optional<decl::Span> find_written_path(const decl::Declaration& declaration, std::string_view path) {
    const std::string_view body = declaration.source->text(declaration.body);
    const auto found = std::ranges::search(body, path, {}, [](char c) { return c == '\\' ? '/' : c; });
    return found.empty() ? std::nullopt
                         : std::optional(decl::Span{
                               declaration.body.offset + static_cast<std::uint32_t>(found.begin() - body.begin()),
                               static_cast<std::uint32_t>(path.size())});
}

formats::RiggedResult read_declared_mesh(const std::string& path, const DeclarationInputs& inputs) {
    const formats::ModelOptions options = model_options(path, inputs.library, &inputs.game, OwnMaterials::refused);
    try {
        const std::optional<std::string> bytes = options.read_file(path);
        return bytes ? formats::read_rigged_model(path, *bytes, options) : formats::RiggedResult();
    } catch (const formats::FileError& error) {
        return {{.error = error.what()}};
    }
}

decl::Diagnostics check_model(const decl::Declaration& declaration, const DeclarationInputs& inputs) {
    decl::Diagnostics faults;
    const decl::ModelDef model = inputs.library.model_def(declaration.name).value;
    formats::RiggedResult mesh = read_declared_mesh(find_file_part(model.mesh, &inputs.game).file, inputs);
    if (const auto span = find_written_path(declaration, model.mesh); span && !mesh.mesh.error.empty()) {
        faults.add(rules::kBadModel, *declaration.source, *span,
                   fmt::format("the model '{}' cannot be loaded: {}", model.mesh, mesh.mesh.error));
    }
    if (!mesh.rig) {
        return faults;
    }
    const SceneRig rig = make_rig(model, std::move(*mesh.rig));
    // One glTF file often has all the clips.
    std::pair<std::string, ClipFile> last;
    for (const decl::ModelAnimation& animation : model.animations) {
        if (const auto span = find_written_path(declaration, animation.file)) {
            const auto [path, part] = find_file_part(animation.file, &inputs.game);
            if (path != last.first) {
                last = {path, read_clip_file(path, inputs.library, &inputs.game, nullptr)};
            }
            FittedClip fitted = fit_clip(animation, last.second, part, rig, inputs.library.dialect());
            if (fitted.rule != nullptr && !last.second.is_missing) {
                faults.add(*fitted.rule, *declaration.source, *span, std::move(fitted.message));
            }
        }
    }
    return faults;
}

}  // namespace

decl::Diagnostics check_models(const DeclarationInputs& inputs, unsigned threads) {
    std::vector<decl::Declaration> models;
    for (const decl::FileId file : inputs.files) {
        std::ranges::copy_if(inputs.library.declarations(file), std::back_inserter(models),
                             [](const decl::Declaration& each) { return each.type == decl::DeclType::model; });
    }
    decl::Diagnostics faults;
    if (!models.empty()) {
        with_threads(threads, [&] {
            for (const auto& own : map_parallel(models, [&](const auto& each) { return check_model(each, inputs); })) {
                faults.append(own);
            }
        });
    }
    return faults;
}

}  // namespace bspc
