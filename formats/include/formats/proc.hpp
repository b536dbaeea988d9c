#pragma once

// The .proc file that id Tech 4 engines load (mapProcFile003), and the .lin pointfile that editors show.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace formats {

struct ProcVertex {
    std::array<double, 3> position{};
    std::array<double, 2> texture{};
    std::array<double, 3> normal{};
};

struct ProcSurface {
    std::string material;
    std::vector<ProcVertex> vertices;
    /// Three to a triangle, clockwise from the front.
    std::vector<std::uint32_t> indices;
};

struct ProcModel {
    std::string name;
    std::vector<ProcSurface> surfaces;
};

struct ProcPortal {
    int front_area = 0;
    int back_area = 0;
    /// Clockwise from the front area.
    std::vector<std::array<double, 3>> points;
};

struct ProcNode {
    std::array<double, 4> plane{};
    /// Front, then back. Positive is a node, 0 is solid, and -1 - n is area n.
    std::array<int, 2> children{};
};

/// The shadow that the world casts from one light: closed surfaces that lie within the light's volume.
struct ProcShadow {
    /// The name of the light's entity.
    std::string light;
    std::vector<std::array<double, 3>> vertices;
    /// Three to a triangle, clockwise from outside: the sides, then the far caps, then the near caps.
    std::vector<std::uint32_t> indices;
    /// How many of the indices are enough for a view from outside the light that looks through no far cap, and for any
    /// view from outside the light.
    std::size_t without_caps = 0;
    std::size_t without_near_caps = 0;
};

// A .proc is the header, then models, portals, nodes and shadows in any order. The parts are written apart so that a
// caller can write them in parallel. There must be a model `_areaN` for every area, and at least one node.

std::string proc_header();
std::string to_proc_text(const ProcModel& model);
std::string to_proc_text(int area_count, std::span<const ProcPortal> portals);
std::string to_proc_text(std::span<const ProcNode> nodes);
std::string to_proc_text(const ProcShadow& shadow);

/// One `x y z` to a line.
std::string to_pointfile_text(std::span<const std::array<double, 3>> points);

}  // namespace formats
