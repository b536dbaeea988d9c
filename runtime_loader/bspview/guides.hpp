#pragma once

// Lines that show what is otherwise invisible.

#include <filesystem>
#include <vector>

#include "loader/entities.hpp"
#include "renderer/renderer.hpp"

namespace bspview {

using Lines = std::vector<renderer::Line>;

inline constexpr bmap::Vector kRed{1, 0.1F, 0.1F};
inline constexpr bmap::Vector kGreen{0.1F, 1, 0.3F};
inline constexpr bmap::Vector kYellow{1, 0.9F, 0.1F};
inline constexpr bmap::Vector kMagenta{1, 0.2F, 1};
inline constexpr bmap::Vector kCyan{0.1F, 1, 1};
inline constexpr bmap::Vector kOrange{1, 0.55F, 0.1F};

/// A point of an object's own space, in the world.
template <class Number>
bmap::Point placed(const std::array<Number, 3>& point, const bmap::Placement& placement) {
    const auto& [x, y, z] = placement.axes;
    const auto part = [&](std::size_t i) {
        return placement.origin[i] + point[0] * x[i] + point[1] * y[i] + point[2] * z[i];
    };
    return {part(0), part(1), part(2)};
}

/// Green if open; red if closed.
void add_portals(Lines& lines, const loader::World& world);
/// Yellow if static; magenta if mobile.
void add_shapes(Lines& lines, const loader::World& world, std::span<const loader::DrawnInstance> instances);
void add_frustum(Lines& lines, const loader::View& view);
/// Facing the view, and about the same size on the screen at any distance.
void add_label(Lines& lines, std::string text, const bmap::Point& place, const loader::View& view);

// These draw only what is near the eye.

enum class VolumeKind : std::uint8_t { clip, trigger };

/// Magenta for clip and ladders; orange for triggers.
void add_volumes(Lines& lines, const bmap::Map& map, VolumeKind kind, const bmap::Point& eye);
/// A yellow cross with the class and name of each point entity, and a green line to each target.
void add_entities(Lines& lines, const bmap::Map& map, const loader::Entities& entities, const loader::View& view);
/// The polygons of one of the map's navigation meshes: cyan, or orange where a door stands.
void add_navigation(Lines& lines, const bmap::Map& map, std::size_t index, const bmap::Point& eye);

/// A .lin file has the three coordinates of a point on each line. Throws Failure.
Lines read_pointfile(const std::filesystem::path& path);

}  // namespace bspview
