#pragma once

// How the cache takes the classes of geometry apart.

#include "base/encoding.hpp"
#include "geometry/plane.hpp"

namespace bspc::encoding {

template <>
struct Custom<Box> {
    static void transfer(auto& io, auto& box) {
        encoding::transfer(io, box.min());
        encoding::transfer(io, box.max());
    }
};

/// A plane that is on the lattice stays as it is, so adding them in order gives each its id again.
template <>
struct Custom<PlaneTable> {
    static void transfer(Writer& writer, const PlaneTable& table) {
        std::vector<Plane> planes;
        for (std::uint32_t index = 0; index < table.size(); index += 2) {
            planes.push_back(table[PlaneId{index}]);
        }
        encoding::transfer(writer, planes);
    }

    static void transfer(Reader& reader, PlaneTable& table) {
        std::vector<Plane> planes;
        encoding::transfer(reader, planes);
        for (const Plane& plane : planes) {
            table.add(plane);
        }
    }
};

}  // namespace bspc::encoding
