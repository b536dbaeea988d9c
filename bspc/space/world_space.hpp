#pragma once

// The stages that divide the world into solid and areas.

#include "bspc/hash.hpp"
#include "input/map_source.hpp"
#include "space/explain/explain.hpp"

namespace bspc {

struct WorldBrushes {
    Brushes brushes;
    std::vector<PortalFace> portal_faces;
};

WorldBrushes build_world_brushes(const MapSource& source, Context& context);

/// The seal decides what is connected, and the exact tree where the surfaces are.
struct Trees {
    Seal seal;
    ExactTree exact;
    /// Stands for both in the cache. They depend on no entity or material.
    Hash key{};
};

Trees build_trees(const WorldBrushes& world, Context& context);

/// Where the AIs of one size can stand.
struct FloorPlan {
    struct Floor {
        Polygon polygon;
        /// From 1, for the floors that an AI can walk between. 0 where no AI can get.
        int island = 0;
    };

    /// Of the size's box.
    double width = 0;
    std::vector<Floor> floors;
};

/// What an overview and the pointfiles show a builder, whether or not the map compiles.
struct Plan {
    /// Where the map leaks, the areas that it would have with its holes closed.
    AreaTree areas;
    bool leaks = false;
    /// Holds the world's brushes.
    Box bounds;
    std::vector<Polygon> portals;
    /// The leaks first.
    std::vector<Trail> trails;
    std::vector<FloorPlan> floor_plans;
};

struct FloodedSeal {
    /// Its open leaves have been given to areas and the void.
    Seal seal;
    /// Whether the entities are enclosed. If not, there are areas only where the options allow leaks.
    bool is_sealed = false;
    /// It has the leaks, and the areaportals as they were drawn.
    Plan plan;
};

/// Floods from the entities, and explains every leak.
FloodedSeal flood_world(Seal seal, const WorldBrushes& world, const MapSource& source, Context& context);

struct Areas {
    AreaTree tree;
    std::vector<AreaPortal> portals;
    Plan plan;
};

/// Carries the flooded areas over to the exact tree, finds the portals between them, and explains the faulty ones.
Areas build_areas(const FloodedSeal& flooded, ExactTree exact, const Hash& key_of_trees, const WorldBrushes& world,
                  const MapSource& source, Context& context);

}  // namespace bspc
