#pragma once

#include <string>
#include <vector>

#include "faults.hpp"

namespace decl {
struct Dialect;
}

namespace bspc {

/// The brushes and patches that become one model: the world, or a brush entity in its own space.
struct ModelSource {
    /// An entity whose primitives belong to the model, and what to add to their positions.
    struct Part {
        const formats::MapEntity* entity = nullptr;
        Vec3 offset = Vec3::Zero();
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
struct Sources {
    ModelSource world;
    std::vector<ModelSource> brush_entities;
    /// The numbers of the entities that remain: not removed, and not groups that have joined the world.
    std::vector<int> entities;
};

Sources gather_sources(const formats::Map& map, const decl::Dialect& dialect, Faults& faults);

}  // namespace bspc
