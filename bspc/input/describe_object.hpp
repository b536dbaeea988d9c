#pragma once

#include <map>
#include <optional>
#include <string>

#include "decl/library.hpp"
#include "input/entity_keys.hpp"
#include "input/model_sources.hpp"
#include "input/scene.hpp"

namespace bspc {

/// The names in the key `bake_clips`.
std::vector<std::string> clips_to_bake(const EntityKeys& keys);

/// Finds the object that an entity's keys describe. The keys that say where and how it stands are no part of that.
class ObjectDescriber {
public:
    ObjectDescriber(const decl::Library& library, const ModelSources& sources, Faults& faults);

    /// Nothing for an entity that is not drawn, or only by the game, as particles are.
    std::optional<SceneObject> describe(int entity, const EntityKeys& keys);

    /// A stand-in where the declaration is missing or broken, which is reported at that key.
    SceneObject declared(std::string_view name, int entity, std::string_view key);

    /// Whether describe() reads this key.
    static bool reads(std::string_view key);

private:
    const decl::Library& library_;
    const ModelSources& sources_;
    Faults& faults_;
    /// Indices into ModelSources::brush_entities, by lower-case name.
    std::map<std::string, std::size_t> brush_models_;
    std::map<std::string, decl::Object> declared_;
};

}  // namespace bspc
