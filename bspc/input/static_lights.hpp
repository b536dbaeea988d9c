#pragma once

#include <array>
#include <string>
#include <vector>

#include "geometry/plane.hpp"
#include "input/map_source.hpp"

namespace bspc {

/// A light as the engine sees it when the map starts.
struct StaticLight {
    int entity = 0;
    std::string name;
    /// The middle of a box, or the tip of a pyramid.
    Vec3 origin;
    /// Where its rays start. That may be outside its volume, and is far outside for a parallel light.
    Vec3 source;
    /// Its volume is in front of them all.
    std::array<Plane, 6> faces;
};

/// The lights whose shadows the dialect's engine takes from the .proc, in the map's order. The engine finds a light's
/// shadow by its name, and drops the shadow for good when the light first moves or changes shape.
std::vector<StaticLight> read_static_lights(const MapSource& source);

}  // namespace bspc
