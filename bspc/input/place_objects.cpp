#include "input/scene.hpp"

#include <algorithm>
#include <sstream>
#include <unordered_map>
#include <unordered_set>

#include "base/parallel.hpp"
#include "decl/model_formats.hpp"
#include "decl/text.hpp"
#include "geometry/vector.hpp"
#include "input/describe_object.hpp"
#include "input/entity_classes.hpp"
#include "input/entity_keys.hpp"
#include "input/rigs.hpp"

namespace bspc {
namespace {

/// Equal for two entities that must have the same object.
std::string signature_of(const formats::MapEntity& entity, int number) {
    if (entity.has_primitives()) {
        return std::to_string(number);
    }
    std::string signature;
    for (const auto& [key, value, span] : entity.properties) {
        if (ObjectDescriber::reads(key)) {
            signature.append(key).append(1, '\0').append(value).append(1, '\0');
        }
    }
    return signature;
}

bool is_scenery(const EntityKeys& keys) {
    return keys.is_a("func_static") || keys.is_a("misc_model");
}

/// Whether an instance says all that the entity does. A name counts unless an editor made it: `func_static_12`.
bool has_only_keys_of_an_instance(const formats::MapEntity& entity, const EntityKeys& keys) {
    constexpr std::array<std::string_view, 12> kKeys = {"classname", "name",   "origin",     "rotation",
                                                        "model",     "object", "skin",       "_color",
                                                        "angle",     "angles", "modelscale", "modelscale_vec"};
    const std::string_view name = keys.text("name");
    const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789_") + 1);
    return is_scenery(keys) && (name.empty() || (keys.is_a(stem) && stem != name)) &&
           std::ranges::all_of(entity.properties, [&](const formats::MapEntity::Property& property) {
               return std::ranges::find(kKeys, property.key) != kKeys.end();
           });
}

/// Those of the keys' values that may be an editor's name for some scenery.
std::unordered_set<std::string> find_references(const formats::Map& map) {
    std::unordered_set<std::string> references;
    for (const formats::MapEntity& entity : map.entities) {
        for (const auto& [key, value, span] : entity.properties) {
            if (key != "name" && key != "classname" && key != "model" &&
                (decl::starts_with_ignoring_case(value, "func_static") ||
                 decl::starts_with_ignoring_case(value, "misc_model"))) {
                references.insert(decl::to_lower(value));
            }
        }
    }
    return references;
}

Axes checked(const Axes& axes, int entity, Faults& faults) {
    if (from_floats(axes[0]).cross(from_floats(axes[1])).dot(from_floats(axes[2])) != 0) {
        return axes;
    }
    faults.report(rules::kInvalidKey, entity, "rotation", "this rotation would flatten the model, so it is ignored");
    return bmap::Placement{}.axes;
}

/// The editors draw a metre of a glTF model as one unit, so a builder who looks at it there enlarges it about 32 times.
/// A scale as large as that is taken for the number of units to a metre.
Axes without_editor_scale(Axes axes, std::string_view model, decl::DialectId dialect) {
    constexpr double kLeastUnitsPerMetre = 15.999;
    const auto is_large = [](const bmap::Vector& axis) { return from_floats(axis).norm() >= kLeastUnitsPerMetre; };
    const decl::ModelFormat* format = decl::model_format_for_file(model);
    if (format != nullptr && format->is_in_metres_in.has(dialect) && std::ranges::all_of(axes, is_large)) {
        for (bmap::Vector& axis : axes) {
            axis = to_floats(Vec3(from_floats(axis) * decl::kMetresPerUnit));
        }
    }
    return axes;
}

/// What is known of an entity before its placement is read.
struct Candidate {
    int entity = 0;
    const decl::EntityDef* defaults = nullptr;
    std::uint32_t object = 0;
    /// An engine draws it itself, so it is never inlined.
    bool is_animated = false;
};

struct Reading {
    PlacedObject placed;
    bmap::Variant variant;
};

class Placer {
public:
    Placer(const formats::Map& map, const decl::Library& library, bool rotation_beats_scale)
        : map_(map),
          library_(library),
          rotation_beats_scale_(rotation_beats_scale),
          inlines_all_(EntityKeys(map, 0).flag("inlineAllStatics")) {}

    std::vector<Candidate> describe(const ModelSources& sources, ObjectChoice wanted, Faults& faults) {
        ObjectDescriber describer(library_, sources, faults);
        if (wanted == ObjectChoice::everything) {
            add_listed_objects(describer);
        }
        std::vector<int> entities(sources.entities.begin() + 1, sources.entities.end());
        if (wanted == ObjectChoice::only_inlined) {
            std::erase_if(entities, [&](int entity) { return !asks_to_be_inlined(entity); });
        }
        std::vector<std::string> signatures =
            map_parallel(entities, [&](int entity) { return signature_of(map_.entities[entity], entity); });

        std::vector<Candidate> candidates;
        std::unordered_map<std::string, std::optional<Candidate>> by_signature;
        for (std::size_t i = 0; i < entities.size(); ++i) {
            const int entity = entities[i];
            const auto [entry, is_new] = by_signature.try_emplace(std::move(signatures[i]));
            if (is_new) {
                const decl::EntityDef* defaults = classes_.find(EntityKeys(map_, entity).text("classname"));
                auto object = describer.describe(entity, EntityKeys(map_, entity, &faults, defaults));
                const bool is_animated = object && names_animated_model(object->descriptor.model, library_);
                if (object && (wanted == ObjectChoice::everything || !is_animated)) {
                    entry->second = {entity, defaults, add(std::move(*object)), is_animated};
                }
            }
            if (entry->second) {
                candidates.emplace_back(*entry->second).entity = entity;
            }
        }
        return candidates;
    }

    Scene place(std::span<const Candidate> candidates, decl::Diagnostics& diagnostics) {
        constexpr std::size_t kBlock = 1024;
        const std::unordered_set<std::string> references = find_references(map_);
        std::vector<Reading> readings(candidates.size());
        std::vector<decl::Diagnostics> sinks((candidates.size() + kBlock - 1) / kBlock);
        for_each_index(sinks.size(), [&](std::size_t block) {
            Faults faults(map_, sinks[block]);
            for (std::size_t i = block * kBlock; i < std::min(candidates.size(), (block + 1) * kBlock); ++i) {
                readings[i] = read(candidates[i], references, faults);
            }
        });
        for (const decl::Diagnostics& sink : sinks) {
            diagnostics.append(sink);
        }

        std::map<std::pair<std::uint32_t, bmap::Parameters>, std::uint32_t> variants;
        scene_.placed.reserve(readings.size());
        for (auto& [placed, variant] : readings) {
            const auto [entry, is_new] = variants.try_emplace({variant.object, variant.parameters}, variants.size());
            if (is_new) {
                scene_.variants.push_back(variant);
            }
            placed.variant = entry->second;
            scene_.placed.push_back(placed);
        }
        return std::move(scene_);
    }

private:
    /// As in the engines, an entityDef has no say in this.
    [[nodiscard]] bool asks_to_be_inlined(int entity) const {
        const EntityKeys keys(map_, entity);
        return (inlines_all_ || keys.flag("inline")) && is_scenery(keys);
    }

    std::uint32_t add(SceneObject object) {
        const auto next = static_cast<std::uint32_t>(scene_.objects.size());
        if (const std::string& name = object.descriptor.name; !name.empty()) {
            if (const auto [entry, is_new] = named_.try_emplace(name, next); !is_new) {
                return entry->second;
            }
        }
        scene_.objects.push_back(std::move(object));
        return next;
    }

    void add_listed_objects(ObjectDescriber& describer) {
        for (const auto& [key, value, span] : map_.entities[0].properties) {
            if (decl::starts_with_ignoring_case(key, "bake_objects")) {
                std::istringstream names(value);
                for (std::string name; names >> name;) {
                    add(describer.declared(name, 0, key));
                }
            }
        }
    }

    [[nodiscard]] Reading read(const Candidate& candidate, const std::unordered_set<std::string>& references,
                               Faults& faults) const {
        const int entity = candidate.entity;
        const EntityKeys keys(map_, entity, &faults, candidate.defaults);
        const bool is_brushes = scene_.objects[candidate.object].brush_model.has_value();
        // A bad origin is reported when the flood is seeded.
        PlacedObject placed{.entity = entity,
                            .placement = {to_array(EntityKeys(map_, entity).vector("origin").value_or(Vec3::Zero()))},
                            .is_hidden = keys.flag("hide"),
                            .is_inlined = !is_brushes && !candidate.is_animated && asks_to_be_inlined(entity)};
        // Where a brush entity does not name its model, as in Quake, its angle is the way that it moves.
        if (!is_brushes || keys.has("model")) {
            placed.placement.axes =
                without_editor_scale(checked(model_axes_of(keys, rotation_beats_scale_), entity, faults),
                                     keys.text("model"), library_.dialect().id);
        }
        placed.is_anonymous = !is_brushes && !placed.is_hidden &&
                              has_only_keys_of_an_instance(map_.entities[entity], keys) &&
                              (references.empty() || !references.contains(decl::to_lower(keys.text("name"))));
        return {placed, {candidate.object, parameters_of<12>(keys)}};
    }

    const formats::Map& map_;
    const decl::Library& library_;
    bool rotation_beats_scale_;
    bool inlines_all_;
    EntityClasses classes_{library_};
    Scene scene_;
    std::map<std::string, std::uint32_t> named_;
};

}  // namespace

Scene place_objects(const formats::Map& map, const ModelSources& sources, const decl::Library& library,
                    ObjectChoice wanted, decl::Diagnostics& diagnostics) {
    Faults faults(map, diagnostics);
    Placer placer(map, library, sources.rotation_beats_scale);
    return placer.place(placer.describe(sources, wanted, faults), diagnostics);
}

}  // namespace bspc
