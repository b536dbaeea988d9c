#include "input/quake/looks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "decl/text.hpp"
#include "formats/game_files.hpp"
#include "formats/image.hpp"
#include "formats/index_image.hpp"
#include "input/entity_keys.hpp"
#include "input/positions.hpp"
#include "input/quake/conversions.hpp"

namespace bspc {
namespace {

/// An index image has a byte to a pixel.
constexpr int kMostLayers = 256;

/// A palette's indices are the layers. In any other image, they share the range of red.
formats::IndexImage read_layers(std::string_view name, int layers, const formats::GameFiles* files) {
    const formats::GameFile* file = files != nullptr ? files->find(name) : nullptr;
    if (file == nullptr) {
        return {.error = "it is not in the game folders"};
    }
    const std::string bytes = files->read(*file);
    if (formats::is_index_image(bytes)) {
        formats::IndexImage image = formats::read_index_image(bytes);
        for (std::uint8_t& index : image.indices) {
            index = static_cast<std::uint8_t>(std::min<int>(index, layers - 1));
        }
        return image;
    }
    const formats::GreyImage grey = formats::read_grey_image(name, bytes);
    formats::IndexImage image{grey.width, grey.height, {}, grey.error};
    for (const std::uint16_t level : grey.levels) {
        image.indices.push_back(static_cast<std::uint8_t>(level / 256 * layers / 256));
    }
    return image;
}

/// A face or a patch that stands in for its entity's layers.
struct TerrainFace {
    std::uint32_t* material = nullptr;
    /// In the world.
    Polygon corners;
};

class TerrainPainter {
public:
    TerrainPainter(formats::Map& map, const decl::Library& library, const formats::GameFiles* files, Faults& faults)
        : map_(map), library_(library), files_(files), faults_(faults) {}

    std::optional<LayerMap> paint(int entity) {
        const EntityKeys keys(map_, entity);
        const auto either = [&](std::string_view key, std::string_view old) { return keys.has(key) ? key : old; };
        const std::string_view image_key = either("_indexmap", "alphamap");
        stem_ = keys.text(either("_shader", "shader"));
        if (!keys.has(image_key) || stem_.empty()) {
            return std::nullopt;
        }
        LayerMap result;
        const std::vector<TerrainFace> faces = find_faces(entity, result.bounds);
        if (faces.empty()) {
            return std::nullopt;
        }
        const auto layers =
            static_cast<int>(std::clamp<double>(keys.number(either("_layers", "layers")).value_or(1), 1, kMostLayers));
        formats::IndexImage image = read_layers(keys.text(image_key), layers, files_);
        if (image.error.empty()) {
            result.size = {image.width, image.height, 1};
            result.layers = std::move(image.indices);
        } else {
            faults_.report(rules::kTerrainNotBlended, entity, image_key,
                           fmt::format("the layers of this terrain follow its height, since the image '{}' that should "
                                       "place them cannot be used: {}",
                                       keys.text(image_key), image.error));
            result = by_height(faces, layers);
        }
        MaterialIndex index(map_);
        for (const TerrainFace& face : faces) {
            *face.material = index.of(shader_for(face.corners, result));
        }
        return result;
    }

private:
    bool is_terrain(std::uint32_t material) {
        const auto [entry, is_new] = is_terrain_.try_emplace(material);
        if (is_new) {
            const decl::Material shader = library_.material(map_.materials[material]).value;
            entry->second = directive(shader, "q3map_terrain") || directive(shader, "q3map_indexed");
        }
        return entry->second;
    }

    bool exists(const std::string& shader) {
        const auto [entry, is_new] = exists_.try_emplace(shader);
        if (is_new) {
            entry->second = library_.material(shader).status != decl::Status::undeclared;
        }
        return entry->second;
    }

    /// `bounds` grow to hold all of the entity.
    std::vector<TerrainFace> find_faces(int entity, Box& bounds) {
        const Vec3 origin = origin_of(map_, entity);
        std::vector<TerrainFace> faces;
        const auto add = [&](std::uint32_t& material, Polygon corners) {
            std::ranges::for_each(corners, [&](Vec3& corner) { bounds.extend(corner += origin); });
            if (!corners.empty() && is_terrain(material)) {
                faces.push_back({&material, std::move(corners)});
            }
        };
        for (formats::MapBrush& brush : map_.entities[entity].brushes) {
            std::vector<Polygon> polygons = polygons_of(brush);
            for (std::size_t i = 0; i < polygons.size(); ++i) {
                add(brush.sides[i].material, std::move(polygons[i]));
            }
        }
        for (formats::MapPatch& patch : map_.entities[entity].patches) {
            Polygon points(patch.points.size());
            std::ranges::transform(patch.points, points.begin(), [](const auto& at) { return to_vector(at.position); });
            add(patch.material, std::move(points));
        }
        return faces;
    }

    [[nodiscard]] std::string shader_of(int layer) const { return fmt::format("textures/{}_{}", stem_, layer); }

    /// The layers that have a shader, in equal bands from the lowest corner to the highest.
    LayerMap by_height(std::span<const TerrainFace> faces, int layers) {
        LayerMap result;
        for (const TerrainFace& face : faces) {
            result.bounds.extend(bounds_of(face.corners));
        }
        for (int layer = 0; layer < layers; ++layer) {
            if (exists(shader_of(layer))) {
                result.layers.push_back(static_cast<std::uint8_t>(layer));
            }
        }
        result.size[2] = std::max<std::size_t>(result.layers.size(), 1);
        result.layers.resize(result.size[2]);
        return result;
    }

    std::string shader_for(const Polygon& corners, LayerMap& layers) {
        int lower = kMostLayers;
        int upper = 0;
        for (const Vec3& corner : corners) {
            lower = std::min(lower, layers.layer_at(corner));
            upper = std::max(upper, layers.layer_at(corner));
        }
        std::string blend = fmt::format("{}to{}", shader_of(lower), upper);
        if (lower == upper || !exists(blend)) {
            return shader_of(upper);
        }
        layers.upper_layers.emplace(decl::canonical_name(blend), upper);
        return blend;
    }

    formats::Map& map_;
    const decl::Library& library_;
    const formats::GameFiles* files_;
    Faults& faults_;
    /// What the names of the current entity's shaders start with.
    std::string_view stem_;
    std::map<std::uint32_t, bool> is_terrain_;
    std::map<std::string, bool> exists_;
};

}  // namespace

std::vector<LayerMap> lay_terrain_layers(formats::Map& map, const decl::Library& library,
                                         const formats::GameFiles* files, Faults& faults) {
    TerrainPainter painter(map, library, files, faults);
    std::vector<LayerMap> terrains;
    for (int entity = 0; entity < static_cast<int>(map.entities.size()); ++entity) {
        if (std::optional<LayerMap> layers = painter.paint(entity)) {
            terrains.push_back(std::move(*layers));
        }
    }
    return terrains;
}

}  // namespace bspc
