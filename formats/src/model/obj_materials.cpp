#include "model/obj_materials.hpp"

#include <fmt/core.h>

#include "decl/source.hpp"
#include "decl/text.hpp"
#include "model/own_materials.hpp"

namespace formats::obj {
namespace {

constexpr std::size_t kMostMaterials = 65536;
constexpr float kLargestNumber = 1e6F;

/// The file of this name in the model's folder.
std::string beside(std::string_view model, std::string_view path) {
    return std::string(model.substr(0, model.find_last_of("/\\") + 1))
        .append(path.substr(path.find_last_of("/\\") + 1));
}

/// Removes the numbers at the start of the text. Each place that gets none is left as it is.
void take_numbers(std::string_view& text, std::span<float> numbers, float least = 0) {
    for (float& number : numbers) {
        std::string_view rest = text;
        std::string word(take_until(rest, kSpace));
        std::ranges::replace(word, ',', '.');
        if (const std::optional<float> value = parse_float(word)) {
            number = std::clamp(*value, least, kLargestNumber);
            text = trimmed(rest);
        }
    }
}

/// Removes the options, such as `-s 1 1 1`, that come before a path.
MapOptions take_options(std::string_view& text) {
    MapOptions options;
    while (text.starts_with('-') && text.find_first_of(kSpace) != std::string_view::npos) {
        const std::string_view option = take_until(text, kSpace);
        text = trimmed(text);
        std::array<float, 3> unused{};
        const std::size_t size = text.size();
        take_numbers(text, option == "-s" ? options.scale : (option == "-o" ? options.offset : unused),
                     -kLargestNumber);
        if (text.size() == size) {
            const std::string_view word = take_until(text, kSpace);
            options.is_clamped = option == "-clamp" ? word == "on" : options.is_clamped;
            text = trimmed(text);
        }
    }
    return options;
}

}  // namespace

std::uint32_t Materials::material_for(std::string_view name) {
    auto chosen = chosen_.find(name);
    if (chosen == chosen_.end()) {
        chosen = chosen_.emplace(name, choose(name)).first;
    }
    return chosen->second;
}

std::uint32_t Materials::choose(std::string_view name) {
    const bool is_for_q3map2 = reading_.dialect.syntax == decl::Syntax::id_tech3;
    if (!reading_.options.read_file || (is_for_q3map2 && !game_path_in(as_rooted_path(name)).empty()) ||
        game_has_material(name, reading_)) {
        return reading_.triangles.material(name);
    }
    if (!entries_) {
        read_library();
    }
    const auto entry = entries_->find(name);
    if (entry == entries_->end()) {
        return reading_.triangles.material(name);
    }
    auto [material, shader, diffuse] = entry->second;
    if (is_for_q3map2 && !shader.empty()) {
        return reading_.triangles.material(shader);
    }
    // As in Blender, an image takes the place of a colour.
    if (material.color_map) {
        std::fill_n(material.color.begin(), 3, 1.0F);
    }
    if (material.emission_map) {
        material.emission.fill(1);
    }
    if (material.color[3] < 1) {
        material.alpha = ModelMaterial::Alpha::blended;
    }
    const std::uint32_t number = add_own_material(name, std::move(material), reading_);
    if (diffuse.scale != MapOptions().scale || diffuse.offset != MapOptions().offset) {
        diffuse_options_.emplace(number, diffuse);
    }
    return number;
}

void Materials::map_texture(ModelTriangle& triangle) const {
    if (const auto found = diffuse_options_.find(triangle.material); found != diffuse_options_.end()) {
        const auto& [scale, offset, is_clamped] = found->second;
        for (ModelVertex& corner : triangle.corners) {
            const auto [s, t] = corner.texture;
            corner.texture = {s * scale[0] + offset[0], 1 - ((1 - t) * scale[1] + offset[1])};
            std::ranges::replace_if(corner.texture, [](float value) { return !std::isfinite(value); }, 0.0F);
        }
    }
}

void Materials::read_library() {
    const std::string_view model = reading_.name;
    const std::string file =
        library_.empty() ? std::string(model.substr(0, model.rfind('.'))) + ".mtl" : beside(model, library_);
    const decl::Source source("", reading_.options.read_file(file).value_or(""));
    is_from_blender_ = source.text().starts_with("# Blender");
    entries_.emplace();
    Entry* entry = nullptr;
    int line = 1;
    for (std::string_view text = source.text(); !text.empty(); ++line) {
        std::string_view rest = trimmed(take_until(text, "\n"));
        const std::string keyword = decl::to_lower(take_until(rest, kSpace));
        if (keyword == "newmtl") {
            entry = &(*entries_)[std::string(trimmed(rest))];
        } else if (entry != nullptr) {
            read_statement(keyword, trimmed(rest), *entry);
        }
        if (entries_->size() > kMostMaterials) {
            throw ModelError(fmt::format("line {} of '{}': the limit is {} materials", line, file, kMostMaterials));
        }
    }
}

void Materials::read_statement(std::string_view keyword, std::string_view rest, Entry& entry) const {
    ModelMaterial& material = entry.material;
    const MapOptions options = take_options(rest);
    if (rest.empty()) {
        return;
    }
    const auto image = [&] {
        return ModelImage{.paths = linked_paths(reading_.name, rest), .is_clamped = options.is_clamped};
    };
    if (keyword == "kd") {
        take_numbers(rest, std::span(material.color).first<3>());
    } else if (keyword == "ke") {
        take_numbers(rest, material.emission);
    } else if (keyword == "d") {
        take_numbers(rest, std::span(material.color).last<1>());
    } else if (keyword == "map_kd") {
        material.color_map = image();
        entry.diffuse = options;
        const std::string path = as_rooted_path(rest);
        entry.shader = game_path_in(path).empty() ? beside(reading_.name, path) : std::string(game_path_in(path));
    } else if (keyword == "map_ke") {
        material.emission_map = image();
    } else if (keyword == "map_d") {
        material.alpha = ModelMaterial::Alpha::tested;
    } else if (keyword == "norm" || (keyword == "map_bump" && is_from_blender_)) {
        // Other programs mean a map of heights by the second word.
        material.normal_map = image();
    }
}

}  // namespace formats::obj
