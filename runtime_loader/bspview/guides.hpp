#pragma once

// Lines that show what is otherwise invisible.

#include <filesystem>
#include <vector>

#include "renderer/renderer.hpp"

namespace bspview {

using Lines = std::vector<renderer::Line>;

/// Green if open; red if closed.
void add_portals(Lines& lines, const loader::World& world);
/// Yellow if static; magenta if mobile.
void add_shapes(Lines& lines, const loader::World& world, std::span<const loader::DrawnInstance> instances);
void add_frustum(Lines& lines, const loader::View& view);

/// A .lin file has the three coordinates of a point on each line. Throws Failure.
Lines read_pointfile(const std::filesystem::path& path);

}  // namespace bspview
