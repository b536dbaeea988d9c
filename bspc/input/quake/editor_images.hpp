#pragma once

#include <string_view>
#include <vector>

#include "decl/material.hpp"
#include "input/conventions.hpp"

namespace bspc {

/// The images that an editor may show for a material. It shows the first that exists, and counts texels by that one.
/// Some of the names may be empty.
inline std::vector<std::string_view> editor_images_of(const decl::Material& material, const Conventions& conventions) {
    std::vector<std::string_view> paths = {material.editor_image};
    if (conventions.editor_shows_image_of_name) {
        paths.emplace_back(material.name);
    }
    for (const bool diffuse : {true, false}) {
        for (const decl::Stage& stage : material.stages) {
            if ((stage.kind == decl::StageKind::diffuse) == diffuse &&
                stage.texture.image.function == decl::ImageFunction::file) {
                paths.push_back(stage.texture.image.path);
            }
        }
    }
    return paths;
}

}  // namespace bspc
