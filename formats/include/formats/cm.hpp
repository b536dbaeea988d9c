#pragma once

// The .cm file, from which id Tech 4 engines load a map's collision (CM 1.00).

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "decl/material.hpp"

namespace formats {

/// The most edges that the engines allow a polygon.
inline constexpr std::size_t kMostCmEdges = 64;

/// The least corner, and the greatest.
using CmBounds = std::array<std::array<double, 3>, 2>;

/// The points where a x + b y + c z + d = 0.
using CmPlane = std::array<double, 4>;

struct CmEdge {
    std::array<std::uint32_t, 2> vertices{};
    /// Nothing can strike it, as it lies in a flat or concave join.
    bool is_internal = false;
    /// One polygon, or two that run along it in opposite directions.
    std::uint8_t users = 0;
};

struct CmNode {
    /// -1 in a leaf.
    int axis = -1;
    double distance = 0;
};

/// Convex and one-sided. It stops what moves, and takes its contents from its material when it is loaded.
struct CmPolygon {
    /// In CmModel::polygon_edges.
    std::uint32_t first_edge = 0;
    std::uint32_t edge_count = 0;
    CmPlane plane{};
    CmBounds bounds{};
    std::string_view material;
};

/// It says what is at a place.
struct CmBrush {
    /// In CmModel::brush_planes.
    std::uint32_t first_plane = 0;
    std::uint32_t plane_count = 0;
    CmBounds bounds{};
    decl::Flags<decl::Content> contents;
};

/// The world, or a brush entity in its own space.
struct CmModel {
    std::string name;
    std::vector<std::array<double, 3>> vertices;
    /// The first is a dummy.
    std::vector<CmEdge> edges;
    /// In pre-order, with the greater side first. The engine sorts the polygons and brushes into them.
    std::vector<CmNode> nodes;
    std::vector<CmPolygon> polygons;
    /// Counter-clockwise from the front. A negative number runs the edge backwards.
    std::vector<std::int32_t> polygon_edges;
    std::vector<CmBrush> brushes;
    /// They face outward.
    std::vector<CmPlane> brush_planes;
};

// A .cm is the header and then the models, the world first.

std::string cm_header(std::uint32_t checksum);
std::string to_cm_text(const CmModel& model);

}  // namespace formats
