#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "geometry/polygon.hpp"
#include "verify/verify.hpp"

namespace bspc {

/// Keeps the first few faults of each rule, and counts the rest.
class Findings {
public:
    explicit Findings(std::string file) : file_(std::move(file)) {}

    void add(const decl::Rule& rule, std::string message, const Vec3& position);
    decl::Diagnostics finish();

private:
    std::string file_;
    decl::Diagnostics diagnostics_;
    std::map<std::string_view, std::size_t> counts_;
};

void verify_structure(const loader::World& world, Findings& findings);
void verify_baked_light(const loader::World& world, Findings& findings);
void verify_navigation(const bmap::Map& map, Findings& findings);
void verify_triangles(const bmap::Map& map, Findings& findings);
void verify_collision(const bmap::Map& map, Findings& findings);

/// Tries that many random lines, and returns how many ran through open space.
std::size_t verify_sight_lines(const loader::World& world, int count, std::uint32_t seed, Findings& findings);

inline Plane to_plane(const bmap::Plane& plane) {
    return {{plane[0], plane[1], plane[2]}, plane[3]};
}

/// The triangle of the surface whose first index is at that place in the map's indices.
Polygon triangle_at(const bmap::Map& map, const bmap::Surface& surface, std::uint32_t index);

}  // namespace bspc
