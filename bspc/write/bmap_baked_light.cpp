#include "write/bmap_writer.hpp"

#include <algorithm>
#include <map>

namespace bspc {

void BmapWriter::add_baked_light(BakeResult result, std::span<const LightStyle> styles) {
    bmap::Map& map = out_.map;
    map.baked_light = std::move(result.light);
    for (const auto& [name, pattern, number, starts_off] : styles) {
        map.baked_light.styles.push_back(
            {out_.add_text(name), out_.add_text(pattern), number, starts_off ? bmap::LightStyle::kStartsOff : 0});
    }
    // By its first vertex, since a mesh in another skin shares the vertices and the indices.
    std::map<std::uint32_t, const LightmappedSurface*> lightmapped;
    for (const LightmappedSurface& each : result.surfaces) {
        const bmap::Surface& surface = map.surfaces[each.surface];
        lightmapped.emplace(surface.vertices.first, &each);
        std::ranges::copy(each.indices, map.indices.begin() + surface.indices.first);
    }
    std::vector<bmap::Vertex> vertices;
    std::vector<std::array<float, 2>>& coordinates = map.baked_light.coordinates;
    std::map<std::pair<std::uint32_t, std::uint32_t>, bmap::Range> moved;
    for (bmap::Surface& surface : map.surfaces) {
        const auto [entry, is_new] = moved.try_emplace({surface.vertices.first, surface.vertices.count});
        if (is_new) {
            const auto own = surface.vertices.of(map.vertices);
            entry->second = append(vertices, own, std::identity{});
            if (const auto found = lightmapped.find(surface.vertices.first);
                found != lightmapped.end() && !own.empty()) {
                const auto copy_of = [&](std::uint32_t original) { return own[original]; };
                entry->second.count += append(vertices, found->second->originals, copy_of).count;
                append(coordinates, found->second->coordinates, std::identity{});
            }
            coordinates.resize(vertices.size(), {-1, -1});
        }
        surface.vertices = entry->second;
    }
    map.vertices = std::move(vertices);

    const std::map<int, PointLight>& lamps = level_.source.input->point_lights;
    for (bmap::Light& light : map.lights) {
        light.flags |= lamps.contains(static_cast<int>(map.entities[light.entity].number)) ? bmap::Light::kBaked : 0;
    }
}

}  // namespace bspc
