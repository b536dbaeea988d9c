#include "input/materials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "decl/image_files.hpp"
#include "decl/library.hpp"
#include "decl/spelling.hpp"
#include "decl/text.hpp"
#include "formats/bmap_light.hpp"
#include "formats/game_files.hpp"
#include "input/brush_contents.hpp"
#include "input/entity_keys.hpp"
#include "input/quake/wads.hpp"

namespace bspc {
namespace {

constexpr std::string_view kDebugPortal = "textures/bspc/debug_portal";
constexpr std::string_view kDefaultPointLight = "lights/defaultpointlight";
constexpr std::string_view kDefaultProjectedLight = "lights/defaultprojectedlight";

/// The materials that the compiler itself asks for, for games that do not declare them.
constexpr std::string_view kOwnMaterials = R"(
    textures/bspc/debug_portal { translucent nonsolid noShadows { blend blend map _white color 0, 1, 0.5, 0.25 } }
    textures/bspc/placeholder { noShadows { map _white color 1, 0, 1, 1 } }
    lights/defaultPointLight { lightFalloffImage _round { map _round colored zeroClamp } }
    lights/defaultProjectedLight { lightFalloffImage _noFalloff { map _white colored zeroClamp } }
)";

MaterialTraits traits_of(const std::string& name, const decl::Lookup<decl::Material>& lookup) {
    const decl::Material& material = lookup.value;
    const bool deformed = !material.deforms.empty();
    MaterialTraits traits{
        .name = name,
        .opaque = material.seals(),
        .areaportal = material.areaportal(),
        .visible = material.drawn() || material.casts_shadow(),
        .discrete = material.discrete(),
        // Sprites and flares must stay quadrilaterals.
        .unfragmented = material.flags.has(decl::MaterialFlag::no_fragment) || deformed,
        .deformed = deformed,
        .painted = blends_by_vertex_alpha(material),
        .fog_light = material.flags.has(decl::MaterialFlag::fog_light),
        .sky = bmap::is_sky(material.flags.bits(), material.sort, material.stages),
        .is_implied = is_implied(lookup),
        .declaration = std::make_shared<decl::Material>(material),
    };
    if (lookup.status == decl::Status::undeclared) {
        traits.defect = "undeclared";
    } else if (lookup.status == decl::Status::broken) {
        traits.defect = "broken";
    }
    return traits;
}

/// Where each of the map's spellings is first used.
std::vector<formats::MapPrimitive> first_uses(const formats::Map& map) {
    std::vector<formats::MapPrimitive> uses(map.materials.size());
    const auto note = [&](std::uint32_t material, const formats::MapPrimitive& primitive, decl::Span span) {
        if (formats::MapPrimitive& use = uses[material]; use.line == 0 || span.offset < use.span.offset) {
            use = primitive;
            use.span = span;
        }
    };
    for (const formats::MapEntity& entity : map.entities) {
        for (const formats::MapBrush& brush : entity.brushes) {
            for (const formats::MapSide& side : brush.sides) {
                note(side.material, brush, side.span);
            }
        }
        for (const formats::MapPatch& patch : entity.patches) {
            note(patch.material, patch, patch.span);
        }
        for (const formats::MapMesh& mesh : entity.meshes) {
            std::ranges::for_each(mesh.faces, [&](const auto& face) { note(face.material, mesh, face.span); });
        }
    }
    return uses;
}

class Resolver {
public:
    using Report = std::function<void(Faults&, const decl::Rule&, std::string)>;

    Resolver(const Input& input, const decl::Library& library, const formats::GameFiles* files, Faults& faults)
        : input_(input), library_(library), files_(files), faults_(faults) {}

    /// Each of these returns the canonical name of the material to use.
    std::string surface(std::string_view written, const Report& report) {
        std::string name = decl::canonical_name(written);
        if (!found_.contains(name)) {
            const decl::Lookup<decl::Material> lookup = look_up(written);
            MaterialTraits traits = traits_of(name, lookup);
            if (lookup.status == decl::Status::undeclared) {
                report_undeclared(written,
                                  lookup.value.coverage == decl::Coverage::opaque
                                      ? "it is taken to be an opaque image of that name"
                                      : "it is translucent and does not seal the map",
                                  report);
                traits.first_use = faults_.last();
            } else if (lookup.status == decl::Status::built_in) {
                traits.first_use = place_of(report);
            } else if (lookup.status == decl::Status::broken) {
                report(faults_, rules::kBrokenMaterial,
                       fmt::format("the declaration of '{}' has an error, so a translucent "
                                   "default takes its place; mend the declaration",
                                   written));
                faults_.explain_with(lookup.diagnostics);
            }
            found_.emplace(name, std::move(traits));
        }
        return name;
    }

    std::string light(const EntityKeys& keys, const Report& report) {
        const std::string_view written = keys.text("texture");
        const std::string_view wanted = written.empty() ? "lights/squarelight1" : written;
        if (library_.find(decl::DeclType::material, wanted)) {
            return surface(wanted, report);
        }
        if (!written.empty() && missing_lights_.emplace(decl::canonical_name(written)).second) {
            report_undeclared(written, "the default light takes its place", report);
        }
        return own(keys.has("light_target") ? kDefaultProjectedLight : kDefaultPointLight);
    }

    /// Takes a model's own material, if the game declares none of its name.
    void offer(const decl::Material& material, const Report& report) {
        if (!library_.find(decl::DeclType::material, material.name)) {
            MaterialTraits traits = traits_of(material.name, {decl::Status::declared, material});
            traits.first_use = place_of(report);
            found_.emplace(material.name, std::move(traits));
        }
    }

    std::string own(std::string_view own_name) {
        std::string name(own_name);
        if (!found_.contains(name)) {
            decl::Lookup<decl::Material> lookup = library_.material(name);
            if (lookup.status != decl::Status::declared) {
                decl::Library fallback(decl::dialect(decl::DialectId::native));
                fallback.add(decl::Source("built-in materials", std::string(kOwnMaterials)));
                lookup = fallback.material(name);
            }
            found_.emplace(name, traits_of(name, lookup));
        }
        return name;
    }

    /// Numbers the materials, which ends the look-ups.
    std::map<std::string, MaterialId> finish(std::vector<MaterialTraits>& list) {
        std::map<std::string, MaterialId> ids;
        for (auto& [name, traits] : found_) {
            ids.emplace(name, static_cast<MaterialId>(list.size()));
            list.push_back(std::move(traits));
        }
        return ids;
    }

private:
    [[nodiscard]] std::optional<decl::Diagnostic> place_of(const Report& report) const {
        decl::Diagnostics unheard;
        Faults place(input_.map(), unheard);
        report(place, rules::kUndeclaredMaterial, "");
        return place.last();
    }

    [[nodiscard]] bool has_image(std::string_view name) const {
        return files_ != nullptr && decl::find_image_file(files_->finder(), library_.dialect(), name);
    }

    [[nodiscard]] decl::Lookup<decl::Material> look_up(std::string_view written) const {
        decl::Lookup<decl::Material> lookup = library_.material(written);
        if (const auto implied = input_.implied_materials.find(decl::canonical_name(written));
            implied != input_.implied_materials.end()) {
            lookup.value = implied->second;
            lookup.status = decl::Status::built_in;
        } else if (lookup.status == decl::Status::undeclared && library_.dialect().undeclared_material_is_opaque &&
                   has_image(written)) {
            // Such a dialect takes a plain image for a material.
            lookup.status = decl::Status::built_in;
        }
        if (files_ != nullptr && lookup.status == decl::Status::built_in) {
            add_fullbright_stages(lookup.value, *files_);
        }
        return lookup;
    }

    void report_undeclared(std::string_view written, std::string_view result, const Report& report) const {
        // A name that has an image is not misspelt.
        const auto nearest =
            has_image(written) ? std::nullopt : library_.nearest_name(decl::DeclType::material, written);
        report(faults_, rules::kUndeclaredMaterial,
               fmt::format("the material '{}' is not declared, so {}{}", written, result,
                           nearest ? decl::did_you_mean(nearest) : "; declare it, or name its folder with --game"));
    }

    const Input& input_;
    const decl::Library& library_;
    const formats::GameFiles* files_;
    Faults& faults_;
    std::map<std::string, MaterialTraits> found_;
    std::set<std::string> missing_lights_;
};

}  // namespace

MaterialId Materials::id_of(std::string_view name) const {
    return static_cast<MaterialId>(std::ranges::lower_bound(list, name, {}, &MaterialTraits::name) - list.begin());
}

Materials resolve_materials(const Input& input, std::span<const MaterialUse> others, const decl::Library& library,
                            const formats::GameFiles* files, bool debug_portals, Faults& faults) {
    const formats::Map& map = input.map();
    Resolver resolver(input, library, files, faults);
    const auto at_key = [](int entity, std::string_view key) {
        return [entity, key](Faults& sink, const decl::Rule& rule, std::string message) {
            sink.report(rule, entity, key, std::move(message));
        };
    };

    std::vector<std::string> of_map;
    if (const std::string_view only = EntityKeys(map, 0).text("overrideMaterial"); !only.empty()) {
        of_map.assign(map.materials.size(), resolver.surface(only, at_key(0, "overrideMaterial")));
    } else {
        const std::vector<formats::MapPrimitive> uses = first_uses(map);
        for (std::size_t i = 0; i < map.materials.size(); ++i) {
            const auto at_use = [&](Faults& sink, const decl::Rule& rule, std::string message) {
                sink.report(rule, uses[i], std::move(message));
            };
            // The primitives that used it may have been left out. Nothing then asks for its id.
            of_map.push_back(uses[i].line != 0 ? resolver.surface(map.materials[i], at_use) : "");
        }
    }
    std::map<int, std::string> of_light;
    for (const int entity : input.lights) {
        of_light.emplace(entity, resolver.light(EntityKeys(map, entity), at_key(entity, "texture")));
    }
    for (const auto& [name, entity, key, fallback] : others) {
        if (fallback) {
            resolver.offer(*fallback, at_key(entity, key));
        }
        if (name == kPlaceholderMaterial) {
            resolver.own(name);
        } else {
            resolver.surface(name, at_key(entity, key));
        }
    }
    if (debug_portals) {
        resolver.own(kDebugPortal);
    }

    Materials materials;
    const std::map<std::string, MaterialId> ids = resolver.finish(materials.list);
    for (const std::string& name : of_map) {
        materials.of_map.push_back(ids.contains(name) ? ids.at(name) : MaterialId{});
    }
    for (const auto& [entity, name] : of_light) {
        materials.of_light.emplace(entity, ids.at(name));
    }
    if (debug_portals) {
        materials.debug_portal = ids.at(std::string(kDebugPortal));
    }
    return materials;
}

}  // namespace bspc
