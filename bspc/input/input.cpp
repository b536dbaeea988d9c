#include "input/input.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "decl/text.hpp"
#include "input/mesh_brushes.hpp"
#include "input/quake/conversions.hpp"
#include "input/quake/looks.hpp"
#include "input/quake/prefabs.hpp"

namespace bspc {
namespace {

bool starts_with_the_world(const formats::Map& map, const Conventions& conventions, decl::Diagnostics& diagnostics) {
    const EntityKeys keys(map, 0);
    if (keys.is_a("worldspawn")) {
        return true;
    }
    // Quake's compilers take any first entity for the world, and DarkPlaces lets a game give it a class of its own.
    const auto is_world = [](const formats::MapEntity& entity) {
        const auto* classname = entity.find("classname");
        return classname != nullptr && decl::equals_ignoring_case(classname->value, "worldspawn");
    };
    if (conventions.has_quake_entities && keys.has("classname") && std::ranges::none_of(map.entities, is_world)) {
        decl::Rule warning = rules::kWorldspawnNotFirst;
        warning.severity = decl::Severity::warning;
        Faults(map, diagnostics)
            .report(
                warning, 0, "classname",
                fmt::format("the map has no worldspawn, so {} is taken for the world; most games need worldspawn here",
                            describe_entity(map, 0)));
        return true;
    }
    Faults(map, diagnostics)
        .report(rules::kWorldspawnNotFirst, 0, "classname",
                keys.text("classname").empty()
                    ? R"(the first entity has no class, so no engine loads the map; add "classname" "worldspawn")"
                    : fmt::format("the first entity is {}, so no engine loads the map; put worldspawn first",
                                  describe_entity(map, 0)));
    return false;
}

bool has_texels(const formats::MapEntity& entity) {
    return std::ranges::any_of(entity.brushes, [](const auto& brush) { return !brush.texel_axes.empty(); });
}

void convert_brushes(Input& input, formats::Map& map, const decl::Library& library, const formats::GameFiles* files,
                     decl::Diagnostics& diagnostics) {
    const Conventions& conventions = *input.conventions;
    Faults faults(map, diagnostics);
    if (conventions.has_quake_entities) {
        report_ignored_keys(map, faults);
    }
    if (conventions.face_flags == FaceFlagsAre::quake2) {
        apply_quake2_flags(map, library, files);
    }
    // This comes before the textures, so that no image is sought for a face that is not drawn.
    convert_special_brushes(map, conventions, library, faults);
    input.paint = {lay_terrain_layers(map, library, files, faults), find_alpha_volumes(map, library)};
    resolve_quake_textures(map, conventions, library, files, faults);
    if (conventions.face_flags == FaceFlagsAre::quake2) {
        input.implied_materials = imply_quake2_materials(map, library);
    }
    if (conventions.has_quake_entities) {
        animate_quake_materials(input.implied_materials, map, conventions, library, files, faults);
    }
}

}  // namespace

std::optional<Input> read_input(const formats::Map& map, std::string_view name, const decl::Library& library,
                                const formats::GameFiles* files, decl::Diagnostics& diagnostics) {
    Input input{&choose_conventions(map, library, files), &map};
    if (!starts_with_the_world(map, *input.conventions, diagnostics)) {
        return std::nullopt;
    }
    const auto own_copy = [&]() -> formats::Map& {
        return input.converted ? *input.converted : input.converted.emplace(map);
    };
    if (input.conventions->has_quake_entities) {
        remove_omitted_layers(own_copy());
        if (!place_prefabs(own_copy(), name, files, diagnostics)) {
            return std::nullopt;
        }
    }
    if (std::ranges::any_of(input.map().entities, [](const auto& entity) { return !entity.meshes.empty(); })) {
        Faults faults(own_copy(), diagnostics);
        convert_meshes(own_copy(), library, faults);
    }
    if (input.conventions->mends_trenchbroom_names) {
        mend_trenchbroom_names(own_copy());
    }
    if (map.quake_family || std::ranges::any_of(map.entities, has_texels)) {
        convert_brushes(input, own_copy(), library, files, diagnostics);
    }
    if (input.conventions->reads_extra_entities && files != nullptr && !name.empty()) {
        decl::Diagnostics errors;
        if (std::optional<formats::Map> extra = read_extra_entities(name, *files, errors)) {
            formats::add_extra_entities(own_copy(), std::move(*extra));
        } else if (!errors.empty()) {
            diagnostics.append(errors);
            return std::nullopt;
        }
    }
    find_lights(input);
    return input;
}

}  // namespace bspc
