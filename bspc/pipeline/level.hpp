#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/stage_log.hpp"
#include "input/input.hpp"
#include "input/scene.hpp"
#include "space/areas.hpp"
#include "space/explain/explain.hpp"
#include "surfaces/surfaces.hpp"
#include "surfaces/terrain/ground.hpp"

namespace bspc {

struct World {
    AreaTree tree;
    std::vector<AreaPortal> portals;
    std::vector<Surface> surfaces;
    Grounds grounds;
    /// Where there is terrain, the bounds of the brushes that are solid but not opaque.
    std::vector<Box> clear_solids;
};

/// In the entity's own space.
struct BrushModel {
    int entity = 0;
    std::string name;
    std::vector<Surface> surfaces;
};

/// A map's finished geometry, from which each output is written.
struct Level {
    Scene scene;
    Landscape landscape;
    Materials materials;
    /// The numbers of the entities that the game will see.
    std::vector<int> entities;
    /// By entity, the lights whose keys do not give their size and colour in Doom 3's terms.
    std::map<int, PointLight> point_lights;
    /// None where the map leaks or is empty.
    std::optional<World> world;
    std::vector<BrushModel> models;
    /// The leaks first.
    std::vector<Trail> trails;
    /// Holds the world's brushes.
    Box bounds;
    /// Where the map leaks, the areas that it would have with its holes closed.
    std::optional<AreaTree> enclosed;
    /// Where there is no world, the areaportals as they were drawn.
    std::vector<Polygon> portal_faces;
};

Level build_level(const Input& input, const decl::Library& library, const CompileOptions& options,
                  decl::Diagnostics& diagnostics, StageLog& log);

/// Only the scene, the landscape and the materials: all that looks up a declaration or a model.
Level furnish_level(const Input& input, const decl::Library& library, const CompileOptions& options,
                    decl::Diagnostics& diagnostics);

std::size_t count_triangles(std::span<const Surface> surfaces);

}  // namespace bspc
