#include <fmt/core.h>

#include <algorithm>

#include "lwo2/geometry.hpp"
#include "lwo2/object.hpp"
#include "model/readers.hpp"

namespace formats {
namespace {

std::array<float, 3> to_game(const lwo2::Point& point) {
    return {point[0], point[2], point[1]};
}

std::array<float, 2> to_texture(std::span<const float> uv) {
    return {uv[0], 1 - uv[1]};
}

/// What the engines give a corner that no map covers.
std::array<float, 2> first_texture(const lwo2::Layer& layer) {
    const auto found = std::ranges::find_if(layer.maps, [](const lwo2::VertexMap& map) {
        return map.type == "TXUV" && map.dimension >= 2 && !map.values.empty();
    });
    return found == layer.maps.end() ? std::array<float, 2>{} : to_texture(found->values);
}

void add_layer(const lwo2::Object& object, const lwo2::Layer& layer, std::span<const std::uint32_t> materials,
               TriangleList& triangles) {
    const auto normals = lwo2::corner_normals(object, layer);
    const auto uv = lwo2::corner_values(layer, "TXUV");
    const auto rgb = lwo2::corner_values(layer, "RGB ");
    const auto rgba = lwo2::corner_values(layer, "RGBA");
    const std::array<float, 2> unmapped = first_texture(layer);
    const auto vertex_at = [&](std::size_t corner, const lwo2::Surface& surface) {
        ModelVertex vertex{.position = to_game(layer.points[layer.corners[corner]]),
                           .texture = uv[corner].size() >= 2 ? to_texture(uv[corner]) : unmapped,
                           .normal = to_game(normals[corner])};
        for (const auto color : {std::span<const float>(surface.color), rgb[corner], rgba[corner]}) {
            std::ranges::transform(color.first(std::min(color.size(), vertex.color.size())), vertex.color.begin(),
                                   to_color_byte);
        }
        return vertex;
    };

    std::vector<lwo2::Point> outline;
    for (const lwo2::Polygon& polygon : layer.polygons) {
        outline.clear();
        for (std::size_t i = 0; polygon.is_face() && i < polygon.corner_count; ++i) {
            outline.push_back(layer.points[layer.corners[polygon.first_corner + i]]);
        }
        const auto at = [&](std::size_t i) {
            return vertex_at(polygon.first_corner + i, object.surfaces[polygon.surface]);
        };
        for (const auto& [a, b, c] : lwo2::triangulate(outline)) {
            triangles.add(std::array{ModelTriangle{{at(a), at(c), at(b)}, materials[polygon.surface]}});
        }
    }
}

void note_omissions(const lwo2::Object& object, ModelReading& reading) {
    const lwo2::Layer& first = object.layers.front();
    const auto other_layers = std::count_if(object.layers.begin() + 1, object.layers.end(), [](const auto& layer) {
        return std::ranges::any_of(layer.polygons, &lwo2::Polygon::is_face);
    });
    if (other_layers > 0) {
        reading.note(fmt::format("reads only the first layer, and drops {} more; merge the layers", other_layers));
    }
    const auto larger = std::ranges::count_if(
        first.polygons, [](const lwo2::Polygon& polygon) { return polygon.is_face() && polygon.corner_count > 3; });
    if (larger > 0) {
        reading.note(fmt::format("drops polygons that are not triangles, {} here; triangulate the model", larger));
    }
    if (std::ranges::count(first.maps, "RGB ", &lwo2::VertexMap::type) > 0) {
        reading.note("ignores RGB vertex colour maps; use an RGBA map");
    }
}

}  // namespace

void read_lwo(std::string_view bytes, ModelReading& reading) {
    const lwo2::Object object = lwo2::read(bytes);
    for (const lwo2::Layer& layer : object.layers) {
        for (const lwo2::Polygon& polygon : layer.polygons) {
            if (const auto excess = polygon.is_face() ? reading.count_polygon(polygon.corner_count) : std::nullopt) {
                throw ModelError(*excess);
            }
        }
    }
    std::vector<std::uint32_t> materials;
    materials.reserve(object.surfaces.size());
    for (const lwo2::Surface& surface : object.surfaces) {
        materials.push_back(reading.triangles.material(surface.name));
    }
    for (const lwo2::Layer& layer : object.layers) {
        add_layer(object, layer, materials, reading.triangles);
    }
    if (!object.layers.empty()) {
        note_omissions(object, reading);
    }
}

}  // namespace formats
