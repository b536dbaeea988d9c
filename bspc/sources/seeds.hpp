#pragma once

#include <span>
#include <vector>

#include "materials/materials.hpp"

namespace bspc {

/// An entity's origin, from which the flood starts.
struct Seed {
    int entity = 0;
    Vec3 position;
    /// It keeps the room that it is in, but is no leak in the void.
    bool may_be_outside = false;
};

/// Those of the entities that have an origin, but for the kinds that builders put in the void on purpose.
std::vector<Seed> find_seeds(const Input& input, std::span<const int> entities, const Materials& materials,
                             Faults& faults);

}  // namespace bspc
