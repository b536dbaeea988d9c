#include "level.hpp"

#include <algorithm>

#include "areas/assign_areas.hpp"
#include "areas/leak_path.hpp"
#include "objects/load_models.hpp"
#include "objects/place_objects.hpp"
#include "parallel.hpp"
#include "surfaces/brush_sheets.hpp"
#include "surfaces/inline_sheets.hpp"
#include "surfaces/patch_sheets.hpp"
#include "surfaces/portal_sheets.hpp"

namespace bspc {
namespace {

/// What every stage may read.
struct Inputs {
    const formats::Map& map;
    const Materials& materials;
    const Scene& scene;
    BrushRules brush_rules;
};

std::vector<Sheet> carve_sheets(const Inputs& in, const ModelSource& model, const Brushes& brushes,
                                const AreaTree& tree, Faults& faults) {
    std::vector<std::vector<Sheet>> sheets;
    sheets.push_back(brush_sheets(brushes, in.materials, tree));
    sheets.push_back(patch_sheets(model, in.materials, tree, faults));
    if (model.is_world()) {
        sheets.push_back(inline_sheets(in.scene, in.materials, tree));
    }
    return concatenate(std::move(sheets));
}

void report_no_entity(std::span<const Seed> seeds, Faults& faults) {
    if (seeds.empty()) {
        faults.report(rules::kNoEntityInside, 0, "classname",
                      "there is no entity inside the map, so nothing says which side is the inside; add a player start "
                      "or a light");
    } else {
        faults.report(rules::kNoEntityInside, seeds[0].entity, "origin",
                      "there is no entity inside the map: this one and any others are in solid brushes; move one into "
                      "open space",
                      seeds[0].position);
    }
}

/// Surfaces of their own, so that they add no vertices to the level's.
void add_debug_portals(World& world, MaterialId material) {
    std::ranges::move(to_surfaces(portal_sheets(world.portals, material)), std::back_inserter(world.surfaces));
    std::ranges::stable_sort(world.surfaces, {}, &Surface::area);
}

std::optional<World> build_world(const Inputs& in, const ModelSource& source, std::span<const Seed> seeds,
                                 std::vector<Vec3>& leak_path, Faults& faults, StageLog& log) {
    log.start("brushes");
    const Brushes brushes = build_brushes(source, in.materials, in.brush_rules, faults);
    const std::vector<PortalFace> portal_faces = find_portal_faces(brushes, in.materials, faults);
    log.count("brushes", brushes.list.size());
    log.count("planes", brushes.planes.size() / 2);

    // The seal decides what is connected, and the exact tree where the surfaces are.
    log.start("tree");
    Seal seal;
    ExactTree exact;
    in_parallel([&] { seal = build_seal(brushes, portal_faces); },
                [&] { exact = build_exact_tree(brushes, portal_faces); });
    log.count("leaves", exact.tree.nodes.size() / 2 + 1);
    log.count("seal_leaves", seal.tree.nodes.size() / 2 + 1);
    log.count("leaf_portals", seal.portals.size());

    log.start("flood");
    log.count("seeds", seeds.size());
    const Flood flood = flood_areas(seal, seeds);
    if (!flood.leaking.empty()) {
        Leak leak = trace_leak(seal, flood.leaking);
        report_leak(leak, in.map, brushes, in.materials, faults);
        leak_path = std::move(leak.path);
        return std::nullopt;
    }
    if (flood.area_count == 0) {
        report_no_entity(seeds, faults);
        return std::nullopt;
    }

    // Areas come before surfaces so that no triangle crosses an areaportal.
    log.start("areas");
    World world{.tree = assign_areas(std::move(exact), seal)};
    world.portals = find_area_portals(world.tree, brushes.planes, portal_faces, faults);
    log.count("areas", world.tree.area_count);
    log.count("portals", world.portals.size());
    log.count("nodes", world.tree.nodes.size());

    log.start("carve");
    std::vector<Sheet> sheets = carve_sheets(in, source, brushes, world.tree, faults);
    log.count("sheets", sheets.size());

    log.start("surfaces");
    world.surfaces = to_surfaces(std::move(sheets));
    if (in.materials.debug_portal) {
        add_debug_portals(world, *in.materials.debug_portal);
    }
    log.count("surfaces", world.surfaces.size());
    log.count("triangles", count_triangles(world.surfaces));
    return world;
}

BrushModel build_brush_model(const Inputs& in, const ModelSource& source, Faults& faults) {
    const Brushes brushes = build_brushes(source, in.materials, in.brush_rules, faults);
    const AreaTree tree = one_area(build_exact_tree(brushes, {}));
    return {source.entity, source.name, to_surfaces(carve_sheets(in, source, brushes, tree, faults))};
}

std::vector<BrushModel> build_brush_models(const Inputs& in, std::span<const ModelSource> sources,
                                           decl::Diagnostics& diagnostics, StageLog& log) {
    log.start("entities");
    std::vector<BrushModel> models(sources.size());
    std::vector<decl::Diagnostics> sinks(sources.size());
    for_each_index(sources.size(), [&](std::size_t i) {
        Faults faults(in.map, sinks[i]);
        models[i] = build_brush_model(in, sources[i], faults);
    });
    std::size_t triangles = 0;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        diagnostics.append(sinks[i]);
        triangles += count_triangles(models[i].surfaces);
    }
    log.count("models", models.size());
    log.count("triangles", triangles);
    return models;
}

}  // namespace

Level build_level(const formats::Map& map, const decl::Library& library, const CompileOptions& options,
                  decl::Diagnostics& diagnostics, StageLog& log) {
    log.start("objects");
    Faults faults(map, diagnostics);
    const decl::Dialect& dialect = library.dialect();
    const Sources sources = gather_sources(map, dialect, faults);
    Level level{.scene = place_objects(map, sources, library,
                                       options.emit_bmap ? Wanted::everything : Wanted::only_inlined, diagnostics),
                .entities = sources.entities};
    load_models(level.scene, library, options.files, faults);
    log.count("objects", level.scene.objects.size());
    log.count("placed", level.scene.placed.size());
    log.count("models", level.scene.models.size());

    log.start("materials");
    level.materials = resolve_materials(map, level.scene.materials, library, options.debug_portals, faults);
    const std::vector<Seed> seeds = find_seeds(map, sources.entities, level.materials, faults);
    log.count("materials", level.materials.list.size());

    const Inputs in{
        map, level.materials, level.scene, {dialect.first_side_counts_for_opacity, dialect.coordinate_limit}};
    level.world = build_world(in, sources.world, seeds, level.leak_path, faults, log);
    if (level.world) {
        level.models = build_brush_models(in, sources.brush_entities, diagnostics, log);
    }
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
