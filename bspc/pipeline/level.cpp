#include "pipeline/level.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"
#include "input/scene.hpp"
#include "pipeline/cached_stages.hpp"
#include "space/areas.hpp"
#include "space/explain/explain.hpp"
#include "surfaces/carve.hpp"

namespace bspc {
namespace {

/// What every stage may read.
struct Inputs {
    const formats::Map& map;
    const Materials& materials;
    const Scene& scene;
    double engine_limit;
    bool allow_leaks;
    Cache* cache;
};

std::vector<Sheet> carve_sheets(const Inputs& in, const ModelSource& model, const Brushes& brushes,
                                const AreaTree& tree, Faults& faults) {
    std::vector<std::vector<Sheet>> sheets(3);
    in_parallel([&] { sheets[0] = brush_sheets(brushes, in.materials, tree); },
                [&] { sheets[1] = patch_sheets(model, in.materials, tree, faults); });
    if (model.is_world()) {
        sheets[2] = inline_sheets(in.scene, in.materials, tree);
    }
    return concatenate(std::move(sheets));
}

/// Reports why the flood found no area.
void explain_flood(const Inputs& in, const LeakScene& scene, const Seal& seal, const Flood& flood, Level& level,
                   Faults& faults) {
    const decl::Severity severity = in.allow_leaks ? decl::Severity::warning : decl::Severity::error;
    if (flood.leaking.empty()) {
        report_no_entity(flood.buried, severity, faults);
        return;
    }
    Leaks leaks = find_leaks(seal, flood);
    level.trails = report_leaks(leaks, scene, severity, faults);
    level.enclosed = std::move(leaks.enclosed);
}

/// Where the outside of a leaking map ends: far enough from the brushes and entities to look at them.
Box room_to_view(Box box, std::span<const Seed> seeds) {
    constexpr double kRoom = 512;
    for (const Seed& seed : seeds) {
        box.extend(Vec3(seed.position.array().round().max(-kCoordinateLimit).min(kCoordinateLimit)));
    }
    return padded(box, kRoom);
}

/// Surfaces of their own, so that they add no vertices to the level's.
void add_debug_portals(World& world, MaterialId material) {
    std::ranges::move(to_surfaces(portal_sheets(world.portals, material)), std::back_inserter(world.surfaces));
    std::ranges::stable_sort(world.surfaces, {}, &Surface::area);
}

std::vector<Box> clear_solids_of(const Brushes& brushes, const Materials& materials) {
    std::vector<Box> boxes;
    for (const Brush& brush : brushes.list) {
        if (!brush.contents.opaque && !brush.contents.is_areaportal() &&
            std::ranges::any_of(brush.sides,
                                [&](const BrushSide& side) { return materials[side.material].declaration->solid(); })) {
            boxes.push_back(bounds_of(brush.cell));
        }
    }
    return boxes;
}

/// The world's brushes, and the space that they leave.
struct Structure {
    Brushes brushes;
    std::vector<PortalFace> portal_faces;
    cached::Trees trees;
};

Structure build_structure(const Inputs& in, const ModelSource& source, Faults& faults, StageLog& log) {
    log.start("brushes");
    Brushes brushes = build_brushes(source, in.materials, in.engine_limit, faults);
    report_duplicate_brushes(brushes, source.origin, faults);
    std::vector<PortalFace> portal_faces = find_portal_faces(brushes, in.materials, faults);
    log.count("brushes", brushes.list.size());
    log.count("planes", brushes.planes.size() / 2);

    // The seal decides what is connected, and the exact tree where the surfaces are.
    log.start("tree");
    cached::Trees trees = cached::build_trees(in.cache, brushes, portal_faces);
    log.count("leaves", trees.exact.tree.nodes.size() / 2 + 1);
    log.count("seal_leaves", trees.seal.tree.nodes.size() / 2 + 1);
    log.count("leaf_portals", trees.seal.portals.size());
    return {std::move(brushes), std::move(portal_faces), std::move(trees)};
}

std::optional<World> build_world(const Inputs& in, const Sources& sources, Structure structure,
                                 std::span<const Seed> seeds, Level& level, Faults& faults, StageLog& log) {
    const ModelSource& source = sources.world;
    const Brushes& brushes = structure.brushes;
    const std::vector<PortalFace>& portal_faces = structure.portal_faces;
    cached::Trees& trees = structure.trees;
    Seal& seal = trees.seal;

    log.start("flood");
    log.count("seeds", seeds.size());
    level.bounds = seal.box();
    Flood flood = flood_areas(seal, seeds);
    const bool is_sealed = flood.area_count > 0;
    if (!is_sealed) {
        explain_flood(in, {in.map, sources, brushes, in.materials}, seal, flood, level, faults);
        if (!in.allow_leaks) {
            // The faults that do not depend on the areas are reported in the same run.
            if (!flood.leaking.empty()) {
                report_buried_entities(flood, in.map, brushes, faults);
            }
            patch_sheets(source, in.materials, one_area(std::move(trees.exact)), faults);
            std::ranges::transform(portal_faces, std::back_inserter(level.portal_faces), &PortalFace::polygon);
            return std::nullopt;
        }
        flood = flood_areas(seal, seeds, Outside::is_an_area);
    }
    report_buried_entities(flood, in.map, brushes, faults);
    report_empty_rooms(flood, brushes, in.materials, faults);

    // Areas come before surfaces so that no triangle crosses an areaportal.
    log.start("areas");
    World world{.tree = cached::assign_areas(in.cache, trees)};
    if (!is_sealed) {
        enclose(world.tree, room_to_view(level.bounds, seeds));
    }
    AreaPortals portals = find_area_portals(world.tree, brushes.planes, portal_faces);
    std::ranges::move(report_portals(portals, seal, faults), std::back_inserter(level.trails));
    world.portals = std::move(portals.used);
    log.count("areas", world.tree.area_count);
    log.count("portals", world.portals.size());
    log.count("nodes", world.tree.nodes.size());

    log.start("carve");
    std::vector<Sheet> sheets;
    // The trees are the largest part of memory, and take a while to free.
    in_parallel([&] { sheets = carve_sheets(in, source, brushes, world.tree, faults); }, [&] { trees = {}; });
    log.count("sheets", sheets.size());

    log.start("surfaces");
    world.surfaces = cached::to_surfaces(in.cache, std::move(sheets));
    if (in.materials.debug_portal) {
        add_debug_portals(world, *in.materials.debug_portal);
    }
    log.count("surfaces", world.surfaces.size());
    log.count("triangles", count_triangles(world.surfaces));

    // Terrain has no cracks of its own to close, so it joins the surfaces when they are finished.
    if (!level.landscape.terrains.empty()) {
        log.start("terrain");
        world.clear_solids = clear_solids_of(brushes, in.materials);
    }
    world.grounds = build_grounds(level.landscape, in.materials, world.tree, world.surfaces, faults);
    if (!level.landscape.terrains.empty()) {
        log.count("terrains", world.grounds.list.size());
        log.count("world_triangles", count_triangles(world.surfaces));
    }
    return world;
}

/// A brush entity, as far as it is built beside the world.
struct CarvedModel {
    BrushModel model;
    /// Those that are left for the stage that uses the cache.
    std::vector<Sheet> sheets;
    decl::Diagnostics diagnostics;
};

CarvedModel carve_brush_model(const Inputs& in, const ModelSource& source) {
    CarvedModel carved{{source.entity, source.name}};
    Faults faults(in.map, carved.diagnostics);
    const Brushes brushes = build_brushes(source, in.materials, in.engine_limit, faults);
    report_duplicate_brushes(brushes, source.origin, faults);
    carved.sheets = carve_sheets(in, source, brushes, one_area(build_exact_tree(brushes, {})), faults);
    // A door is triangulated sooner than its entry would be written.
    constexpr std::size_t kFewSheets = 64;
    if (in.cache == nullptr || carved.sheets.size() <= kFewSheets) {
        carved.model.surfaces = to_surfaces(std::exchange(carved.sheets, {}));
    }
    return carved;
}

std::vector<BrushModel> finish_brush_models(std::span<CarvedModel> carved, Cache* cache, decl::Diagnostics& diagnostics,
                                            StageLog& log) {
    std::vector<BrushModel> models = map_parallel(carved, [&](CarvedModel& entity) {
        if (!entity.sheets.empty()) {
            entity.model.surfaces = cached::to_surfaces(cache, std::move(entity.sheets));
        }
        return std::move(entity.model);
    });
    std::size_t triangles = 0;
    for (std::size_t i = 0; i < models.size(); ++i) {
        diagnostics.append(carved[i].diagnostics);
        triangles += count_triangles(models[i].surfaces);
    }
    log.count("models", models.size());
    log.count("triangles", triangles);
    return models;
}

/// Returns nothing where a terrain is at fault.
std::optional<Sources> furnish(Level& level, const Input& input, const decl::Library& library,
                               const CompileOptions& options, decl::Diagnostics& diagnostics, StageLog& log) {
    log.start("objects");
    const formats::Map& map = input.map();
    Faults faults(map, diagnostics);
    Sources sources = gather_sources(input, library.dialect(), faults);
    const bool wants_everything = options.emit_bmap || options.emit_gltf;
    level.scene = place_objects(map, sources, library,
                                wants_everything ? ObjectChoice::everything : ObjectChoice::only_inlined, diagnostics);
    level.entities = sources.entities;
    level.point_lights = input.point_lights;
    auto landscape = read_landscape(map, sources, library, options.files, wants_everything, level.scene, faults);
    if (!landscape) {
        return std::nullopt;
    }
    level.landscape = std::move(*landscape);
    // A check writes nothing, and reports what a compile to a .proc does.
    const InlinedBox inlined_box = options.emit_proc || !wants_everything ? InlinedBox::refused : InlinedBox::allowed;
    load_models(level.scene, library, options.files, options.cache, inlined_box, faults);
    log.count("objects", level.scene.objects.size());
    log.count("placed", level.scene.placed.size());
    log.count("models", level.scene.models.size());

    log.start("materials");
    level.materials =
        resolve_materials(input, level.scene.materials, library, options.files, options.debug_portals, faults);
    decide_contents(sources, input, level.materials, library.dialect());
    return sources;
}

}  // namespace

Level furnish_level(const Input& input, const decl::Library& library, const CompileOptions& options,
                    decl::Diagnostics& diagnostics) {
    Level level;
    StageLog log;
    furnish(level, input, library, options, diagnostics, log);
    return level;
}

Level build_level(const Input& input, const decl::Library& library, const CompileOptions& options,
                  decl::Diagnostics& diagnostics, StageLog& log) {
    Level level;
    const std::optional<Sources> sources = furnish(level, input, library, options, diagnostics, log);
    if (!sources) {
        return level;
    }
    const formats::Map& map = input.map();
    Faults faults(map, diagnostics);
    const std::vector<Seed> seeds = find_seeds(input, sources->entities, level.materials, faults);
    report_duplicate_names(input, sources->entities, faults);
    log.count("materials", level.materials.list.size());

    const Inputs in{map,          level.materials, level.scene, library.dialect().coordinate_limit, options.allow_leaks,
                    options.cache};
    Structure structure = build_structure(in, sources->world, faults, log);
    std::vector<CarvedModel> carved;
    const auto carve_entity = [&](const ModelSource& entity) { return carve_brush_model(in, entity); };
    // The entities fill the time in which the world's next stages have work for only one thread.
    in_parallel([&] { carved = map_parallel(sources->brush_entities, carve_entity); },
                [&] {
                    level.world = build_world(in, *sources, std::move(structure), seeds, level, faults, log);
                    log.start("entities");
                });
    level.models = finish_brush_models(carved, in.cache, diagnostics, log);
    return level;
}

std::size_t count_triangles(std::span<const Surface> surfaces) {
    std::size_t count = 0;
    for (const Surface& surface : surfaces) {
        count += surface.triangles.size();
    }
    return count;
}

}  // namespace bspc
