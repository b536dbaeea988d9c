#include "model/obj_materials.hpp"

#include "decl/source.hpp"
#include "decl/text.hpp"

namespace formats::obj {
namespace {

/// The file of this name in the model's folder.
std::string beside(std::string_view model, std::string_view path) {
    return std::string(model.substr(0, model.find_last_of("/\\") + 1))
        .append(path.substr(path.find_last_of("/\\") + 1));
}

}  // namespace

std::string Materials::material_for(std::string_view name) {
    const ModelOptions& options = reading_.options;
    if (reading_.dialect.syntax != decl::Syntax::id_tech3 || !options.read_file ||
        !game_path_in(as_rooted_path(name)).empty() ||
        (options.has_material && options.has_material(decl::canonical_name(name)))) {
        return std::string(name);
    }
    if (!images_) {
        read_library();
    }
    const auto image = images_->find(name);
    return image == images_->end() ? std::string(name) : image->second;
}

void Materials::read_library() {
    const std::string_view model = reading_.name;
    const std::string file =
        library_.empty() ? std::string(model.substr(0, model.rfind('.'))) + ".mtl" : beside(model, library_);
    const decl::Source source("", reading_.options.read_file(file).value_or(""));
    images_.emplace();
    std::string name;
    for (std::string_view text = source.text(); !text.empty();) {
        std::string_view rest = trimmed(take_until(text, "\n"));
        const std::string keyword = decl::to_lower(take_until(rest, kSpace));
        rest = trimmed(rest);
        if (keyword == "newmtl") {
            name = rest;
        } else if (keyword == "map_kd" && !rest.empty()) {
            // Options such as `-s 1 1 1` come before the path.
            const std::string path =
                as_rooted_path(rest.starts_with('-') ? rest.substr(rest.find_last_of(kSpace) + 1) : rest);
            const std::string_view in_game = game_path_in(path);
            images_->insert_or_assign(name, in_game.empty() ? beside(model, path) : std::string(in_game));
        }
    }
}

}  // namespace formats::obj
