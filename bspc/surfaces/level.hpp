#pragma once

// The stages that make triangles, and the level that they finish.

#include "space/world_space.hpp"
#include "surfaces/surfaces.hpp"
#include "surfaces/terrain/ground.hpp"

namespace bspc {

struct World {
    Brushes brushes;
    AreaTree tree;
    std::vector<AreaPortal> portals;
    /// In order of area.
    std::vector<Surface> surfaces;
    Grounds grounds;
};

/// In the entity's own space.
struct BrushModel {
    int entity = 0;
    std::string name;
    Brushes brushes;
    std::vector<Surface> surfaces;
};

/// A map's finished geometry, from which each output is made.
struct Level {
    MapSource source;
    World world;
    /// For each of the source's brush entities.
    std::vector<BrushModel> models;
};

/// The visible parts of the world's brush sides, patches and inlined models, cut at area boundaries.
std::vector<Sheet> carve_world(const MapSource& source, const Brushes& brushes, const AreaTree& tree, Context& context);

/// For a world that has no areas, reports the faults that carving would have found.
void check_patches(const MapSource& source, ExactTree exact, Context& context);

/// Adds the surfaces of `--debug-portals`, where the source has their material.
std::vector<Surface> triangulate_world(std::vector<Sheet> sheets, const Areas& areas, const MapSource& source,
                                       Context& context);

/// Both lists in one, in order of area.
std::vector<Surface> merge_by_area(std::vector<Surface> first, std::vector<Surface> second);

struct CarvedEntity {
    BrushModel model;
    /// Faces not yet triangulated. Large models wait for triangulate_entities(), which uses the cache.
    std::vector<Sheet> sheets;
    decl::Diagnostics diagnostics;
};

/// May run beside other stages, since it keeps its faults for triangulate_entities() to report.
std::vector<CarvedEntity> carve_entities(const MapSource& source, const Context& context);

std::vector<BrushModel> triangulate_entities(std::vector<CarvedEntity> entities, Context& context);

std::size_t count_triangles(std::span<const Surface> surfaces);

}  // namespace bspc
