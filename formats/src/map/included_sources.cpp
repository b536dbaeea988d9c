#include <algorithm>
#include <unordered_map>

#include "formats/map.hpp"

namespace formats {

std::pair<const decl::Source&, decl::Span> Map::place_of(decl::Span span) const {
    if (!is_included(span)) {
        return {source, span};
    }
    const auto& [start, text] = *(std::ranges::upper_bound(included, span.offset, {}, &Included::start) - 1);
    return {text, {span.offset - start, span.length}};
}

void include_source(Map& map, Map& other) {
    const std::size_t end = map.included.empty() ? map.source.text().size()
                                                 : map.included.back().start + map.included.back().source.text().size();
    const auto start = static_cast<std::uint32_t>(end + 1);
    std::unordered_map<std::string, std::uint32_t> indices;
    for (std::uint32_t index = 0; index < map.materials.size(); ++index) {
        indices.try_emplace(map.materials[index], index);
    }
    const auto rename = [&](std::uint32_t& material) {
        const auto [entry, is_new] = indices.try_emplace(other.materials[material], map.materials.size());
        if (is_new) {
            map.materials.push_back(entry->first);
        }
        material = entry->second;
    };
    const auto adopt = [&](auto& face) {
        face.span.offset += start;
        rename(face.material);
    };
    for (MapEntity& entity : other.entities) {
        entity.span.offset += start;
        for (MapEntity::Property& property : entity.properties) {
            property.span.offset += start;
        }
        for (MapBrush& brush : entity.brushes) {
            brush.span.offset += start;
            std::ranges::for_each(brush.sides, adopt);
        }
        std::ranges::for_each(entity.patches, adopt);
        for (MapMesh& mesh : entity.meshes) {
            mesh.span.offset += start;
            std::ranges::for_each(mesh.faces, adopt);
        }
    }
    map.included.push_back({start, std::move(other.source)});
}

}  // namespace formats
