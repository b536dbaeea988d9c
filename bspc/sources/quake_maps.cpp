#include "sources/quake_maps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "brushes/texture_projection.hpp"
#include "decl/image_files.hpp"
#include "decl/text.hpp"
#include "formats/game_files.hpp"
#include "formats/image.hpp"
#include "geometry/cell.hpp"
#include "geometry/tolerances.hpp"
#include "sources/entity_keys.hpp"

namespace bspc {
namespace {

/// The commonest size in Quake, and the one that q3map2 assumes.
constexpr std::uint32_t kAssumedTexels = 64;

/// Width and height, in texels.
using ImageDimensions = std::array<std::uint32_t, 2>;

bool is_detail(const formats::Map& map, int entity) {
    return map.quake_family &&
           decl::starts_with_ignoring_case(EntityKeys(map, entity).text("classname"), "func_detail");
}

/// Of the image that the editor showed, which is what the builder aligned.
std::optional<ImageDimensions> size_of(const decl::Material& material, const decl::Dialect& dialect,
                                       const formats::GameFiles& files) {
    std::vector<std::string_view> paths = {material.editor_image, material.name};
    for (const bool diffuse : {true, false}) {
        for (const decl::Stage& stage : material.stages) {
            if ((stage.kind == decl::StageKind::diffuse) == diffuse &&
                stage.texture.image.function == decl::ImageFunction::file) {
                paths.push_back(stage.texture.image.path);
            }
        }
    }
    for (const std::string_view path : paths) {
        const auto found = path.empty() ? std::nullopt : decl::find_image_file(files.finder(), dialect, path);
        if (const auto size = found
                                  ? formats::read_image_size(found->spelling, files.read(*files.find(found->spelling)))
                                  : std::nullopt) {
            return ImageDimensions{size->width, size->height};
        }
    }
    return std::nullopt;
}

void measure_in_repeats(formats::Map& map, std::span<const decl::Material> materials, const decl::Dialect& dialect,
                        const formats::GameFiles* files, Faults& faults) {
    std::vector<std::optional<ImageDimensions>> sizes(materials.size());
    std::vector<formats::MapPrimitive> guessed;
    std::string first_guessed;
    const auto size_for = [&](const formats::MapBrush& brush, const formats::MapSide& side) {
        std::optional<ImageDimensions>& size = sizes[side.material];
        if (!size && materials[side.material].drawn()) {
            size = files != nullptr ? size_of(materials[side.material], dialect, *files) : std::nullopt;
            if (!size) {
                first_guessed = guessed.empty() ? map.materials[side.material] : first_guessed;
                guessed.push_back({brush.entity, brush.primitive, brush.line, side.span});
            }
        }
        return *(size = size.value_or(ImageDimensions{kAssumedTexels, kAssumedTexels}));
    };
    for (formats::MapEntity& entity : map.entities) {
        for (formats::MapBrush& brush : entity.brushes) {
            for (std::size_t i = 0; i < brush.texel_axes.size(); ++i) {
                formats::MapSide& side = brush.sides[i];
                side.texture =
                    to_matrix(side, brush.texel_axes[i], size_for(brush, side), to_vector(brush.texture_origin));
            }
            brush.texel_axes = {};
        }
    }
    if (!guessed.empty()) {
        faults.report(
            rules::kTextureSizeUnknown, guessed.front(),
            fmt::format("this format measures textures in texels, and no image was found for '{}'{}, so {} "
                        "by {} is assumed; add the images to the game folder",
                        first_guessed, guessed.size() > 1 ? fmt::format(" or {} more", guessed.size() - 1) : "",
                        kAssumedTexels, kAssumedTexels));
    }
}

/// The middle of its box, in the entity's space.
std::optional<Vec3> middle_of(const formats::MapBrush& brush) {
    PlaneTable planes;
    const BoxPlanes world = add_world_box(planes);
    std::vector<PlaneId> sides;
    for (const formats::MapSide& side : brush.sides) {
        const Vec3 normal(side.plane.data());
        if (normal.norm() < kRounding) {
            return std::nullopt;
        }
        sides.push_back(planes.add(
            {normal.normalized(), std::clamp(side.plane[3] / normal.norm(), -kFurthestPlane, kFurthestPlane)}));
    }
    const Cell cell = make_cell(planes, world, sides);
    const bool is_bounded = std::ranges::none_of(world, [&](PlaneId side) { return has_face(cell, side); });
    return !cell.empty() && is_bounded ? std::optional<Vec3>(bounds_of(cell).center()) : std::nullopt;
}

void use_origin_brush(formats::Map& map, int number, std::span<const decl::Material> materials, Faults& faults) {
    formats::MapEntity& entity = map.entities[number];
    const bool is_world = number == 0 || is_part_of_world(map, number);
    const Vec3 written = number == 0 ? Vec3::Zero() : EntityKeys(map, number).vector("origin").value_or(Vec3::Zero());
    std::optional<Vec3> pivot;
    decl::Span span;
    std::erase_if(entity.brushes, [&](const formats::MapBrush& brush) {
        const bool marks_origin = std::ranges::any_of(brush.sides, [&](const formats::MapSide& side) {
            return materials[side.material].contents.has(decl::Content::origin);
        });
        // One that is no solid stays, to be reported like any other.
        const std::optional<Vec3> middle = marks_origin ? middle_of(brush) : std::nullopt;
        if (middle && (is_world || pivot)) {
            faults.report(rules::kOriginBrushIgnored, brush,
                          is_world ? "this origin brush is in the world, so it is left out; add it to the entity "
                                     "that turns about it"
                                   : "this entity already has an origin brush, so this one is left out; delete one",
                          Vec3(*middle + written));
        } else if (middle) {
            pivot = middle;
            span = brush.span;
        }
        return middle.has_value();
    });
    if (pivot) {
        formats::move_origin(entity, to_array(*pivot));
        const Vec3 origin = *pivot + written;
        std::erase_if(entity.properties,
                      [](const auto& each) { return decl::equals_ignoring_case(each.key, "origin"); });
        entity.properties.push_back({"origin", fmt::format("{} {} {}", origin.x(), origin.y(), origin.z()), span});
    }
}

}  // namespace

bool is_part_of_world(const formats::Map& map, int entity) {
    const EntityKeys keys(map, entity);
    return is_detail(map, entity) || (keys.is_a("func_group") && (map.quake_family || keys.has("_tb_type")));
}

std::optional<formats::Map> in_doom3_terms(const formats::Map& map, const decl::Library& library,
                                           const formats::GameFiles* files, Faults& faults) {
    const auto has_texels = [](const formats::MapEntity& entity) {
        return std::ranges::any_of(entity.brushes, [](const auto& brush) { return !brush.texel_axes.empty(); });
    };
    if (!map.quake_family && std::ranges::none_of(map.entities, has_texels)) {
        return std::nullopt;
    }
    std::vector<decl::Material> materials(map.materials.size());
    std::ranges::transform(map.materials, materials.begin(),
                           [&](const std::string& name) { return library.material(name).value; });
    formats::Map result = map;
    measure_in_repeats(result, materials, library.dialect(), files, faults);
    for (int entity = 0; map.quake_family && entity < static_cast<int>(map.entities.size()); ++entity) {
        use_origin_brush(result, entity, materials, faults);
        if (is_detail(map, entity)) {
            for (formats::MapBrush& brush : result.entities[entity].brushes) {
                brush.detail = true;
            }
        }
    }
    return result;
}

}  // namespace bspc
