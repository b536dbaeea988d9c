#include "input/quake/conversions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "decl/text.hpp"
#include "formats/files.hpp"
#include "formats/game_files.hpp"

namespace bspc {
namespace {

void set_key(formats::MapEntity& entity, const std::string& key, std::string value) {
    const auto old = std::ranges::find_if(entity.properties,
                                          [&](const auto& each) { return decl::equals_ignoring_case(each.key, key); });
    if (old != entity.properties.end()) {
        old->value = std::move(value);
    } else {
        entity.properties.push_back({key, std::move(value), entity.span});
    }
}

void name_grouped_entities(formats::Map& map) {
    std::unordered_map<std::string, int> uses;
    for (int number = 1; number < static_cast<int>(map.entities.size()); ++number) {
        ++uses[decl::to_lower(EntityKeys(map, number).text("name"))];
    }
    std::unordered_map<std::string, int> next_number;
    for (int number = 1; number < static_cast<int>(map.entities.size()); ++number) {
        const EntityKeys keys(map, number);
        const std::string old = decl::to_lower(keys.text("name"));
        if (!keys.has("_tb_group") || (keys.has("name") && (old.empty() || uses[old] == 1))) {
            continue;
        }
        const std::string classname(keys.text("classname"));
        std::string name;
        while (name.empty() || uses[decl::to_lower(name)] > 0) {
            name = fmt::format("{}_{}", classname, next_number[classname]++);
        }
        --uses[old];
        ++uses[decl::to_lower(name)];
        formats::MapEntity& entity = map.entities[number];
        if (!old.empty() && entity.has_primitives()) {
            set_key(entity, "model", name);
        }
        set_key(entity, "name", name);
    }
}

}  // namespace

void mend_trenchbroom_names(formats::Map& map) {
    name_grouped_entities(map);
    for (int number = 1; number < static_cast<int>(map.entities.size()); ++number) {
        const EntityKeys keys(map, number);
        const Vec3 color = keys.vector("_color").value_or(Vec3::Ones());
        if (keys.has("_tb_group") && keys.is_a("light") && color.maxCoeff() > 1) {
            set_key(map.entities[number], "_color",
                    fmt::format("{} {} {}", color.x() / 255, color.y() / 255, color.z() / 255));
        }
    }
    for (std::string& material : map.materials) {
        if (material.starts_with("textures/*") || material.starts_with("textures/+")) {
            material.erase(material.find('/') + 1, 1);
        }
    }
}

std::optional<formats::Map> read_extra_entities(std::string_view map_name, const formats::GameFiles& files,
                                                decl::Diagnostics& diagnostics) {
    const formats::GameFile* file = files.find(formats::extra_entities_file_of(map_name));
    if (file == nullptr) {
        return std::nullopt;
    }
    try {
        decl::Source source(file->location.string(), files.read(*file));
        // The engine does not mind a file with no entities.
        if (source.text().find('{') != std::string_view::npos) {
            return formats::parse_map(std::move(source), diagnostics);
        }
    } catch (const formats::FileError& error) {
        diagnostics.add(formats::rules::kFileAccess, error.path().string(), error.what());
    }
    return std::nullopt;
}

}  // namespace bspc
