#pragma once

#include <string>
#include <vector>

#include "input/brush_contents.hpp"
#include "input/face_style.hpp"
#include "input/input.hpp"

namespace bspc {

/// The brushes and patches that become one model: the world, or a brush entity in its own space.
struct ModelSource {
    /// An entity whose primitives belong to the model, and what to add to their positions.
    struct Part {
        const formats::MapEntity* entity = nullptr;
        Vec3 offset = Vec3::Zero();
        FaceStyle style;
        /// One for each of the entity's brushes, once decide_contents() has run.
        std::vector<BrushContents> contents;
    };

    int entity = 0;
    /// Empty for the world.
    std::string name;
    /// Where the model's own origin stands in the world, for messages.
    Vec3 origin = Vec3::Zero();
    std::vector<Part> parts;

    [[nodiscard]] bool is_world() const { return entity == 0; }
};

/// What the map's entities come to once worldspawn's keys and the dialect have had their say.
struct ModelSources {
    ModelSource world;
    std::vector<ModelSource> brush_entities;
    /// The numbers of the entities that remain: not removed, and not groups that have joined the world.
    std::vector<int> entities;
    /// A model with a `rotation` key ignores its `modelscale`.
    bool rotation_beats_scale = false;
    bool has_quake_entities = false;
};

ModelSources gather_sources(const Input& input, const decl::Dialect& dialect, Faults& faults);

/// Reports two entities of one name, where the engine minds. gather_sources() has reported those that both have models.
void report_duplicate_names(const Input& input, std::span<const int> entities, Faults& faults);

}  // namespace bspc
