#include "model/own_materials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "decl/maths.hpp"
#include "decl/text.hpp"

namespace formats {

float linear_to_srgb(float channel) {
    // In doubles, so that the C library's last bits do not show.
    const double linear = channel;
    return static_cast<float>(linear <= 0.0031308 ? linear * 12.92 : 1.055 * maths::pow(linear, 1 / 2.4) - 0.055);
}

bool game_has_material(std::string_view written, const ModelReading& reading) {
    return reading.options.has_material && reading.options.has_material(decl::canonical_name(written));
}

std::uint32_t add_own_material(std::string_view written, ModelMaterial material, ModelReading& reading) {
    material.plain_name = decl::canonical_name(written);
    if (!material.color_map && !game_path_in(as_rooted_path(written)).empty()) {
        return reading.triangles.material(written);
    }
    // A canonical name ends at a dot, and Blender numbers its materials after one.
    std::string name = fmt::format("{}/{}", reading.name, written.empty() ? "default" : written);
    std::ranges::replace(name, '.', '_');
    name = decl::canonical_name(name);
    while (reading.materials.contains(name)) {
        name.append("_").append(std::to_string(reading.materials.size()));
    }
    material.name = name;
    reading.materials.emplace(name, std::move(material));
    return reading.triangles.material(name);
}

std::vector<ModelMaterial> take_own_materials(const Model& model, ModelReading& reading) {
    std::vector<ModelMaterial> used;
    for (const ModelPart& part : model.parts) {
        if (const auto own = reading.materials.find(part.material); own != reading.materials.end()) {
            used.push_back(std::move(own->second));
        }
    }
    if (!used.empty()) {
        reading.note(fmt::format("does not use a model's own materials, as bspc does; declare '{}'{}",
                                 used[0].plain_name.empty() ? "a material for it" : used[0].plain_name,
                                 used.size() > 1 ? fmt::format(" and {} more", used.size() - 1) : ""));
    }
    return used;
}

std::vector<std::string> linked_paths(std::string_view model, std::string_view path) {
    std::string written(path);
    std::ranges::replace(written, '\\', '/');
    const std::string folder(model.substr(0, model.find_last_of("/\\") + 1));
    std::vector<std::string> paths;
    const auto add = [&](const std::string& candidate) {
        std::string name = std::filesystem::path(candidate).lexically_normal().generic_string();
        if (!name.empty() && !name.starts_with('/') && !name.starts_with("../") &&
            std::ranges::find(paths, name) == paths.end()) {
            paths.push_back(std::move(name));
        }
    };
    if (!written.starts_with('/') && written.find(':') == std::string::npos) {
        add(folder + written);
    }
    add(std::string(game_path_in(as_rooted_path(written))));
    add(folder + written.substr(written.rfind('/') + 1));
    if (paths.empty()) {
        paths.emplace_back("(no name)");
    }
    return paths;
}

}  // namespace formats
