#include <algorithm>
#include <unordered_map>

#include "decl/text.hpp"
#include "formats/map.hpp"

namespace formats {
namespace {

constexpr std::string_view kSuffix = "_extra_ents.map";

std::string lower_value(const MapEntity& entity, std::string_view key) {
    const MapEntity::Property* property = entity.find(key);
    return property != nullptr ? decl::to_lower(property->value) : "";
}

void override_key(MapEntity& entity, const MapEntity::Property& property) {
    const auto old = std::ranges::find_if(entity.properties, [&](const MapEntity::Property& each) {
        return decl::equals_ignoring_case(each.key, property.key);
    });
    if (old == entity.properties.end()) {
        if (!property.value.empty()) {
            entity.properties.push_back(property);
        }
    } else if (property.value.empty()) {
        entity.properties.erase(old);
    } else {
        *old = property;
    }
}

}  // namespace

bool is_extra_entities_file(std::string_view name) {
    return decl::to_lower(name).ends_with(kSuffix);
}

std::string extra_entities_file_of(std::string_view map_name) {
    return std::string(map_name.substr(0, map_name.rfind('.'))).append(kSuffix);
}

void add_extra_entities(Map& map, Map extra) {
    std::unordered_map<std::string, std::size_t> by_name;
    for (std::size_t number = 0; number < map.entities.size(); ++number) {
        by_name.try_emplace(lower_value(map.entities[number], "name"), number);
    }
    for (MapEntity& entity : extra.entities) {
        entity = {.properties = std::move(entity.properties), .span = entity.span};
    }
    include_source(map, extra);
    for (MapEntity& entity : extra.entities) {
        const std::string name = lower_value(entity, "name");
        if (const auto owner = by_name.find(name); !name.empty() && owner != by_name.end()) {
            for (const MapEntity::Property& property : entity.properties) {
                if (!decl::equals_ignoring_case(property.key, "name")) {
                    override_key(map.entities[owner->second], property);
                }
            }
        } else if (lower_value(entity, "classname") != "worldspawn") {
            by_name.try_emplace(name, map.entities.size());
            map.entities.push_back(std::move(entity));
        }
    }
}

}  // namespace formats
